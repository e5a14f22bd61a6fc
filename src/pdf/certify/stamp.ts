import type { PdfRef } from '@libpdf/core';
import { paperScale } from '../caption/layout.js';
import { inPoints, type Rectangle, rectangleOf, viewOf } from '../document/geometry.js';
import { type StreamData, stream } from '../document/objects.js';
import { type Page, pageAt } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { Canvas } from '../draw/canvas.js';
import { drawMark } from '../draw/marks.js';
import type { Resources } from '../draw/resources.js';
import { drawCaption } from './caption.js';
import type { CaptionedMark } from './types.js';

/** In a page's own coordinates. */
export interface Drawing {
  content: StreamData;
  rectangle: Rectangle;
}

/** Some marks of one page, with the rectangle around them all. */
export interface Stamp extends Drawing {
  page: Page;
}

/** Body text on A4. */
const TEXT_SIZE = 11;

export function drawStamp(revision: Revision, resources: Resources, pageNumber: number, marks: CaptionedMark[]): Stamp {
  const page = pageAt(revision, pageNumber);
  const view = viewOf(revision, page);
  const canvas = new Canvas(resources, view.matrix);
  for (const mark of marks) {
    const box = inPoints(view, mark);
    const left = mark.caption ? drawCaption(canvas, mark.caption, box, view) : box;
    drawMark(canvas, mark.content, left, TEXT_SIZE * paperScale(view));
  }
  const [x, y] = [Math.min(...marks.map((mark) => mark.x)), Math.min(...marks.map((mark) => mark.y))];
  const width = Math.max(...marks.map((mark) => mark.x + mark.width)) - x;
  const height = Math.max(...marks.map((mark) => mark.y + mark.height)) - y;
  return { page, content: canvas.pack(), rectangle: rectangleOf(view.matrix, inPoints(view, { x, y, width, height })) };
}

export function addForm(revision: Revision, { content, rectangle }: Drawing, resources: PdfRef): PdfRef {
  return revision.add(stream({ Type: 'XObject', Subtype: 'Form', BBox: rectangle, Resources: resources }, content));
}
