import { createHash } from 'node:crypto';

export interface SignatureDetails {
  /** Bytes to reserve for the CMS. */
  space: number;
  time: Date;
  name: string;
  reason: string;
}

export type ByteRange = [number, number, number, number];

/** A whole PDF that lacks only the CMS of its last signature. */
export interface PreparedSignature {
  bytes: Uint8Array;
  byteRange: ByteRange;
  /** SHA-256 of the bytes that `byteRange` covers. */
  digest: Uint8Array;
}

/** A whole PDF that lacks the CMS of each of its last signatures. */
export interface PreparedSeries {
  bytes: Uint8Array;
  /** Oldest first. */
  byteRanges: ByteRange[];
}

/** Each covers the CMS of the one before it, so that must be embedded before the next is asked for. */
export function* signaturesOf({ bytes, byteRanges }: PreparedSeries): Iterable<PreparedSignature> {
  const before = createHash('sha256');
  let hashed = 0;
  for (const byteRange of byteRanges) {
    const [, gapStart, gapEnd, rest] = byteRange;
    before.update(bytes.subarray(hashed, gapStart));
    hashed = gapStart;
    yield {
      bytes,
      byteRange,
      digest: before
        .copy()
        .update(bytes.subarray(gapEnd, gapEnd + rest))
        .digest(),
    };
  }
}

/** Writes the CMS into its reserved place, without copying the file, and returns the finished bytes. */
export function embedSignature({ bytes, byteRange }: Omit<PreparedSignature, 'digest'>, cms: Uint8Array): Uint8Array {
  const [, gapStart, gapEnd] = byteRange;
  const space = (gapEnd - gapStart - '<>'.length) / 2;
  if (cms.length > space) throw new Error(`The signature takes ${cms.length} bytes, and ${space} were reserved.`);
  const hex = Buffer.from(cms).toString('hex');
  bytes.set(Buffer.from(hex.padEnd(space * 2, '0'), 'latin1'), gapStart + 1);
  return bytes;
}
