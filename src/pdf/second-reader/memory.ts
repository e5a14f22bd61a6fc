import type { Pdfium } from '../placement/pdfium.js';

type Writing = (buffer: number, length: number) => number;

/** Lends `use` what a call writes to a buffer. PDFium tells the length when it is given none. */
export function withBytesFrom<Result>({ pdfium }: Pdfium, call: Writing, use: (bytes: Uint8Array) => Result): Result {
  const length = Math.max(0, call(0, 0));
  const buffer = pdfium.wasmExports.malloc(length);
  call(buffer, length);
  const result = use(pdfium.HEAPU8.subarray(buffer, buffer + length));
  pdfium.wasmExports.free(buffer);
  return result;
}

export const bytesFrom = (lib: Pdfium, call: Writing): Buffer =>
  withBytesFrom(lib, call, (bytes) => Buffer.from(bytes));

export const floatsAt = ({ pdfium }: Pdfium, pointer: number, count: number): number[] =>
  Array.from(pdfium.HEAPF32.subarray(pointer / 4, pointer / 4 + count));

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
