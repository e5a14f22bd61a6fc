import type { PDF, PdfDict } from '@libpdf/core';
import { dictsIn, listOf } from '../document/values.js';
import { resolverOf, type SignatureField } from '../signature/find-signatures.js';

function transformsOf(pdf: PDF, { value }: SignatureField, method: string): (PdfDict | undefined)[] {
  const resolve = resolverOf(pdf);
  return dictsIn(value.getArray('Reference', resolve), resolve)
    .filter((each) => each.getName('TransformMethod', resolve)?.value === method)
    .map((each) => each.getDict('TransformParams', resolve));
}

/** The DocMDP level that a signature sets: 1 allows no change, 2 signing and filling in, 3 comments too. */
export function certificationLevel(pdf: PDF, signature: SignatureField): number | null {
  const levels = transformsOf(pdf, signature, 'DocMDP').map(
    (each) => each?.getNumber('P', resolverOf(pdf))?.value ?? 2,
  );
  return levels.length > 0 ? Math.min(...levels) : null;
}

/** Whether it forbids any change, or locks fields. A lock on an empty list of fields, as some tools write, is none. */
export function barsSignatures(pdf: PDF, signature: SignatureField): boolean {
  const resolve = resolverOf(pdf);
  const locks = [...transformsOf(pdf, signature, 'FieldMDP'), ...dictsIn(signature.field.get('Lock', resolve))];
  const locksNothing = (lock: PdfDict | undefined): boolean =>
    lock?.getName('Action', resolve)?.value === 'Include' &&
    listOf(lock.get('Fields', resolve)).length === 0 &&
    lock.getNumber('P', resolve)?.value !== 1;
  return ![2, 3].includes(certificationLevel(pdf, signature) ?? 2) || !locks.every(locksNothing);
}
