import { addForm, drawStamp } from '../certify/stamp.js';
import { settleClaims } from '../claims/settle-claims.js';
import { inPoints, rectangleOf, viewOf } from '../document/geometry.js';
import { pageAt } from '../document/pages.js';
import type { PreparedSignature } from '../document/prepared-signature.js';
import { Revision } from '../document/revision.js';
import { addBlankField, declarePades, prepareInBlankField } from '../document/signature-field.js';
import { Resources } from '../draw/resources.js';
import { writeChecked } from '../second-reader/write-checked.js';
import { signatureFields } from './find-signatures.js';
import type { BlankFieldsInput, FieldSignatureInput } from './types.js';

/** Appends every field that will be signed, since validators let no visible one follow a certifying signature. */
export async function addBlankFields({ file, fields }: BlankFieldsInput): Promise<Uint8Array> {
  const revision = await Revision.open(file);
  if (signatureFields(revision.pdf).length === 0) {
    settleClaims(revision);
    declarePades(revision);
  }
  for (const { name, place } of fields) {
    const page = pageAt(revision, place?.page ?? 1);
    const view = viewOf(revision, page);
    addBlankField(revision, name, page, place && rectangleOf(view.matrix, inPoints(view, place)));
  }
  return writeChecked(revision);
}

/** Signs one of those fields. */
export async function prepareFieldSignature(input: FieldSignatureInput): Promise<PreparedSignature> {
  const { mark } = input;
  const revision = await Revision.open(input.file);
  const resources = new Resources(input.handwritings);
  const stamp = mark && drawStamp(revision, resources, mark.page, [mark]);
  return prepareInBlankField(revision, input.signature, {
    name: input.fieldName,
    appearance: stamp && addForm(revision, stamp, resources.embed(revision)),
    certifies: input.certifiesIfFirst && signatureFields(revision.pdf).length === 0,
  });
}
