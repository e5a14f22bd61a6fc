import { randomBytes } from 'node:crypto';
import { fromBER, type Sequence } from 'asn1js';
import { PKIStatus, PKIStatusInfo, TSTInfo } from 'pkijs';
import { digestOf, hashNamed, SHA256_ALGORITHM } from './algorithms.js';
import { TIMESTAMP_SPACE } from './build-cms.js';
import type { Certificate } from './certificate.js';
import { chainOf } from './chain.js';
import { digestMatches, enclosedContent, signatureMatches } from './check-cms.js';
import { der } from './der.js';
import { OID } from './oids.js';
import { readCms } from './read-cms.js';

export interface Timestamp {
  token: Uint8Array;
  time: Date;
  authority: Certificate;
  /** The authority's certificate, then the issuers that came with it. */
  chain: Certificate[];
  info: TSTInfo;
}

export interface TimestampRequest {
  body: Uint8Array;
  digest: Uint8Array;
  nonce: bigint;
  /** The OID of the authority's policy that is asked for. */
  policy: string | null;
}

export class UnknownTimestampAuthority extends Error {}

/** Reads an RFC 3161 token, and throws unless its authority's signature holds. Trust is the caller's question. */
export function readTimestamp(token: Uint8Array, known: Certificate[] = []): Timestamp {
  const cms = readCms(token, known);
  const content = enclosedContent(cms);
  const { signer } = cms;
  if (cms.signedData.encapContentInfo.eContentType !== OID.timestampInfo || !content) {
    throw new Error('It is not a time stamp');
  }
  if (!signer) throw new UnknownTimestampAuthority("The time stamp lacks its authority's certificate");
  if (!digestMatches(cms, [content]) || !signatureMatches(cms, signer, [content])) {
    throw new Error("The time stamp's signature is wrong");
  }
  const info = TSTInfo.fromBER(Uint8Array.from(content));
  return { token, time: info.genTime, authority: signer, chain: chainOf(signer, cms.certificates), info };
}

export function isTimestampOf({ info: { messageImprint } }: Timestamp, content: Uint8Array[]): boolean {
  const digest = digestOf(hashNamed(messageImprint.hashAlgorithm), ...content);
  return digest.equals(messageImprint.hashedMessage.valueBlock.valueHexView);
}

/** Asks for a time stamp over a SHA-256 digest, with the authority's certificates. */
export function timestampRequest(digest: Uint8Array, policy: string | null = null): TimestampRequest {
  const nonce = randomBytes(8).readBigUInt64BE();
  const imprint = der.sequence(SHA256_ALGORITHM, der.octets(digest));
  const body = der.sequence(
    der.integer(1),
    imprint,
    ...(policy ? [der.oid(policy)] : []),
    der.integer(nonce),
    der.true,
  );
  return { body, digest, nonce, policy };
}

function tokenIn(reply: Uint8Array): Uint8Array {
  const { result, offset } = fromBER(Uint8Array.from(reply));
  const [head, token] = offset > 0 && result.idBlock.isConstructed ? (result as Sequence).valueBlock.value : [];
  if (!head) throw new Error('The reply is not a time stamp');
  const { status, statusStrings = [] } = new PKIStatusInfo({ schema: head });
  if (status > PKIStatus.grantedWithMods || !token) {
    const reasons = statusStrings.map((text) => text.valueBlock.value).join(' ');
    throw new Error(`The authority refused with status ${status} ${reasons}`.trim());
  }
  return token.valueBeforeDecodeView;
}

/** Throws, naming the cause, unless the reply is a sound time stamp for this very request. */
export function readTimestampReply(reply: Uint8Array, request: TimestampRequest): Timestamp {
  const timestamp = readTimestamp(tokenIn(reply));
  const { messageImprint, nonce, policy } = timestamp.info;
  const isOurs = Buffer.compare(messageImprint.hashedMessage.valueBlock.valueHexView, request.digest) === 0;
  if (!isOurs || nonce?.toBigInt() !== request.nonce) throw new Error('The time stamp answers another request');
  if (request.policy && policy !== request.policy) {
    throw new Error(`The time stamp is under the policy ${policy}, and ${request.policy} was asked for`);
  }
  if (!timestamp.authority.hasPurpose(OID.timeStamping) || !timestamp.authority.isValidAt(timestamp.time)) {
    throw new Error("The authority's certificate is expired or is not for time stamps");
  }
  if (timestamp.token.length > TIMESTAMP_SPACE) {
    throw new Error(`The time stamp is larger than ${TIMESTAMP_SPACE} bytes`);
  }
  return timestamp;
}
