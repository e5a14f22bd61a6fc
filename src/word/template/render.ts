import { hasContent, mended, sectionBreakOf } from '../docx/blocks.js';
import { unreadable } from '../refusal.js';
import type { PrintingTag } from '../types.js';
import { childOf, descendantsOf, elementLike, elementsOf, replaced, type XmlElement, type XmlNode } from '../xml.js';
import { MAX_NODES, MAX_XML_BYTES } from '../zip.js';
import { isMarker, type Marker, runLike, textElement } from './markers.js';
import { withoutFieldTags } from './plain-text.js';
import type { RowSpan } from './sections.js';
import type { Scope, Values } from './values.js';

function runOf({ run }: Marker, tag: PrintingTag, value: string): XmlElement {
  // The symbol stays on the line of its amount.
  const text = tag.kind === 'field' ? value : withoutFieldTags(value).replace(/R\$ (?=\d)/g, 'R$\u00a0');
  const pieces = text.split(/([\n\t])/).filter(Boolean);
  return runLike(
    run,
    pieces.map((piece) =>
      /^[\n\t]$/.test(piece) ? elementLike(run, piece === '\n' ? 'br' : 'tab') : textElement(run, piece),
    ),
  );
}

/** A part of the document with a page layout of its own goes whole, or it would leave a blank page. */
function dropEmptiedLayouts(body: XmlElement, emptied: Set<XmlElement>): void {
  const kept: XmlElement[] = [];
  for (const block of elementsOf(body)) {
    const previous = kept.at(-1);
    const layout = previous && sectionBreakOf(previous);
    if (block.name === 'w:sectPr' && previous && layout && emptied.has(previous)) kept.splice(-1, 1, layout);
    else if (!emptied.has(block) || (previous && !layout)) kept.push(block);
  }
  body.children = kept;
}

/** Replaces the story's markers with values, and keeps, drops or repeats what its sections are around. */
export function render(story: XmlElement, spans: Map<Marker, RowSpan>, values: Values): void {
  const rowMarkers = new Set<XmlElement>([...spans].flatMap(([open, { close }]) => [open, close]));
  const emptied = new Set<XmlElement>();
  /** Whether each section that is open in running text is shown. */
  const shown: boolean[] = [];
  const isOff = (): boolean => shown.includes(false);
  const left = { nodes: MAX_NODES, characters: MAX_XML_BYTES };

  function spend(nodes: number, characters: number): void {
    left.nodes -= nodes;
    left.characters -= characters;
    if (left.nodes < 0 || left.characters < 0) throw unreadable('too_complex');
  }

  function marker(node: Marker, scope: Scope): XmlElement[] {
    const { tag } = node;
    if (rowMarkers.has(node)) return [];
    if (tag.kind === 'close') shown.pop();
    else if (tag.kind === 'open') shown.push(values.scopesOf({ ...tag, isAroundRows: false }, scope).length > 0);
    else if (!isOff()) return copy(runOf(node, tag, values.textOf(tag, scope)), scope) as XmlElement[];
    return [];
  }

  function paragraph(node: XmlElement, scope: Scope): XmlElement[] {
    const isTouched = isOff() || descendantsOf(node).some((one) => isMarker(one) && /open|close/.test(one.tag.kind));
    const properties = childOf(node, 'w:pPr');
    const content = elementsOf(node).flatMap((child) => (child === properties ? [] : copy(child, scope)));
    spend(properties ? descendantsOf(properties).length : 0, 0);
    const filled = { ...node, children: properties ? [properties, ...content] : content };
    if (!isTouched || hasContent(filled)) return [filled];
    if (!sectionBreakOf(filled)) return [];
    emptied.add(filled);
    return [filled];
  }

  /** `entered` holds the sections that these rows are already being shown for. */
  function rows(list: XmlElement[], scope: Scope, entered: Marker[]): XmlNode[] {
    const filled: XmlNode[][] = [];
    for (let at = 0; at < list.length; at++) {
      const row = list[at] as XmlElement;
      const inRow = descendantsOf(row);
      const open = inRow.filter(isMarker).find((one) => spans.get(one)?.first === row && !entered.includes(one));
      if (open?.tag.kind === 'open') {
        const end = list.indexOf(spans.get(open)?.last as XmlElement, at);
        const inside = list.slice(at, end + 1);
        for (const inner of values.scopesOf({ ...open.tag, isAroundRows: true }, scope))
          filled.push(rows(inside, inner, [...entered, open]));
        at = Math.max(at, end);
      } else {
        const isOnlyTags =
          inRow.some((one) => rowMarkers.has(one)) &&
          !inRow.some((one) => (isMarker(one) ? !rowMarkers.has(one) : one.name === 'w:r' && hasContent(one)));
        if (!isOnlyTags) filled.push(copy(row, scope));
      }
    }
    return filled.flat();
  }

  function copy(node: XmlNode, scope: Scope): XmlNode[] {
    if (typeof node === 'string') {
      spend(0, node.length);
      return [node];
    }
    spend(
      1,
      node.attributes.reduce((sum, { value }) => sum + value.length, 0),
    );
    if (isMarker(node)) return marker(node, scope);
    if (node.name === 'w:p') return paragraph(node, scope);
    const wasOff = isOff();
    if (wasOff && !/^w:(hyperlink|fldSimple|dir|bdo)$/.test(node.name)) return [];
    const children =
      node.name === 'w:tbl'
        ? rows(elementsOf(node), scope, [])
        : replaced(node.children, (child) => copy(child, scope));
    if (wasOff && children.length === 0) return [];
    const filled = { ...node, children };
    if (node.name === 'w:body') dropEmptiedLayouts(filled, emptied);
    return mended(filled);
  }

  story.children = story.children.flatMap((child) => copy(child, values.top));
  mended(story);
}
