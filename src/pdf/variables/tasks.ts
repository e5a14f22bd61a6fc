import { settleClaims } from '../claims/settle-claims.js';
import { inPoints, viewOf } from '../document/geometry.js';
import { stream } from '../document/objects.js';
import { overlay } from '../document/overlay.js';
import { pageAt } from '../document/pages.js';
import { Revision } from '../document/revision.js';
import { Canvas } from '../draw/canvas.js';
import { startsRightToLeft } from '../draw/direction.js';
import { firstTooLong } from '../draw/fit-text.js';
import { firstUnprintable } from '../draw/repertoire.js';
import { Resources } from '../draw/resources.js';
import { type TextStyle, widthOf, wrap } from '../draw/text.js';
import type { Box } from '../draw/types.js';
import { writeChecked } from '../second-reader/write-checked.js';
import { findLeftovers } from './leftovers.js';
import type { Fit, Lettering, Printing } from './types.js';

/** From the middle of a line down to its baseline, in font sizes, which is where a browser puts Noto Sans. */
const BELOW_MIDDLE = 0.388;
const SLACK_BEFORE = { left: 0, center: 0.5, right: 1 };

function styleOf({ text, fontSize, bold }: Lettering): TextStyle {
  return { face: bold ? 'bold' : 'regular', size: fontSize, colour: '#000000', rightToLeft: startsRightToLeft(text) };
}

async function measurePages({ file }: { file: Uint8Array }): Promise<[width: number, height: number][]> {
  const revision = await Revision.open(file);
  return Array.from({ length: revision.pdf.getPageCount() }, (_, index) => {
    const { width, height } = viewOf(revision, pageAt(revision, index + 1));
    return [width, height];
  });
}

/** How `printTexts` would set each text in so many points of width. */
function fitTexts({ texts }: { texts: (Lettering & { width: number })[] }): Fit[] {
  return texts.map((lettering) => {
    const lines = wrap(lettering.text, styleOf(lettering), lettering.width).length;
    return { lines, unprintable: firstUnprintable(lettering.text) ?? null };
  });
}

function draw(canvas: Canvas, printing: Printing, box: Box): void {
  const style = styleOf(printing);
  const step = style.size * printing.lineHeight;
  // A box with no room for a second line has its one in the middle.
  const firstMiddle = box.y + (box.height < 1.99 * step ? box.height : step) / 2;
  wrap(printing.text, style, box.width).forEach((line, index) => {
    const x = box.x + (box.width - widthOf(line, style)) * SLACK_BEFORE[printing.align];
    canvas.text(line, x, firstMiddle + index * step + style.size * BELOW_MIDDLE, style);
  });
}

/** `file` is as sealing left it. */
async function printTexts({ file, printings }: { file: Uint8Array; printings: Printing[] }): Promise<Uint8Array> {
  const revision = await Revision.open(file);
  settleClaims(revision);
  const resources = new Resources({});
  const drawn = [...new Set(printings.map(({ page }) => page))].map((number) => {
    const page = pageAt(revision, number);
    const view = viewOf(revision, page);
    const canvas = new Canvas(resources, view.matrix);
    for (const printing of printings) if (printing.page === number) draw(canvas, printing, inPoints(view, printing));
    return { page, BBox: view.mediaBox, content: canvas.pack() };
  });
  const fonts = resources.embed(revision);
  for (const { page, BBox, content } of drawn) {
    const form = stream({ Type: 'XObject', Subtype: 'Form', BBox, Resources: fonts }, content);
    overlay(revision, page, { spoken: revision.add(form) });
  }
  return writeChecked(
    revision,
    printings.map(({ page }) => page),
  );
}

export const variableTasks = { measurePages, fitTexts, firstTooLong, printTexts, findLeftovers };
