import { PdfDict, type PdfObject } from '@libpdf/core';
import { dictsIn, type Resolve } from '../../document/values.js';
import type { Upload } from '../read/open-upload.js';

export const isWidget = (annotation: PdfDict, resolve?: Resolve): boolean =>
  annotation.getName('Subtype', resolve)?.value === 'Widget';

/** An entry of a widget's field, which may be on the widget or on any field above it. */
export function fieldEntry(widget: PdfDict, key: string, resolve?: Resolve): PdfObject | undefined {
  const lineage = new Set([widget]);
  for (const field of lineage) {
    const value = field.get(key, resolve);
    if (value && value.type !== 'null') return value;
    const parent = field.get('Parent', resolve);
    if (parent instanceof PdfDict) lineage.add(parent);
  }
  return undefined;
}

export function fieldType(widget: PdfDict, resolve?: Resolve): string | undefined {
  const type = fieldEntry(widget, 'FT', resolve);
  return type?.type === 'name' ? type.value : undefined;
}

/** The numbers of the pages that have fields. */
export function pagesWithFields({ tree, resolve }: Upload): Set<number> {
  const hasFields = (page: PdfDict): boolean =>
    dictsIn(page.get('Annots', resolve), resolve).some((annotation) => isWidget(annotation, resolve));
  return new Set(tree.pages.flatMap(({ dict }, index) => (hasFields(dict) ? index + 1 : [])));
}
