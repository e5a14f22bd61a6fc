import { PDF, PdfRef } from '@libpdf/core';
import { memberNumbers } from '../../xref/object-streams.js';
import { IN_FILE, PACKED, type Row, withRows } from '../../xref/rows.js';
import { corrupt, needsPassword } from './flaw.js';
import { type Scan, type ScannedObject, scanObjects } from './scan-objects.js';

const REFERENCE = String.raw`\s+\d+\s+\d+\s+R`;
const STRING = String.raw`\s*(?:<[^>]*>|\((?:\\[^]|[^\\)]|\)(?!\s*[(<\]]))*\))`;
const TRAILER_ENTRIES = {
  root: new RegExp(`/Root${REFERENCE}`),
  info: new RegExp(`/Info${REFERENCE}`),
  id: new RegExp(String.raw`/ID\s*\[(?:${STRING}){1,2}\s*\]`),
  encrypt: new RegExp(String.raw`/Encrypt(?:${REFERENCE}|\s*<<[^]*>>(?=[^]*>>))`),
};

/**
 * Opens a file whose cross-references can't be trusted, by appending new ones. The library's own recovery
 * forgets encryption, and prefers an object's first revision to its last.
 */
export async function openWithRebuiltIndex(file: Buffer): Promise<PDF> {
  const scan = scanObjects(file.toString('latin1'));
  const last = (entry: RegExp): string => scan.trailers.map((text) => entry.exec(text)?.[0]).findLast(Boolean) ?? '';
  const root = last(TRAILER_ENTRIES.root);
  if (!root) throw corrupt('is damaged beyond repair: its trailer names no catalog');
  const security = `${last(TRAILER_ENTRIES.id)} ${last(TRAILER_ENTRIES.encrypt)}`;
  const members = await objectStreamMembers(file, scan, security);
  const entries = new Map<number, Row>();
  for (const object of scan.objects) {
    entries.set(object.number, entryOf(object));
    for (const [detail, number] of (members.get(object) ?? []).entries()) {
      entries.set(number, { number, kind: PACKED, place: object.number, detail });
    }
  }
  return PDF.load(withIndex(file, scan, entries, `${root} ${last(TRAILER_ENTRIES.info)} ${security}`));
}

function entryOf({ number, offset, generation }: ScannedObject): Row {
  return { number, kind: IN_FILE, place: offset, detail: generation };
}

/** Object streams may be encrypted, so they are read through a first index, whose catalog is empty. */
async function objectStreamMembers(file: Buffer, scan: Scan, security: string): Promise<Map<ScannedObject, number[]>> {
  const latest = new Map(scan.objects.map((object) => [object.number, object]));
  const containers = [...latest.values()].filter((object) => object.holdsObjects);
  if (containers.length === 0) return new Map();
  const entries = new Map(Array.from(latest, ([number, object]) => [number, entryOf(object)]));
  entries.set(0, { number: 0, kind: IN_FILE, place: file.length + 1, detail: 0 });
  const withCatalog = Buffer.concat([file, Buffer.from('\n0 0 obj <<>> endobj')]);
  const pdf = await PDF.load(withIndex(withCatalog, scan, entries, `/Root 0 0 R ${security}`));
  if (!pdf.isAuthenticated) throw needsPassword();
  return new Map(containers.map((object) => [object, memberNumbers(pdf, PdfRef.of(object.number, object.generation))]));
}

function withIndex(file: Buffer, scan: Scan, entries: Map<number, Row>, trailer: string): Buffer {
  const indexed = withRows(file, [...entries.values()], trailer);
  // Moving the spaces in front of the keyword leaves every offset as it was.
  for (const { offset, spaces } of scan.paddedKeywords) indexed.write(`${' '.repeat(spaces)}stream`, offset);
  return indexed;
}
