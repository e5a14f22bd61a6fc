import { CAPTION_COLOUR, layOutCaption } from '../caption/layout.js';
import type { PageView } from '../document/geometry.js';
import type { Canvas } from '../draw/canvas.js';
import { printable } from '../draw/repertoire.js';
import { type TextStyle, widthOf } from '../draw/text.js';
import type { Box } from '../draw/types.js';

const UNIT: TextStyle = { face: 'regular', size: 1, colour: CAPTION_COLOUR };

/** Writes the parts along the foot of a signature's box, and answers with what is left for the signature. */
export function drawCaption(canvas: Canvas, parts: string[], box: Box, view: PageView): Box {
  const { signatureHeight, pieces } = layOutCaption(parts, box, view, (text) => widthOf(printable(text), UNIT));
  for (const { text, x, baseline, size } of pieces) {
    canvas.text(printable(text), box.x + x, box.y + baseline, { ...UNIT, size });
  }
  return { ...box, height: signatureHeight };
}
