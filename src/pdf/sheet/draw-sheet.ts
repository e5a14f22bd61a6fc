import type { PdfRef } from '@libpdf/core';
import { stateBlending } from '../claims/colours.js';
import { type Matrix, rectangleOf } from '../document/geometry.js';
import { dict, type StreamData, stream, text } from '../document/objects.js';
import { addAnnotation, appendPages, type Page } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { Canvas } from '../draw/canvas.js';
import type { Resources } from '../draw/resources.js';
import { shorten, widthOf } from '../draw/text.js';
import { typeface } from '../draw/typeface.js';
import { Structure } from '../tagging/structure.js';
import { tagAnnotation } from '../tagging/tag-additions.js';
import { watermarkPages } from '../watermark/watermark.js';
import { stripsOf } from './blocks.js';
import { QR_BOX } from './cover.js';
import { Pen, type Tag } from './pen.js';
import { drawStrips, paginate } from './strips.js';
import { COLOUR, PAGE, RIGHT, STYLE, TEXT_WIDTH } from './style.js';
import { tagSheet } from './tag-sheet.js';
import type { Sheet, SheetBlock } from './types.js';

const FROM_TOP_LEFT: Matrix = [1, 0, 0, -1, 0, PAGE.height];
const PRINTED = 4;

/** The pages' content, which can go into several files. */
export interface DrawnSheet {
  pages: { content: StreamData; tags: Tag[] }[];
  language: string;
  url: string | undefined;
  watermark: string | undefined;
}

export function drawSheet(sheet: Sheet, resources: Resources): DrawnSheet {
  const pages = paginate(blocksOf(sheet).flatMap(stripsOf)).map((strips, index, all) => {
    const canvas = new Canvas(resources, FROM_TOP_LEFT);
    const pen = new Pen(canvas);
    drawStrips(pen, strips, index === 0 ? PAGE.firstTop : PAGE.top);
    pen.decoration(() => drawMargins(canvas, sheet, index + 1, all.length));
    return { content: canvas.pack(), tags: pen.tags };
  });
  const url = sheet.blocks.find((block) => block.kind === 'cover')?.url;
  return { pages, url, language: sheet.language, watermark: sheet.watermark };
}

function blocksOf({ blocks, unprintableNote }: Sheet): SheetBlock[] {
  const beyondAscii = JSON.stringify(blocks)
    .normalize('NFC')
    .replace(/[ -~\s]+/g, '');
  if (!unprintableNote || typeface('regular').covers(beyondAscii)) return blocks;
  return blocks.toSpliced(1, 0, { kind: 'note', text: unprintableNote });
}

function drawMargins(canvas: Canvas, sheet: Sheet, page: number, pages: number): void {
  canvas.fill([{ x: 0, y: 0, width: PAGE.width, height: page === 1 ? 12 : 5 }], COLOUR.accent);
  if (page > 1) canvas.text(shorten(sheet.header, STYLE.small, TEXT_WIDTH), PAGE.left, 40, STYLE.small);
  const label = sheet.pageLabel.replace('{page}', String(page)).replace('{pages}', String(pages));
  const labelWidth = widthOf(label, STYLE.small);
  const baseline = PAGE.bottom + 19;
  canvas.fill([{ x: PAGE.left, y: baseline - 12, width: TEXT_WIDTH, height: 0.5 }], COLOUR.rule);
  canvas.text(shorten(sheet.footer, STYLE.small, TEXT_WIDTH - labelWidth - 16), PAGE.left, baseline, STYLE.small);
  canvas.text(label, RIGHT - labelWidth, baseline, STYLE.small);
}

/** Adds the sheet at the end of a file, and returns its first page. */
export function appendSheet(revision: Revision, sheet: DrawnSheet, resources: PdfRef): Page {
  const { pages, url, language, watermark } = sheet;
  const contents = pages.map(({ content }) => ({ Resources: resources, Contents: revision.add(stream({}, content)) }));
  const added = appendPages(revision, [PAGE.width, PAGE.height], contents);
  stateBlending(revision, added);
  const structure = Structure.of(revision);
  const tagged = added.map((page, index) => ({ page, tags: pages[index]?.tags ?? [] }));
  const section = structure && tagSheet(structure, language, tagged);
  if (watermark) watermarkPages(revision, added, watermark);
  const [first] = added;
  if (!first) throw new Error('The sheet has no pages.');
  if (url) {
    const place = { Rect: rectangleOf(FROM_TOP_LEFT, QR_BOX), Border: [0, 0, 0], F: PRINTED };
    const target = { Contents: text(url), A: dict({ S: 'URI', URI: text(url) }) };
    const link = revision.add(dict({ Type: 'Annot', Subtype: 'Link', ...place, ...target }));
    addAnnotation(revision, first, link);
    tagAnnotation(revision, first, link, section);
  }
  return first;
}
