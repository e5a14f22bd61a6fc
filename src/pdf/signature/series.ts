import { addForm, drawStamp } from '../certify/stamp.js';
import type { PreparedSeries } from '../document/prepared-signature.js';
import { Revision } from '../document/revision.js';
import { addBlankField, formFields, freeFieldNames, prepareSeries } from '../document/signature-field.js';
import { Resources } from '../draw/resources.js';
import { signatureFields } from './find-signatures.js';
import type { SignatureSeriesInput } from './types.js';

/**
 * Each mark as the appearance of a signature of its own, which is all that may be added to a file that others signed.
 * New fields, fonts and images all go in the first update. Otherwise each would repeat the list of all before it.
 */
export async function prepareSignatureSeries(input: SignatureSeriesInput): Promise<PreparedSeries> {
  const revision = await Revision.open(input.file);
  const certifies = input.certifiesIfFirst === true && signatureFields(revision.pdf).length === 0;
  const [fields, freeName] = [formFields(revision), freeFieldNames(revision)];
  const resources = new Resources(input.handwritings);
  const drawn = input.signatures.map(({ fieldName, mark, signature }) => {
    const stamp = mark && drawStamp(revision, resources, mark.page, [mark]);
    const field =
      stamp && !fieldName ? addBlankField(revision, freeName(), stamp.page, stamp.rectangle) : fields.get(fieldName);
    if (!field || field.has('V')) throw new Error(`The file has no blank signature field named ${fieldName}.`);
    return { field, stamp, details: signature };
  });
  const embedded = drawn.some(({ stamp }) => stamp) ? resources.embed(revision) : null;
  const items = drawn.map(({ stamp, ...item }) => ({
    ...item,
    draw: () => stamp && embedded && addForm(revision, stamp, embedded),
  }));
  return prepareSeries(revision, items, certifies);
}
