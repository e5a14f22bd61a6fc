import { PdfRef } from '@libpdf/core';
import { crossReferenceStream, crossReferenceTable } from '../../src/pdf/document/cross-references.js';
import { dict, packSyntax, stream, text } from '../../src/pdf/document/objects.js';
import { addAnnotation, pageAt } from '../../src/pdf/document/pages.js';
import { Revision } from '../../src/pdf/document/revision.js';
import { syntaxOf } from '../../src/pdf/document/serialize.js';
import { prepareApproval } from '../../src/pdf/document/signature-field.js';
import { embedSignature } from '../../src/pdf/index.js';
import { lastSectionOffset } from '../../src/pdf/xref/sections.js';
import { buildCms, signatureSpace, signDigest } from '../../src/pki/index.js';

type Edit = (revision: Revision) => unknown;

const WHOLE_PAGE = [0, 0, 595, 841];
const WHITE = '1 g 0 0 595 841 re f';

const content = (revision: Revision, syntax = WHITE, entries = {}) => revision.add(stream(entries, packSyntax(syntax)));
const whiteForm = (revision: Revision) => content(revision, WHITE, { Subtype: 'Form', BBox: WHOLE_PAGE });
const firstPage = (revision: Revision) => revision.touch(pageAt(revision, 1).dict);
const pageList = (revision: Revision) => revision.editArray(revision.editDict(revision.editCatalog(), 'Pages'), 'Kids');
const firstSignature = (revision: Revision) =>
  revision
    .editCatalog()
    .getDict('AcroForm', revision.resolve)
    .getArray('Fields', revision.resolve)
    .at(0, revision.resolve);

function cover(revision: Revision, entries) {
  const annotation = revision.add(dict({ Rect: WHOLE_PAGE, AP: dict({ N: whiteForm(revision) }), ...entries }));
  addAnnotation(revision, pageAt(revision, 1), annotation);
  if (entries.FT) revision.editArray(revision.editDict(revision.editCatalog(), 'AcroForm'), 'Fields').push(annotation);
}

/** Incremental updates that leave every signed byte in place, with what the report must then name. */
export const LATER_EDITS: [name: string, place: string, edit: Edit][] = [
  ['new content for a page', 'page 1', (r) => firstPage(r).set('Contents', content(r))],
  [
    'a content stream written again',
    'page 1',
    (r) => r.touch(firstPage(r).getArray('Contents', r.resolve).at(0, r.resolve)).setData(Buffer.from(WHITE)),
  ],
  ['paint over a page', 'page 1', (r) => r.editArray(firstPage(r), 'Contents').push(content(r))],
  ['a cropped page', 'page 1', (r) => firstPage(r).set('CropBox', dict({ box: [0, 0, 9, 9] }).get('box'))],
  ['a page replaced', 'page 1', (r) => pageList(r).set(0, r.add(dict({ Type: 'Page', Contents: content(r) })))],
  ['a page removed', 'the list of pages', (r) => pageList(r).remove(0)],
  ['a stamp over a page', 'over page 1', (r) => cover(r, { Subtype: 'Stamp' })],
  ['a text field over a page', 'over page 1', (r) => cover(r, { Subtype: 'Widget', FT: 'Tx', T: text('x') })],
  [
    'an empty signature field over a page',
    'over page 1',
    (r) => cover(r, { Subtype: 'Widget', FT: 'Sig', T: text('x') }),
  ],
  [
    'a second look for the signature',
    'over page 1',
    (r) => cover(r, { Subtype: 'Widget', FT: 'Sig', T: text('x'), V: firstSignature(r).get('V') }),
  ],
  [
    'another reason for the signature',
    'Changed',
    (r) => r.editDict(firstSignature(r), 'V').set('Reason', text('Outro')),
  ],
  ['a script to run on opening', 'OpenAction', (r) => r.editCatalog().set('OpenAction', dict({ S: 'JavaScript' }))],
  ['an object that nothing uses', 'the end of the file', (r) => content(r)],
];

export async function edited(file: Uint8Array, edit: Edit) {
  const revision = await Revision.open(file);
  edit(revision);
  return revision.write().bytes;
}

export function addValidationData(revision: Revision) {
  revision.editArray(revision.editDict(revision.editCatalog(), 'DSS'), 'Certs').push(content(revision, 'x'));
}

/** An update with validation data whose cross-references list the first page again, as `change` rewrites its parts. */
export async function withPageListedAgain(file: Uint8Array, change, asStream: boolean) {
  const base = Buffer.from(await edited(file, addValidationData));
  const revision = await Revision.open(base);
  const { ref, dict: page } = pageAt(revision, 1);
  const { trailer } = revision.pdf.context.info;
  const parts = { header: `${ref.objectNumber} 0 obj`, body: syntaxOf(page), ref, size: trailer.get('Size').value };
  const { header, body, ref: listed, size } = { ...parts, ...change(parts) };
  const object = `${header}\n${body}\nendobj\n`;
  const entries = `/Size ${size + 1} /Root ${trailer.get('Root')} /Prev ${lastSectionOffset(base)}`;
  const placed = [{ ref: listed, offset: base.length }];
  const self = { ref: PdfRef.of(parts.size), offset: base.length + object.length };
  const table = asStream ? crossReferenceStream(placed, self, entries) : crossReferenceTable(placed, entries);
  return Buffer.concat([
    base,
    Buffer.from(`${object}${table}startxref\n${base.length + object.length}\n%%EOF\n`, 'latin1'),
  ]);
}

/** Puts other bytes in the place of the attached evidence file. */
export function replaceEvidence(revision: Revision, evidence: unknown) {
  const { resolve } = revision;
  const names = revision.pdf.getCatalog().getDict('Names', resolve).getDict('EmbeddedFiles', resolve);
  const attached = names.getArray('Names', resolve).at(1, resolve).getDict('EF', resolve).get('F', resolve);
  revision.touch(attached).delete('Filter');
  attached.setData(Buffer.from(JSON.stringify(evidence)));
}

/** Adds someone's own signature, in a rectangle of the first page if one is given. */
export async function signedBy(identity, file: Uint8Array, { rectangle, edit, time = new Date(), reason = '' } = {}) {
  const revision = await Revision.open(file);
  edit?.(revision);
  const details = { space: signatureSpace(identity, false), time, name: '', reason };
  const appearance = rectangle && { rectangle, form: whiteForm(revision) };
  const prepared = prepareApproval(revision, details, { page: pageAt(revision, 1), appearance });
  return Buffer.from(embedSignature(prepared, buildCms(await signDigest(identity, prepared.digest))));
}
