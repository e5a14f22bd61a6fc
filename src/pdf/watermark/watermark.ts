import type { PdfRef } from '@libpdf/core';
import { settleClaims } from '../claims/settle-claims.js';
import { type Matrix, type PageView, viewOf } from '../document/geometry.js';
import { dict, packSyntax, type StreamData, stream } from '../document/objects.js';
import { overlay } from '../document/overlay.js';
import { type Page, pageAt } from '../document/pages.js';
import { Revision } from '../document/revision.js';
import { Canvas } from '../draw/canvas.js';
import { Resources } from '../draw/resources.js';
import { type TextStyle, widthOf } from '../draw/text.js';
import { writeChecked } from '../second-reader/write-checked.js';

const RED = '#c62828';
const OPACITY = 0.22;

interface Drawing {
  diagonal: StreamData;
  label: StreamData;
}

function styleToSpan(text: string, width: number): TextStyle {
  const unit = { face: 'bold', size: 1, colour: RED } as const;
  return { ...unit, size: width / widthOf(text, unit) };
}

/** From the page's centre, with x running up its diagonal. */
function alongDiagonal({ matrix: [a, b, c, d, e, f], width, height }: PageView): Matrix {
  const length = Math.hypot(width, height);
  const [cos, sin] = [width / length, height / length];
  const centre = [(a * width + c * height) / 2 + e, (b * width + d * height) / 2 + f] as const;
  return [a * cos - c * sin, b * cos - d * sin, a * sin + c * cos, b * sin + d * cos, ...centre];
}

/** The diagonal is faint, so that the page stays readable. The label is solid, and shows on a dark page too. */
function draw(resources: Resources, view: PageView, text: string): Drawing {
  const diagonal = new Canvas(resources, alongDiagonal(view));
  const span = 0.7 * Math.hypot(view.width, view.height);
  const large = styleToSpan(text, span);
  diagonal.text(text, -span / 2, 0.35 * large.size, large);

  const label = new Canvas(resources, view.matrix);
  const width = 0.22 * Math.min(view.width, view.height);
  const small = { ...styleToSpan(text, width), colour: '#ffffff' };
  const left = (view.width - width) / 2;
  label.fill([{ x: left - small.size, y: 0, width: width + 2 * small.size, height: 1.9 * small.size }], RED);
  label.text(text, left, 1.3 * small.size, small);
  return { diagonal: diagonal.pack(), label: label.pack() };
}

function addForm(revision: Revision, { mediaBox }: PageView, drawing: Drawing, fonts: PdfRef): PdfRef {
  const form = (content: StreamData, resources: PdfRef): PdfRef =>
    revision.add(stream({ Type: 'XObject', Subtype: 'Form', BBox: mediaBox, Resources: resources }, content));
  const parts = dict({
    ExtGState: dict({ faint: dict({ ca: OPACITY }) }),
    XObject: dict({ diagonal: form(drawing.diagonal, fonts), label: form(drawing.label, fonts) }),
  });
  return form(packSyntax('q /faint gs /diagonal Do Q /label Do'), revision.add(parts));
}

/** Draws `text` over these pages. Those of one shape share one drawing. */
export function watermarkPages(revision: Revision, pages: Page[], text: string): void {
  const resources = new Resources({});
  const shapes = new Map<string, { view: PageView; drawing: Drawing; pages: Page[] }>();
  for (const page of pages) {
    const view = viewOf(revision, page);
    const key = JSON.stringify(view);
    const shape = shapes.get(key) ?? { view, drawing: draw(resources, view, text), pages: [] };
    shapes.set(key, shape);
    shape.pages.push(page);
  }
  const fonts = resources.embed(revision);
  for (const shape of shapes.values()) {
    const form = addForm(revision, shape.view, shape.drawing, fonts);
    for (const page of shape.pages) overlay(revision, page, form);
  }
}

/** A sealed file with `text` over every page. */
export async function watermark({ file, text }: { file: Uint8Array; text: string }): Promise<Uint8Array> {
  const revision = await Revision.open(file);
  settleClaims(revision);
  const pages = Array.from({ length: revision.pdf.getPageCount() }, (_, index) => pageAt(revision, index + 1));
  watermarkPages(revision, pages, text);
  return writeChecked(
    revision,
    pages.map((_, index) => index + 1),
  );
}
