import { hasRightToLeft } from '../../draw/direction.js';
import type { FieldFont } from './field-fonts.js';
import { operation } from './frame.js';

const PADDING = 2;
const LEADING = 1.15;
const AUTOMATIC = { largest: 12, smallest: 4, step: 0.5 };
/** From the middle of a line of text down to its baseline, in ems. */
const BASELINE_DROP = 0.35;

export interface TextStyle {
  font: FieldFont;
  /** Zero asks for the size that fits. */
  size: number;
  /** 0 left, 1 centred, 2 right. */
  alignment: number;
  width: number;
  height: number;
  border: number;
}

const roomIn = ({ width, border }: TextStyle): number => Math.max(1, width - 2 * (border + PADDING));

function show(font: FieldFont, size: number, text: string, x: number, y: number): string {
  return `BT ${operation('Td', x, y)}${font.show(text, size)} ET\n`;
}

function aligned(text: string, style: TextStyle, size: number, y: number): string {
  const slack = roomIn(style) - style.font.widthOf(text) * size;
  return show(style.font, size, text, style.border + PADDING + (slack * style.alignment) / 2, y);
}

/** No one can scroll a flattened field, so a value that is too long shrinks instead of being cut. */
export function singleLine(text: string, style: TextStyle): string {
  const wanted = style.size || (style.height - 2 * style.border) / LEADING;
  const size = Math.min(wanted, roomIn(style) / style.font.widthOf(text));
  return aligned(text, style, size, style.height / 2 - size * BASELINE_DROP);
}

export function comb(text: string, style: TextStyle, cells: number): string {
  // One letter to a cell, from the left, would spell it backwards.
  if (hasRightToLeft(text)) return singleLine(text, style);
  const { font, width, height } = style;
  const characters = [...text];
  const size = style.size || Math.min((height - 2 * style.border) / LEADING, width / cells);
  const first = Math.floor(((cells - characters.length) * style.alignment) / 2);
  return characters
    .map((character, index) => {
      const x = ((first + index + 0.5) * width) / cells - (font.widthOf(character) * size) / 2;
      return show(font, size, character, x, height / 2 - size * BASELINE_DROP);
    })
    .join('');
}

export function paragraphs(text: string, style: TextStyle): string {
  const wrapAt = (size: number): string[] =>
    text.split(/\r\n?|\n/).flatMap((each) => wrap(each, style.font, roomIn(style) / size));
  let size = Math.min(style.size || AUTOMATIC.largest, style.height);
  while (size > AUTOMATIC.smallest && wrapAt(size).length * size * LEADING > style.height - style.border)
    size -= AUTOMATIC.step;
  return wrapAt(size)
    .map((line, row) => aligned(line, style, size, style.height - style.border - size * (1 + row * LEADING)))
    .join('');
}

function wrap(paragraph: string, font: FieldFont, ems: number): string[] {
  const pieces = paragraph.split(/(?<= )/).flatMap((word) => (font.widthOf(word.trimEnd()) > ems ? [...word] : word));
  const lines: string[] = [];
  let line = '';
  for (const piece of pieces) {
    if (line && font.widthOf((line + piece).trimEnd()) > ems) {
      lines.push(line.trimEnd());
      line = '';
    }
    line += piece;
  }
  return [...lines, line.trimEnd()];
}

const SELECTION_COLOUR = operation('rg', 0.6, 0.75, 0.85);

export function listBox(rows: { label: string; selected: boolean }[], style: TextStyle): string {
  const size = style.size || AUTOMATIC.largest;
  const step = size * LEADING;
  const visible = Math.max(1, Math.floor((style.height - 2 * style.border) / step));
  const top = Math.max(0, rows.findIndex((row) => row.selected) - visible + 1);
  return rows
    .slice(top, top + visible + 1)
    .map(({ label, selected }, row) => {
      const bottom = style.height - style.border - (row + 1) * step;
      const band = operation('re f', style.border, bottom, style.width - 2 * style.border, step);
      return (
        (selected ? `q ${SELECTION_COLOUR}${band}Q\n` : '') +
        aligned(label, style, size, bottom + step / 2 - size * BASELINE_DROP)
      );
    })
    .join('');
}
