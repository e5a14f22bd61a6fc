import { type PdfDict, type PdfRef, PdfString } from '@libpdf/core';
import type { Rectangle } from './geometry.js';
import { assign, date, dict, type Entries, text } from './objects.js';
import { addAnnotation, type Page, pageAt } from './pages.js';
import type { ByteRange, PreparedSeries, PreparedSignature, SignatureDetails } from './prepared-signature.js';
import { joined, type Revision, type Written } from './revision.js';
import { dictsIn } from './values.js';

/** Without an appearance, the signature is invisible. */
export interface Placement {
  page: Page;
  appearance?: { rectangle: Rectangle; form: PdfRef };
}

const PRINTED_AND_LOCKED = 132;
const SIGNED_AND_APPEND_ONLY = 3;
const FORM_FILLING_AND_SIGNING = 2;
const UNKNOWN_OFFSET = 9_999_999_999;
const RANGE_PLACEHOLDER = `[0 ${UNKNOWN_OFFSET} ${UNKNOWN_OFFSET} ${UNKNOWN_OFFSET}]`;

/** Soft masks, attachments' Unicode names and PAdES are newer than some files' headers. */
export function declarePades(revision: Revision): void {
  const versions = [revision.pdf.version, revision.pdf.getCatalog().getName('Version', revision.resolve)?.value];
  if (!versions.some((version) => Number(version) >= 1.7)) assign(revision.editCatalog(), { Version: '1.7' });
}

// Each of these ends the revision: it writes the file, with room for the signature.

/** A signature that leaves earlier ones valid. */
export function prepareApproval(
  revision: Revision,
  details: SignatureDetails,
  placement: Placement,
): PreparedSignature {
  return reserve(revision, addField(revision, signatureValue(details), placement), details.space);
}

/** The file's first signature, after which only form filling and further signatures are allowed. */
export function prepareCertification(revision: Revision, details: SignatureDetails, page: Page): PreparedSignature {
  const value = addField(revision, certifyingValue(details), { page });
  revision.editCatalog().set('Perms', dict({ DocMDP: value }));
  return reserve(revision, value, details.space);
}

interface Filling {
  name: string;
  appearance: PdfRef | null;
  /** As ITI advises for a file's first signature: with DocMDP, and without the catalog's `/Perms`. */
  certifies: boolean;
}

/** A signature in a field that the file already has. */
export function prepareInBlankField(
  revision: Revision,
  details: SignatureDetails,
  filling: Filling,
): PreparedSignature {
  const field = formFields(revision).get(filling.name);
  if (!field || field.has('V')) throw new Error(`The file has no blank signature field named ${filling.name}.`);
  const value = filling.certifies ? certifyingValue(details) : signatureValue(details);
  return reserve(revision, fill(revision, revision.touch(field), value, filling.appearance), details.space);
}

export interface SeriesItem {
  field: PdfDict;
  details: SignatureDetails;
  /** Adds the appearance, within this signature's own update. */
  draw(): PdfRef | null;
}

/** A signature in each blank field, one update each. The file is read and written once, however many there are. */
export function prepareSeries(revision: Revision, items: SeriesItem[], firstCertifies: boolean): PreparedSeries {
  const updates = items.map(({ field, details, draw }, index) => {
    const value = firstCertifies && index === 0 ? certifyingValue(details) : signatureValue(details);
    const ref = fill(revision, revision.touch(field), value, draw());
    return withRoom(revision, ref, details.space, () => revision.endUpdate());
  });
  return {
    bytes: joined([revision.base, ...updates.map(({ bytes }) => bytes)]),
    byteRanges: updates.map(({ byteRange }) => byteRange),
  };
}

export function reserveTimestamp(revision: Revision, space: number): PreparedSignature {
  const value = { Type: 'DocTimeStamp', Filter: 'Adobe.PPKLite', SubFilter: 'ETSI.RFC3161' };
  return reserve(revision, addField(revision, value, { page: pageAt(revision, 1) }), space);
}

function signatureValue({ time, name, reason }: SignatureDetails): Entries {
  const format = { Type: 'Sig', Filter: 'Adobe.PPKLite', SubFilter: 'ETSI.CAdES.detached' };
  return { ...format, M: date(time), Name: text(name), Reason: text(reason) };
}

function certifyingValue(details: SignatureDetails): Entries {
  const parameters = dict({ Type: 'TransformParams', P: FORM_FILLING_AND_SIGNING, V: '1.2' });
  const reference = dict({ Type: 'SigRef', TransformMethod: 'DocMDP', TransformParams: parameters });
  return { ...signatureValue(details), Reference: [reference] };
}

export function formFields(revision: Revision): Map<string | undefined, PdfDict> {
  const { pdf, resolve } = revision;
  const fields = dictsIn(pdf.getCatalog().getDict('AcroForm', resolve)?.get('Fields', resolve), resolve);
  return new Map(fields.map((field) => [field.getString('T', resolve)?.asString(), field]));
}

/** Each call of the function that it answers with gives a name that no field has. */
export function freeFieldNames(revision: Revision): () => string {
  const taken = formFields(revision);
  let number = 0;
  return () => {
    do number++;
    while (taken.has(`Chancela${number}`));
    return `Chancela${number}`;
  };
}

function addField(revision: Revision, value: Entries, { page, appearance }: Placement): PdfRef {
  const field = addBlankField(revision, freeFieldNames(revision)(), page, appearance?.rectangle);
  return fill(revision, field, value, appearance?.form);
}

/** Without a rectangle, the field is invisible. */
export function addBlankField(revision: Revision, name: string, page: Page, rectangle?: Rectangle | null): PdfDict {
  const form = revision.editDict(revision.editCatalog(), 'AcroForm');
  const kind = { Type: 'Annot', Subtype: 'Widget', FT: 'Sig' };
  const field = dict({ ...kind, T: text(name), F: PRINTED_AND_LOCKED, P: page.ref, Rect: rectangle ?? [0, 0, 0, 0] });
  const widget = revision.add(field);
  revision.editArray(form, 'Fields').push(widget);
  addAnnotation(revision, page, widget);
  assign(form, { SigFlags: SIGNED_AND_APPEND_ONLY });
  return field;
}

function fill(revision: Revision, field: PdfDict, value: Entries, appearance?: PdfRef | null): PdfRef {
  const valueRef = revision.add(dict(value));
  assign(field, { V: valueRef, AP: appearance ? dict({ N: appearance }) : undefined });
  return valueRef;
}

function reserve(revision: Revision, value: PdfRef, space: number): PreparedSignature {
  const { bytes, byteRange } = withRoom(revision, value, space, () => revision.write());
  const [, gapStart, gapEnd] = byteRange;
  const hash = revision.baseHash().update(bytes.subarray(revision.base.length, gapStart));
  return { bytes, byteRange, digest: hash.update(bytes.subarray(gapEnd)).digest() };
}

function withRoom(
  revision: Revision,
  value: PdfRef,
  space: number,
  write: () => Written,
): { bytes: Buffer; byteRange: ByteRange } {
  assign(revision.resolve(value) as PdfDict, {
    ByteRange: [0, UNKNOWN_OFFSET, UNKNOWN_OFFSET, UNKNOWN_OFFSET],
    Contents: PdfString.fromBytes(new Uint8Array(space)),
  });
  const { bytes, start, offsetOf } = write();
  // From the end of the object, since a name or a reason before it could imitate the placeholder.
  const rangeStart = bytes.lastIndexOf(RANGE_PLACEHOLDER, bytes.indexOf('\nendobj', offsetOf(value)));
  const gapStart = bytes.indexOf('<', rangeStart);
  const gapEnd = bytes.indexOf('>', gapStart) + 1;
  const byteRange: ByteRange = [0, start + gapStart, start + gapEnd, bytes.length - gapEnd];
  bytes.write(`[${byteRange.join(' ')}]`.padEnd(RANGE_PLACEHOLDER.length), rangeStart, 'latin1');
  return { bytes, byteRange };
}
