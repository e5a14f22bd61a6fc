import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { type Entry, fromBufferPromise } from 'yauzl';
import { ZipFile } from 'yazl';
import { isEncryptedOffice, MAX_ENTRIES } from './format.js';
import { unreadable, WordRefusal } from './refusal.js';
import { type Allowance, parseXml, writeXml, type XmlElement } from './xml.js';

const MIB = 1024 * 1024;
const MAX_UNPACKED_BYTES = 150 * MIB;
export const MAX_XML_BYTES = 32 * MIB;
/** Elements and attributes. */
export const MAX_NODES = 1_000_000;

export interface Zip {
  names: string[];
  has(name: string): boolean;
  bytes(name: string): Promise<Buffer>;
  xml(name: string): Promise<XmlElement>;
}

export type Entries = Map<string, XmlElement | Buffer>;

function damaged(error: unknown): never {
  throw error instanceof WordRefusal ? error : unreadable('damaged');
}

/** Names are matched in any case. Only what is asked for is unpacked. */
export async function openZip(file: Uint8Array): Promise<Zip> {
  if (isEncryptedOffice(file)) throw unreadable('protected');
  const zip = await fromBufferPromise(Buffer.from(file.buffer, file.byteOffset, file.byteLength)).catch(damaged);
  if (zip.entryCount > MAX_ENTRIES) throw unreadable('too_complex');
  const entries = new Map<string, Entry>();
  try {
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  } catch (error) {
    damaged(error);
  }
  const left = { bytes: MAX_UNPACKED_BYTES, xml: MAX_XML_BYTES };
  const allowance: Allowance = { nodes: MAX_NODES };

  async function read(name: string, kind: keyof typeof left): Promise<Buffer> {
    const entry = entries.get(name.toLowerCase());
    if (!entry) throw unreadable('damaged');
    if (entry.isEncrypted()) throw unreadable('protected');
    // yauzl stops an entry that grows past the size that it declares, but checks no checksum.
    left[kind] -= entry.uncompressedSize;
    if (left[kind] < 0) throw unreadable('too_complex');
    const content = await zip.openReadStreamPromise(entry).then(buffer).catch(damaged);
    if (crc32(content) !== entry.crc32) throw unreadable('damaged');
    return content;
  }

  return {
    names: [...entries.values()].map(({ fileName }) => fileName),
    has: (name) => entries.has(name.toLowerCase()),
    bytes: (name) => read(name, 'bytes'),
    xml: async (name) => parseXml(await read(name, 'xml'), allowance),
  };
}

/** Nothing is compressed, as the file is only on its way to the converter. */
export function writeZip(entries: Entries): Promise<Buffer> {
  const zip = new ZipFile();
  const options = { compress: false, mtime: new Date(2000, 0, 1), forceDosTimestamp: true };
  for (const [name, content] of entries)
    zip.addBuffer(Buffer.isBuffer(content) ? content : Buffer.from(writeXml(content)), name, options);
  zip.end();
  return buffer(zip.outputStream);
}
