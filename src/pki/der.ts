import { BitString, GeneralizedTime, Integer, ObjectIdentifier, UTCTime } from 'asn1js';

// Structures are joined as bytes, not as a parsed tree: certificates, attributes and tokens are signed
// data, and must go into a signature exactly as they came.

function element(tag: number, parts: Uint8Array[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  if (length < 0x80) return Buffer.concat([Uint8Array.of(tag, length), ...parts]);
  const size = Math.ceil(length.toString(16).length / 2);
  const header = Buffer.from([tag, 0x80 | size, ...new Uint8Array(size)]);
  header.writeUIntBE(length, 2, size);
  return Buffer.concat([header, ...parts]);
}

const encoded = (value: { toBER(): ArrayBuffer }): Buffer => Buffer.from(value.toBER());

export const der = {
  null: Buffer.of(0x05, 0),
  true: Buffer.of(0x01, 1, 0xff),
  sequence: (...parts: Uint8Array[]): Buffer => element(0x30, parts),
  set: (...parts: Uint8Array[]): Buffer => element(0x31, parts.toSorted(Buffer.compare)),
  tagged: (number: number, ...parts: Uint8Array[]): Buffer => element(0xa0 | number, parts),
  taggedBytes: (number: number, bytes: Uint8Array): Buffer => element(0x80 | number, [bytes]),
  /** The same content under a context tag, which ASN.1 calls IMPLICIT. */
  retagged: (number: number, whole: Uint8Array): Buffer => Buffer.concat([Buffer.of(0xa0 | number), whole.subarray(1)]),
  octets: (bytes: Uint8Array): Buffer => element(0x04, [bytes]),
  text: (value: string): Buffer => element(0x0c, [Buffer.from(value)]),
  ascii: (value: string): Buffer => element(0x16, [Buffer.from(value)]),
  bits: (bytes: Uint8Array, unusedBits = 0): Buffer =>
    encoded(new BitString({ valueHex: Uint8Array.from(bytes), unusedBits })),
  integer: (value: number | bigint): Buffer => encoded(Integer.fromBigInt(value)),
  oid: (value: string): Buffer => encoded(new ObjectIdentifier({ value })),
  time(date: Date): Buffer {
    const valueDate = new Date(Math.floor(date.getTime() / 1000) * 1000);
    return encoded(date.getUTCFullYear() < 2050 ? new UTCTime({ valueDate }) : new GeneralizedTime({ valueDate }));
  },
};

/** The elements inside a DER element, unparsed: a revocation list can have too many entries to build a tree of. */
export function* elementsOf(whole: Buffer): Generator<Buffer> {
  for (let start = headerAt(whole, 0).size; start < whole.length; ) {
    const { size, length } = headerAt(whole, start);
    yield whole.subarray(start, start + size + length);
    start += size + length;
  }
}

/** The element of `list` that begins with the element `first`. It cuts out no other, as there can be a million. */
export function elementLedBy(list: Buffer, first: Uint8Array): Buffer | undefined {
  for (let start = headerAt(list, 0).size; start < list.length; ) {
    const { size, length } = headerAt(list, start);
    let same = 0;
    while (same < first.length && list[start + size + same] === first[same]) same++;
    if (same === first.length) return list.subarray(start, start + size + length);
    start += size + length;
  }
  return undefined;
}

export const contentOf = (whole: Buffer): Buffer => whole.subarray(headerAt(whole, 0).size);

function headerAt(bytes: Buffer, start: number): { size: number; length: number } {
  const first = bytes.readUInt8(start + 1);
  if (first < 0x80) return { size: 2, length: first };
  return { size: 2 + (first & 0x7f), length: bytes.readUIntBE(start + 2, first & 0x7f) };
}
