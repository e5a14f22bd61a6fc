import type { Pdfium } from '../placement/pdfium.js';

/** What a call writes to a buffer. PDFium tells the length when it is given none. */
export function bytesFrom({ pdfium }: Pdfium, call: (buffer: number, length: number) => number): Buffer {
  const length = call(0, 0);
  if (length <= 0) return Buffer.alloc(0);
  const buffer = pdfium.wasmExports.malloc(length);
  call(buffer, length);
  const bytes = Buffer.from(pdfium.HEAPU8.subarray(buffer, buffer + length));
  pdfium.wasmExports.free(buffer);
  return bytes;
}

export const floatsAt = ({ pdfium }: Pdfium, pointer: number, count: number): number[] =>
  Array.from(pdfium.HEAPF32.subarray(pointer / 4, pointer / 4 + count));

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
