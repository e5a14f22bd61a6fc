import { Matrix, PdfDict, type PdfStream } from '@libpdf/core';
import { dropClaims } from '../../claims/stated-claims.js';
import { assign, dict, packSyntax, stream } from '../../document/objects.js';
import { dictsIn, numbersIn } from '../../document/values.js';
import type { Detached } from '../rewrite/detach.js';
import { paintOver } from '../rewrite/page-drawing.js';
import { appearanceOf } from './appearance.js';
import { FieldFonts } from './field-fonts.js';
import { isWidget } from './fields.js';
import { operation } from './frame.js';
import { rectangleOf } from './widget.js';

const ANNOTATION_FLAGS = { hidden: 2, noRotate: 16, noView: 32 };
const FIELD_ENTRIES = ['V', 'DV', 'RV', 'AP', 'AA', 'A', 'Parent', 'Kids', 'Lock'];

const isFlagged = (widget: PdfDict, flags: number): boolean => ((widget.getNumber('F')?.value ?? 0) & flags) !== 0;

function isLeftToTheViewer(widget: PdfDict, form: PdfDict): boolean {
  const { width, height } = rectangleOf(widget.get('Rect'));
  return width * height > 0 && (!widget.has('AP') || form.getBool('NeedAppearances')?.value === true);
}

/** Draws every field, and the look of every signature, into its page, and takes the fields away. */
export function flattenForm({ catalog, pages, dicts }: Detached): void {
  const form = catalog.getDict('AcroForm') ?? new PdfDict();
  const fonts = new FieldFonts();
  for (const page of pages) {
    const annotations = dictsIn(page.get('Annots'));
    const widgets = annotations.filter((annotation) => isWidget(annotation));
    if (widgets.length === 0) continue;
    const shown = widgets.filter((widget) => !isFlagged(widget, ANNOTATION_FLAGS.hidden | ANNOTATION_FLAGS.noView));
    // Values that we draw, because the file left that to the viewer, use fonts that the file does not embed.
    if (shown.some((widget) => isLeftToTheViewer(widget, form))) dropClaims(catalog);
    paintWidgets(page, shown, form, fonts);
    assign(page, { Annots: annotations.filter((annotation) => !isWidget(annotation)) });
  }
  fonts.finish();
  // Tags may still point at a widget, and must not carry its value or its signature into the file.
  for (const each of dicts) if (isWidget(each)) for (const key of FIELD_ENTRIES) each.delete(key);
}

function paintWidgets(page: PdfDict, widgets: PdfDict[], form: PdfDict, fonts: FieldFonts): void {
  const [appearances, layers] = [new PdfDict(), new PdfDict()];
  let content = '';
  for (const [index, widget] of widgets.entries()) {
    const { width, height } = rectangleOf(widget.get('Rect'));
    const appearance = width * height > 0 && appearanceOf(widget, form, fonts);
    const placement = appearance && fit(appearance, widget);
    if (!appearance || !placement) continue;
    const resources = appearance.getDict('Resources') ?? form.getDict('DR');
    appearances.set(`W${index}`, assign(appearance, { Type: 'XObject', Subtype: 'Form', Resources: resources }));
    const layer = widget.getDict('OC');
    const painting = `q\n${uprighting(page, widget)}${placement}/W${index} Do Q\n`;
    if (layer) layers.set(`W${index}`, layer);
    content += layer ? `/OC /W${index} BDC\n${painting}EMC\n` : painting;
  }
  if (!content) return;
  const resources = dict({ XObject: appearances, Properties: layers });
  const entries = { Type: 'XObject', Subtype: 'Form', BBox: page.get('MediaBox'), Resources: resources };
  paintOver(page, stream(entries, packSyntax(content)));
}

/** Viewers stretch the appearance's box, once transformed, onto the widget's rectangle (ISO 32000-1, 12.5.5). */
function fit(appearance: PdfStream, widget: PdfDict): string | undefined {
  const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = numbersIn(appearance.get('Matrix'));
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = numbersIn(appearance.get('BBox'));
  const matrix = new Matrix(a, b, c, d, e, f);
  const corners = [x1, x2].flatMap((x) => [y1, y2].map((y) => matrix.transformPoint(x, y)));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, bottom] = [Math.min(...xs), Math.min(...ys)];
  const target = rectangleOf(widget.get('Rect'));
  const [across, up] = [target.width / (Math.max(...xs) - left), target.height / (Math.max(...ys) - bottom)];
  if (!Number.isFinite(across * up)) return undefined;
  return operation('cm', across, 0, 0, up, target.x - left * across, target.y - bottom * up);
}

/** A widget that doesn't rotate with its page pivots on its top left corner. */
function uprighting(page: PdfDict, widget: PdfDict): string {
  const angle = ((page.getNumber('Rotate')?.value ?? 0) * Math.PI) / 180;
  if (angle === 0 || !isFlagged(widget, ANNOTATION_FLAGS.noRotate)) return '';
  const { x, y, height } = rectangleOf(widget.get('Rect'));
  const [cos, sin] = [Math.round(Math.cos(angle)), Math.round(Math.sin(angle))];
  return operation('cm', cos, sin, -sin, cos, x, y + height) + operation('cm', 1, 0, 0, 1, -x, -y - height);
}
