import type { Canvas } from '../draw/canvas.js';
import { drawHandwriting } from '../draw/marks.js';
import { cover } from './cover.js';
import { rowStrips } from './rows.js';
import { figure, gap, heightOf, panel, paragraph, rule, type Strip, shade, together, withNext } from './strips.js';
import { COLOUR, PAGE, RIGHT, STYLE, TEXT_WIDTH } from './style.js';
import { tableStrips } from './table.js';
import type { SheetBlock } from './types.js';

const INSET = 10;
const SIGNATURE = { width: 170, height: 38, margin: 3 };

export function stripsOf(block: SheetBlock): Strip[] {
  switch (block.kind) {
    case 'cover':
      return cover(block);
    case 'heading': {
      const title = paragraph(block.text, STYLE.heading, { type: 'H2' });
      return withNext([gap(7), ...title, gap(1.5), rule(0.9, COLOUR.accent), gap(4)]);
    }
    case 'paragraph': {
      const lead = block.lead ? paragraph(block.lead, STYLE.lead) : [];
      return [...together([...lead, ...paragraph(block.text, STYLE.body)]), gap(3.5)];
    }
    case 'note':
      return [note(block.text), gap(4)];
    case 'rows':
      return [...rowStrips(block.rows), gap(3)];
    case 'person':
      return person(block);
    case 'table':
      return tableStrips(block);
  }
}

function note(text: string): Strip {
  const lines = paragraph(text, STYLE.body, { x: PAGE.left + INSET, width: TEXT_WIDTH - 2 * INSET });
  return panel([gap(4), ...lines, gap(4)], shade(COLOUR.cautionTint, COLOUR.caution));
}

function person({ name, caption, handwriting, rows }: SheetBlock & { kind: 'person' }): Strip[] {
  const place = { x: PAGE.left + INSET, width: TEXT_WIDTH - SIGNATURE.width - 3 * INSET };
  const text = [...paragraph(name, STYLE.name, { ...place, type: 'H3' }), ...paragraph(caption, STYLE.label, place)];
  const padding = gap(Math.max(5, (SIGNATURE.height + 2 * SIGNATURE.margin - heightOf(text)) / 2));
  const signature = handwriting
    ? [figure(`${name} · ${caption}`, (canvas, top) => drawSignature(canvas, handwriting, top))]
    : [];
  const band = panel([...signature, padding, ...text, padding], shade(COLOUR.tint, COLOUR.accent));
  // Rows that pass to another page must still say whose they are.
  const repeat = [...paragraph(name, STYLE.lead), gap(3)];
  const facts = rowStrips(rows).map((strip) => ({ ...strip, repeat }));
  return [...together([band, gap(2), ...facts]), gap(6)];
}

function drawSignature(canvas: Canvas, handwriting: string, top: number): void {
  const { width, height, margin } = SIGNATURE;
  const paper = { x: RIGHT - width - margin, y: top + margin, width, height };
  canvas.fill([paper], COLOUR.paper);
  drawHandwriting(canvas, handwriting, { x: paper.x + 8, y: paper.y + 2, width: width - 16, height: height - 4 });
}
