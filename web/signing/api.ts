import type { PhoneChannel } from '../../src/domain/envelopes/channels';
import type { AssuranceLevel, EnvelopeStatus } from '../../src/domain/envelopes/envelope';
import type { FieldType, Place } from '../../src/domain/fields/fields';
import type { AttachmentStatus } from '../../src/domain/signing/attachments';
import type { EarlierSigner } from '../ui/earlier/earlier-signer';
import type { Locale } from '../ui/i18n';
import { request } from '../ui/request';
import type { CapturedMark } from '../ui/signature/mark';
import type { CloudProvider } from './credential';

export interface Field extends Place {
  id: string;
  type: FieldType;
  required: boolean;
  label: string | null;
}

export interface Attachment {
  id: string;
  label: string;
  required: boolean;
  status: AttachmentStatus;
  rejection_reason: string | null;
}

export interface Receipt {
  signed_at: string;
  achieved_assurance_level: AssuranceLevel;
  assurance_level_reason?: 'code_in_outbox';
  verification_code: string;
  trail_hash: string;
}

/** All that a link shows. */
export interface Signing {
  envelope: {
    title: string;
    message: string | null;
    sender: string;
    sender_person: string | null;
    status: EnvelopeStatus;
    test?: true;
    expires_at: string | null;
    timezone: string;
    locale: Locale;
    pages: number;
    size: number;
    sha256: string;
    certified: boolean;
    parties: { name: string; signed: boolean }[];
  };
  branding: { color: string | null; logo_url: string | null };
  signer: {
    name: string;
    assurance_level: AssuranceLevel;
    locale: Locale | null;
    locked: boolean;
    channel?: PhoneChannel;
    code_destination: string | null;
    code_sent_at: string | null;
    code_failed?: true;
    code_delayed?: true;
  };
  requires: { code: boolean; document_number: boolean; birth_date: boolean };
  consent: { version: string; text: string; locale: Locale };
  fields: Field[];
  /** What would go under the signature. Absent once the link cannot sign. */
  caption?: string[];
  attachments: Attachment[];
  receipt: Receipt | null;
  can: { read_document: boolean; sign: boolean; upload: boolean; download: boolean; request_download_link: boolean };
  redirect_url?: string;
  sheet_is_separate: boolean;
  cloud_providers: CloudProvider[];
  /** From a route of its own. */
  earlier: EarlierSigner[];
}

export interface SignRequest {
  consent: boolean;
  consent_version: string;
  locale: Locale;
  document_sha256: string;
  name: string;
  document_number?: string;
  birth_date?: string;
  code?: string;
  signature?: CapturedMark;
  initials?: CapturedMark;
  values: Record<string, string | boolean>;
  seen_signers: string[];
}

export const token = location.pathname.split('/')[2] ?? '';
const base = `/api/signing/${token}`;

export const urls = { document: `${base}/document`, certified: `${base}/certified`, sheet: `${base}/sheet` };

/** A signature is never taken back, so the marks are fetched again only when there are more. */
let known = { signed: 0, signers: [] as EarlierSigner[] };

async function read(locale: Locale): Promise<Signing> {
  const signing = await request<Omit<Signing, 'earlier'>>('GET', `${base}?locale=${locale}`);
  const signed = signing.envelope.parties.filter((party) => party.signed).length;
  if (signing.can.sign && !signing.signer.locked && signed > known.signed) {
    known = { signed, ...(await request<{ signers: EarlierSigner[] }>('GET', `${base}/marks`)) };
  }
  return { ...signing, earlier: known.signers };
}

export const api = {
  read,
  view: (): Promise<void> => request('POST', `${base}/view`),
  sendCode: (): Promise<void> => request('POST', `${base}/code`),
  upload: (id: string, file: Blob): Promise<void> => request('PUT', `${base}/attachments/${id}`, file),
  check: (values: SignRequest['values']): Promise<void> => request('POST', `${base}/check`, { values }),
  sign: (body: SignRequest): Promise<Receipt> => request('POST', `${base}/sign`, body),
  decline: (reason: string): Promise<void> => request('POST', `${base}/decline`, { reason }),
  mailDownloadLink: (): Promise<void> => request('POST', `${base}/download-link`),
};
