import type { Canvas } from '../draw/canvas.js';
import { type TextStyle, widthOf, wrap } from '../draw/text.js';
import type { Box } from '../draw/types.js';

// In points on A4.
const SIZE = 6;
const LEAST_SIGNATURE_HEIGHT = 20;
const LINE_HEIGHT = 1.25;
const BASELINE = 0.95;
const SEPARATOR = ' · ';

/**
 * Writes the parts along the foot of a signature's box, and answers with what is left for the signature. Where they
 * would crowd it, nothing is written. Each part is set on its own, so a right-to-left name does not reorder the rest.
 */
export function drawCaption(canvas: Canvas, parts: string[], box: Box, scale: number): Box {
  const style: TextStyle = { face: 'regular', size: SIZE * scale, colour: '#444444' };
  const widthOfLine = (pieces: string[]): number => pieces.reduce((sum, piece) => sum + widthOf(piece, style), 0);
  const lines: string[][] = [];
  for (const part of parts) {
    const pieces = wrap(part, style, box.width);
    const joined = [...(lines.at(-1) ?? []), SEPARATOR, ...pieces];
    if (lines.length > 0 && pieces.length === 1 && widthOfLine(joined) <= box.width) lines[lines.length - 1] = joined;
    else lines.push(...pieces.map((piece) => [piece]));
  }
  const height = box.height - lines.length * style.size * LINE_HEIGHT;
  if (height < Math.max(LEAST_SIGNATURE_HEIGHT * scale, box.height / 2)) return box;
  lines.forEach((pieces, row) => {
    let x = box.x + (box.width - widthOfLine(pieces)) / 2;
    for (const piece of pieces) {
      canvas.text(piece, x, box.y + height + style.size * (row * LINE_HEIGHT + BASELINE), style);
      x += widthOf(piece, style);
    }
  });
  return { ...box, height };
}
