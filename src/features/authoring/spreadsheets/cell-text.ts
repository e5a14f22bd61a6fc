import type { Cell } from '../../../domain/bulk/sheet.js';

/** Without what nobody sees in a cell: padding, NULs, marks pasted from a page or chat, and the kind of space. */
export function textCell(text: string): Cell {
  const plain = text
    // After Ã, a soft hyphen is the rest of a garbled í, and stays so that the cell is found faulty.
    .replace(/(?<!Ã)\u00ad|[\0\cZ\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g, '')
    .replace(/[\t\p{Zs}]/gu, ' ')
    .replace(/\r\n?/g, '\n');
  return { text: plain.trim() };
}
