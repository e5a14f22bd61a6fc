import { PdfDict, PdfStream } from '@libpdf/core';
import { lineage, type Page } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { childrenOf, dictsIn } from '../document/values.js';
import { decode } from '../intake/read/inflation.js';
import { operationsOf } from '../placement/operations.js';

/** The character codes that a file shows in one font. */
export interface Shown {
  all: Set<number>;
  /** Invisible text, such as the words that OCR puts over a scan. */
  invisible: Set<number>;
}

interface TextState {
  font?: PdfDict;
  isInvisible?: boolean;
}

const SHOWING = new Set(['Tj', 'TJ', "'", '"']);
const INVISIBLE = 3;

/** By font, from pages, forms, patterns and appearances. Codes of a composite font are taken to be two bytes long. */
export function shownText(revision: Revision, pages: Page[], dicts: PdfDict[]): Map<PdfDict | undefined, Shown> {
  const { resolve } = revision;
  const shown = new Map<PdfDict | undefined, Shown>();
  const visited = new Set<PdfDict>();

  function show({ font, isInvisible }: TextState, text: Buffer): void {
    const codes = shown.get(font) ?? { all: new Set(), invisible: new Set() };
    shown.set(font, codes);
    const width = font?.getName('Subtype', resolve)?.value === 'Type0' ? 2 : 1;
    for (let at = 0; at + width <= text.length; at += width) {
      codes.all.add(text.readUIntBE(at, width));
      if (isInvisible) codes.invisible.add(text.readUIntBE(at, width));
    }
  }

  function read(parts: PdfDict[], resources: PdfDict | undefined, inherited: TextState): void {
    const content = parts.flatMap((part) =>
      part instanceof PdfStream ? [decode(part, resolve), Buffer.from('\n')] : [],
    );
    const saved: TextState[] = [];
    let state = inherited;
    for (const { operator, operands } of operationsOf(Buffer.concat(content))) {
      const named = (kind: string): PdfDict | undefined =>
        dictsIn(resources?.getDict(kind, resolve)?.get(String(operands[0]), resolve))[0];
      if (operator === 'q') saved.push(state);
      else if (operator === 'Q') state = saved.pop() ?? state;
      else if (operator === 'Tf') state = { ...state, font: named('Font') };
      else if (operator === 'Tr') state = { ...state, isInvisible: operands[0] === INVISIBLE };
      else if (operator === 'Do') readForm(named('XObject'), resources, state);
      else if (operator === 'gs') {
        state = { ...state, font: dictsIn(named('ExtGState')?.get('Font', resolve), resolve)[0] ?? state.font };
      } else if (SHOWING.has(operator)) for (const text of operands.filter(Buffer.isBuffer)) show(state, text);
    }
  }

  function readForm(form: PdfDict | undefined, resources: PdfDict | undefined, state: TextState): void {
    if (!form?.has('BBox') || visited.has(form)) return;
    visited.add(form);
    read([form], form.getDict('Resources', resolve) ?? resources, state);
  }

  for (const page of pages) {
    const [resources] = lineage(revision, page).flatMap((node) => node.getDict('Resources', resolve) ?? []);
    read(dictsIn(page.dict.get('Contents', resolve), resolve), resources, {});
  }
  for (const each of dicts) {
    readForm(each, undefined, {});
    const glyphs = childrenOf(each.getDict('CharProcs', resolve) ?? new PdfDict());
    read(
      glyphs.flatMap((glyph) => dictsIn(glyph, resolve)),
      each.getDict('Resources', resolve),
      {},
    );
  }
  return shown;
}
