import type { Signing } from './api';

/** An A1 file, opened. It is kept in memory alone, so a reload asks for it again. */
export interface KeyFile {
  kind: 'file';
  key: CryptoKey;
  /** Base64 DER, the holder's first. */
  certificates: string[];
  holder: string;
  issuer: string;
  validUntil: string;
}

export type CloudProvider = Signing['cloud_providers'][number];

export interface CloudChoice {
  kind: 'cloud';
  provider: CloudProvider;
}

/** What a qualified signer signs with. */
export type Credential = KeyFile | CloudChoice;
