import { PdfArray, PdfDict, PdfNumber, type PdfObject, PdfRef } from '@libpdf/core';

export type Resolve = (ref: PdfRef) => PdfObject | null;

/** The items of an array, or a lone value as a list of one: PDF allows either in many places. */
export function listOf(value: PdfObject | undefined, resolve?: Resolve): (PdfObject | undefined)[] {
  const items = value instanceof PdfArray ? value.toArray() : value ? [value] : [];
  return items.map((item) => (resolve && item instanceof PdfRef ? (resolve(item) ?? undefined) : item));
}

export const dictsIn = (value: PdfObject | undefined, resolve?: Resolve): PdfDict[] =>
  listOf(value, resolve).filter((item) => item instanceof PdfDict);

export const numbersIn = (value: PdfObject | undefined, resolve?: Resolve): number[] =>
  listOf(value, resolve).flatMap((item) => (item instanceof PdfNumber ? [item.value] : []));

export function childrenOf(value: PdfObject): PdfObject[] {
  if (value instanceof PdfArray) return value.toArray();
  return value instanceof PdfDict ? Array.from(value, ([, child]) => child) : [];
}

/** Every dictionary of a tree linked through `/Kids`, each once even if the tree loops. */
export function treeNodes(roots: PdfDict[], resolve?: Resolve): PdfDict[] {
  const nodes = new Set(roots);
  for (const node of nodes) for (const kid of dictsIn(node.get('Kids', resolve), resolve)) nodes.add(kid);
  return [...nodes];
}

export function nameTreeEntries(root: PdfObject | undefined, resolve?: Resolve): [string, PdfObject][] {
  return treeNodes(dictsIn(root), resolve).flatMap((node) => {
    const items = listOf(node.get('Names', resolve), resolve);
    return items.flatMap((key, index): [string, PdfObject][] => {
      const value = items[index + 1];
      return index % 2 === 0 && key?.type === 'string' && value ? [[key.asString(), value]] : [];
    });
  });
}

export const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** A name whose bytes are not UTF-8, which the library reads with a replacement character. */
export const isNotUnicode = (value: PdfObject | undefined): boolean =>
  value?.type === 'name' && value.value.includes('\ufffd');
