import { type PdfDict, PdfNumber } from '@libpdf/core';
import type { Box } from '../draw/types.js';
import { lineage, type Page } from './pages.js';
import type { Revision } from './revision.js';

export type Matrix = [number, number, number, number, number, number];
export type Rectangle = [left: number, bottom: number, right: number, top: number];

/** A page as a viewer shows it: cropped, rotated and in true points, with the origin at its top left. */
export interface PageView {
  width: number;
  height: number;
  /** From the view to the page's own coordinates. */
  matrix: Matrix;
  mediaBox: Rectangle;
}

/** What viewers assume of a page without a usable box. */
export const LETTER: Rectangle = [0, 0, 612, 792];

export const hasArea = ([left, bottom, right, top]: Rectangle): boolean => right > left && top > bottom;

export function spanning([x1 = 0, y1 = 0, x2 = 0, y2 = 0]: number[]): Rectangle {
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}

export function intersection(a: Rectangle, b: Rectangle): Rectangle {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function inset([left, bottom, right, top]: Rectangle, by: number): Rectangle {
  return [left + by, bottom + by, right - by, top - by];
}

export const liesWithin = (inner: Rectangle, outer: Rectangle): boolean =>
  intersection(inner, outer).every((edge, at) => edge === inner[at]);

function inheritedBox({ resolve }: Revision, nodes: PdfDict[], key: string): Rectangle | undefined {
  const array = nodes.map((node) => node.getArray(key, resolve)).find(Boolean);
  const corners = [0, 1, 2, 3].map((index) => array?.at(index, resolve));
  if (!corners.every((corner) => corner instanceof PdfNumber)) return undefined;
  return [spanning(corners.map(({ value }) => value))].find(hasArea);
}

export function viewOf(revision: Revision, page: Page): PageView {
  const nodes = lineage(revision, page);
  const mediaBox = inheritedBox(revision, nodes, 'MediaBox') ?? LETTER;
  const cropped = intersection(mediaBox, inheritedBox(revision, nodes, 'CropBox') ?? mediaBox);
  const [left, bottom, right, top] = hasArea(cropped) ? cropped : mediaBox;
  const degrees = nodes.map((node) => node.getNumber('Rotate', revision.resolve)).find(Boolean)?.value ?? 0;
  const statedUnit = page.dict.getNumber('UserUnit', revision.resolve)?.value ?? 1;
  const unit = statedUnit > 0 ? statedUnit : 1;
  const step = 1 / unit;
  const upright = { width: (right - left) * unit, height: (top - bottom) * unit, mediaBox };
  const sideways = { width: upright.height, height: upright.width, mediaBox };
  switch (((degrees % 360) + 360) % 360) {
    case 90:
      return { ...sideways, matrix: [0, step, step, 0, left, bottom] };
    case 180:
      return { ...upright, matrix: [-step, 0, 0, step, right, bottom] };
    case 270:
      return { ...sideways, matrix: [0, -step, -step, 0, right, top] };
    default:
      return { ...upright, matrix: [step, 0, 0, -step, left, top] };
  }
}

/** A box in fractions of the view, in its points. */
export function inPoints(view: PageView, { x, y, width, height }: Box): Box {
  return { x: x * view.width, y: y * view.height, width: width * view.width, height: height * view.height };
}

/** A box in points of the view, in the page's own coordinates. */
export function rectangleOf([a, b, c, d, e, f]: Matrix, { x, y, width, height }: Box): Rectangle {
  const onPage = (across: number, down: number): number[] => [a * across + c * down + e, b * across + d * down + f];
  return spanning([...onPage(x, y), ...onPage(x + width, y + height)].map((value) => Number(value.toFixed(4))));
}
