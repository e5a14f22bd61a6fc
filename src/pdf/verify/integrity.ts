import type { Sequence } from 'asn1js';
import { digestOf } from '../../pki/algorithms.js';
import type { Certificate } from '../../pki/certificate.js';
import { attributeOf, digestMatches, enclosedContent, signatureMatches } from '../../pki/check-cms.js';
import { OID } from '../../pki/oids.js';
import { type Cms, readCms } from '../../pki/read-cms.js';
import { isTimestampOf, readTimestamp, type Timestamp, UnknownTimestampAuthority } from '../../pki/timestamp.js';
import type { SignatureField } from '../signature/find-signatures.js';
import { failed, passed, skipped, unproven } from './check.js';
import type { Check } from './types.js';

/** What the bytes alone say of one signature, before any question of trust. */
export interface Integrity {
  cms?: Cms;
  timestamp?: Timestamp;
  checks: Check[];
}

class Broken extends Error {}

const CHANGED = 'The signed bytes were changed after signing.';
const NO_AUTHORITY = unproven('timestamp', "The file lacks its authority's certificate. Give it with --trust.");

/** The signed ranges must be the whole revision, less one gap that holds the signature and nothing else. */
function splitAtGap(file: Buffer, byteRange: number[]): { signed: Buffer[]; contents: Buffer } {
  const [start, gapStart = 0, gapEnd = 0, rest = 0] = byteRange;
  const isWellFormed = byteRange.length === 4 && byteRange.every(Number.isSafeInteger) && start === 0;
  if (!isWellFormed || gapStart <= 0 || gapEnd <= gapStart || rest <= 0 || gapEnd + rest > file.length) {
    throw new Broken('The signed byte range does not fit the file.');
  }
  const gap = file.toString('latin1', gapStart, gapEnd);
  if (!/^<[0-9a-f\s]*>$/i.test(gap)) throw new Broken('The unsigned part holds more than the signature.');
  const contents = Buffer.from(gap.replace(/[<>\s]/g, ''), 'hex');
  return { signed: [file.subarray(0, gapStart), file.subarray(gapEnd, gapEnd + rest)], contents };
}

function assertSigns(cms: Cms, signed: Buffer[]): void {
  if (!cms.signer) throw new Broken("The signer's certificate is missing from the signature.");
  // The old adbe.pkcs7.sha1 format signs a digest of the file, which it carries inside.
  const enclosed = enclosedContent(cms);
  if (enclosed?.length && !digestOf('sha1', ...signed).equals(enclosed)) throw new Broken(CHANGED);
  const content = enclosed?.length ? [enclosed] : signed;
  if (!digestMatches(cms, content)) throw new Broken(CHANGED);
  if (!signatureMatches(cms, cms.signer, content)) throw new Broken("The signature does not match the signer's key.");
}

/** A token may leave out its authority's certificate. Without one it proves nothing, but nothing was altered. */
function readStamp(token: Uint8Array, content: Uint8Array[], known: Certificate[]): Timestamp | undefined {
  try {
    const timestamp = readTimestamp(token, known);
    if (!isTimestampOf(timestamp, content)) throw new Broken(CHANGED);
    return timestamp;
  } catch (error) {
    if (error instanceof UnknownTimestampAuthority) return undefined;
    throw error;
  }
}

function signatureTimestamp({ signerInfo, certificates }: Cms, known: Certificate[]): Omit<Integrity, 'cms'> {
  const token = attributeOf<Sequence>(signerInfo.unsignedAttrs, OID.signatureTimestamp);
  if (!token) return { checks: [skipped('timestamp', 'There is none: the time is as the signer claims it.')] };
  try {
    const value = signerInfo.signature.valueBlock.valueHexView;
    const timestamp = readStamp(token.valueBeforeDecodeView, [value], [...certificates, ...known]);
    return { timestamp, checks: timestamp ? [] : [NO_AUTHORITY] };
  } catch {
    return { checks: [failed('timestamp', 'The time stamp is damaged or belongs to another signature.')] };
  }
}

/** `known` are the certificates that a signature need not carry: the trusted ones and those stored in the file. */
export function checkIntegrity(file: Buffer, field: SignatureField, known: Certificate[]): Integrity {
  const intact = passed('integrity', 'The signed bytes are unchanged.');
  let cms: Cms | undefined;
  try {
    const { signed, contents } = splitAtGap(file, field.byteRange);
    cms = readCms(contents, known);
    if (cms.padding.some((byte) => byte !== 0)) throw new Broken('The padding after the signature was changed.');
    if (field.isDocumentTimestamp) {
      const timestamp = readStamp(contents, signed, known);
      return { cms, timestamp, checks: [timestamp ? intact : NO_AUTHORITY] };
    }
    assertSigns(cms, signed);
    const { timestamp, checks } = signatureTimestamp(cms, known);
    return { cms, timestamp, checks: [intact, ...checks] };
  } catch (error) {
    const { message } = error as Error;
    const detail = error instanceof Broken ? message : `The signature is damaged or of an unknown format: ${message}.`;
    return { cms, checks: [failed('integrity', detail)] };
  }
}
