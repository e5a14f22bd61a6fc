import type { Canvas } from './canvas.js';
import { startsRightToLeft } from './direction.js';
import { lineSpaceFor, shrinkToFit } from './fit-text.js';
import { hasAll, printable } from './repertoire.js';
import { widthOf } from './text.js';
import { typeface } from './typeface.js';
import type { Box, MarkContent } from './types.js';

const PEN = '#17275c';
const PRINT = '#111111';
/** In font sizes. Handwritten letters lean out of their own widths. */
const FLOURISH = 0.4;

/** `textSize` is the largest that typed answers and dates get, however large their box. */
export function drawMark(canvas: Canvas, content: MarkContent, box: Box, textSize: number): void {
  if (content.kind === 'handwriting') drawHandwriting(canvas, content.key, box);
  else if (content.kind === 'text') drawText(canvas, content.text, box, textSize);
  else drawCheck(canvas, box);
}

/** The largest box of these proportions in the middle of `box`. */
function fitted(box: Box, width: number, height: number): Box {
  const scale = Math.min(box.width / width, box.height / height);
  const size = { width: width * scale, height: height * scale };
  return { x: box.x + (box.width - size.width) / 2, y: box.y + (box.height - size.height) / 2, ...size };
}

export function drawHandwriting(canvas: Canvas, key: string, box: Box): void {
  const handwriting = canvas.resources.handwriting(key);
  if (handwriting.kind === 'image') {
    const { name, image } = canvas.resources.image(handwriting.png);
    canvas.image(name, fitted(box, image.width, image.height));
    return;
  }
  const text = printable(handwriting.text);
  // The whole name changes face, since one printed letter among handwritten ones looks like a fault.
  const face = hasAll('hand', text) ? 'hand' : 'italic';
  const space = lineSpaceFor(text, face);
  const line = fitted(box, typeface(face).measure(text) + FLOURISH, space.height);
  const size = line.height / space.height;
  const style = { face, size, colour: PEN, rightToLeft: startsRightToLeft(text) } as const;
  canvas.text(text, line.x + (size * FLOURISH) / 3, line.y + size * space.baseline, style);
}

function drawText(canvas: Canvas, text: string, box: Box, largest: number): void {
  const { lines, style, space } = shrinkToFit(text, box, largest, PRINT);
  const top = box.y + (box.height - lines.length * style.size * space.height) / 2;
  // Lines that run from the right line up there, but the answer stays at the left of its box, beside its label.
  const widths = style.rightToLeft ? lines.map((line) => widthOf(line, style)) : [];
  lines.forEach((line, index) => {
    const indent = Math.max(0, ...widths) - (widths[index] ?? 0);
    canvas.text(line, box.x + indent, top + style.size * (index * space.height + space.baseline), style);
  });
}

function drawCheck(canvas: Canvas, box: Box): void {
  const { x, y, width: side } = fitted(box, 1, 1);
  const at = (across: number, down: number): [number, number] => [x + across * side, y + down * side];
  canvas.stroke([at(0.16, 0.54), at(0.4, 0.78), at(0.84, 0.22)], side * 0.13, PEN);
}
