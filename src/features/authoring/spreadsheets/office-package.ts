// The ZIP of XML parts that an XLSX file is. Parts are found by their relationships, wherever they are stored.
import { posix } from 'node:path';
import { crc32 } from 'node:zlib';
import sax, { type QualifiedTag, type SAXParser } from 'sax';
import { type Entry, fromBufferPromise } from 'yauzl';
import { BULK_LIMITS } from '../../../domain/bulk/sheet.js';
import { unreadable } from './faults.js';

const MAX_PARTS = 5000;
const MAX_DEPTH = 100;

/** By name. Those in the namespace of relationships are under `r:`, whatever prefix the file gives it. */
export type Attributes = Record<string, string | undefined>;

/** By an element's path below the root, as `sheetData/row`. Each is called as its element opens or closes. */
export interface Visitors {
  open?: Record<string, (attributes: Attributes) => void>;
  close?: Record<string, (text: string) => void>;
  /** Whether the rest of the part can be left unread. */
  isDone?: () => boolean;
}

export interface Relationship {
  id: string;
  /** The last word of its type, which strict and transitional files share. */
  kind: string;
  part: string;
}

export interface OfficePackage {
  /** Those of a part, or of the package for ''. */
  relationshipsOf(part: string): Promise<Relationship[]>;
  has(part: string): boolean;
  visit(part: string, visitors: Visitors): Promise<void>;
}

export const isTrue = (value: string | undefined): boolean => value === '1' || value === 'true';

/** A part's name is a URL's path, in any case. */
const keyOf = (part: string): string => new URL(part, 'zip:/').pathname.toLowerCase();

export async function openPackage(bytes: Buffer): Promise<OfficePackage> {
  const zip = await fromBufferPromise(bytes);
  if (zip.entryCount > MAX_PARTS) throw unreadable('too_complex');
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(keyOf(entry.fileName), entry);
  const has = (part: string): boolean => entries.has(keyOf(part));
  let unpacked = 0;

  async function visit(part: string, visitors: Visitors): Promise<void> {
    const entry = entries.get(keyOf(part));
    if (!entry) throw unreadable('damaged');
    // yauzl stops a part that grows past the size that it declares.
    unpacked += entry.uncompressedSize;
    if (unpacked > BULK_LIMITS.unpackedBytes) throw unreadable('too_complex');
    const [parser, decoder] = [parserFor(visitors), new TextDecoder()];
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      parser.write(decoder.decode(chunk, { stream: true }));
      if (visitors.isDone?.()) return;
    }
    if (checksum !== entry.crc32) throw unreadable('damaged');
    parser.close();
  }

  async function relationshipsOf(part: string): Promise<Relationship[]> {
    const { dir, base } = posix.parse(part);
    const list = posix.join(dir, '_rels', `${base}.rels`);
    const found: Relationship[] = [];
    function add({ Id = '', Type = '', Target = '' }: Attributes): void {
      found.push({ id: Id, kind: posix.basename(Type), part: posix.resolve('/', dir, Target.replaceAll('\\', '/')) });
    }
    if (has(list)) await visit(list, { open: { Relationship: add } });
    return found;
  }

  return { relationshipsOf, has, visit };
}

function attributesOf(tag: QualifiedTag): Attributes {
  const attributes: Attributes = {};
  for (const { prefix, uri, local, value } of Object.values(tag.attributes)) {
    if (!prefix) attributes[local] = value;
    else if (uri.endsWith('/relationships')) attributes[`r:${local}`] = value;
  }
  return attributes;
}

/** No tree is built, so a million rows that are only formatted cost no memory. */
function parserFor({ open = {}, close = {} }: Visitors): SAXParser {
  const [opening, closing] = [new Map(Object.entries(open)), new Map(Object.entries(close))];
  const parser = sax.parser(true, { xmlns: true });
  const paths: string[] = [];
  let text = '';
  parser.onerror = () => {
    throw unreadable('damaged');
  };
  parser.onopentag = (opened) => {
    const tag = opened as QualifiedTag;
    const parent = paths.at(-1);
    const path = parent === undefined ? '' : parent ? `${parent}/${tag.local}` : tag.local;
    if (paths.push(path) > MAX_DEPTH) throw unreadable('too_complex');
    text = '';
    opening.get(path)?.(attributesOf(tag));
  };
  parser.ontext = (more) => {
    text += more;
  };
  parser.oncdata = parser.ontext;
  parser.onclosetag = () => closing.get(paths.pop() ?? '')?.(text);
  return parser;
}
