import type { PdfRef } from '@libpdf/core';
import type { Matrix } from '../document/geometry.js';
import { assign, dict, stream } from '../document/objects.js';
import { appendPages } from '../document/pages.js';
import { Revision } from '../document/revision.js';
import { Canvas } from '../draw/canvas.js';
import { shrinkToFit } from '../draw/fit-text.js';
import { Resources } from '../draw/resources.js';
import { widthOf } from '../draw/text.js';
import { PAGE } from '../sheet/style.js';
import type { PicturePage } from './types.js';

const FROM_TOP_LEFT: Matrix = [1, 0, 0, -1, 0, PAGE.height];
/** In points. It ends above the default grid's lowest row, so that two signatures cover nothing. */
const FRAME = { x: 48, y: 48, width: PAGE.width - 96, height: 676 };
const CAPTION = { gap: 10, size: 11, height: 90, colour: '#000000' };

function draw(canvas: Canvas, name: string, { width, height, caption }: PicturePage): void {
  const box = { width: FRAME.width, height: CAPTION.height };
  const text = caption ? shrinkToFit(caption, box, CAPTION.size, CAPTION.colour) : null;
  const textHeight = text ? CAPTION.gap + text.lines.length * text.style.size * text.space.height : 0;
  // A small picture is not blown up past one pixel a point.
  const scale = Math.min(1, FRAME.width / width, (FRAME.height - textHeight) / height);
  const shown = { width: width * scale, height: height * scale };
  const y = FRAME.y + (FRAME.height - textHeight - shown.height) / 2;
  canvas.image(name, { x: (PAGE.width - shown.width) / 2, y, ...shown });
  text?.lines.forEach((line, index) => {
    const { style, space } = text;
    const baseline = y + shown.height + CAPTION.gap + (index * space.height + space.baseline) * style.size;
    canvas.text(line, (PAGE.width - widthOf(line, style)) / 2, baseline, style);
  });
}

function embed(revision: Revision, { jpeg, width, height }: PicturePage): PdfRef {
  const image = { Type: 'XObject', Subtype: 'Image', Width: width, Height: height, BitsPerComponent: 8 };
  const data = stream({ ...image, ColorSpace: 'DeviceRGB' }, { bytes: jpeg, deflated: false });
  return revision.add(assign(data, { Filter: 'DCTDecode' }));
}

/** A new file with one upright A4 page for each picture. */
export function picturePages({ pictures }: { pictures: PicturePage[] }): Uint8Array {
  const revision = Revision.blank();
  const resources = new Resources({});
  const drawn = pictures.map((picture) => {
    const canvas = new Canvas(resources, FROM_TOP_LEFT);
    draw(canvas, 'picture', picture);
    return { picture: embed(revision, picture), Contents: revision.add(stream({}, canvas.pack())) };
  });
  const Font = resources.embedFonts(revision);
  const pages = drawn.map(({ picture, Contents }) => ({
    Contents,
    Resources: dict({ Font, XObject: dict({ picture }) }),
  }));
  appendPages(revision, [PAGE.width, PAGE.height], pages);
  return revision.write().bytes;
}
