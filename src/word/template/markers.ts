// Word splits a tag into runs wherever spelling, formatting or an edit changed. Each becomes one marker in its paragraph.
import { unreadable } from '../refusal.js';
import type { TagFault } from '../types.js';
import {
  attributeOf,
  childOf,
  descendantsOf,
  elementLike,
  elementsOf,
  textOf,
  type XmlElement,
  type XmlNode,
} from '../xml.js';
import { parseTag, type Tag, tagFault } from './tags.js';

/** Stands among runs, and has the formatting of the run in which its name starts. */
export interface Marker extends XmlElement {
  tag: Tag;
  source: Pick<TagFault, 'tag' | 'around'>;
  run: XmlElement;
}

export const isMarker = (node: XmlNode): node is Marker => typeof node !== 'string' && 'tag' in node;

export const MAX_TAGS = 10_000;
/** In characters. */
const AROUND = 40;
const STANDS_FOR: Record<string, string | undefined> = { 'w:noBreakHyphen': '-', 'w:tab': '\t', 'w:br': '\n' };
/** A whole tag, or else what is left of one that lost a brace. */
const BRACES = /\{\{([^{}]{0,300})\}\}|\{ ?\{[^{}\s]{0,40}\}?|(?:\{[^{}]{0,40}|[^{}\s]{0,40})\}\}/g;

const textIn = (piece: XmlElement): string => (piece.name === 'w:t' ? textOf(piece) : (STANDS_FOR[piece.name] ?? ''));

/** Not those of a text box or a note that it holds, which have paragraphs of their own. */
function runsIn(parent: XmlElement): XmlElement[] {
  return elementsOf(parent).flatMap((child) =>
    child.name === 'w:r' ? child : child.name === 'w:p' ? [] : runsIn(child),
  );
}

function wordsAround(text: string, start: number, end: number): string {
  const before = text.slice(Math.max(0, start - AROUND), start);
  const after = text.slice(end, end + AROUND);
  return [
    start > AROUND ? `…${before.replace(/^\S*\s/, '')}` : before,
    text.slice(start, end),
    end + AROUND < text.length ? `${after.replace(/\s\S*$/, '')}…` : after,
  ]
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
}

export function textElement(run: XmlElement, text: string): XmlElement {
  const element = elementLike(run, 't', [text]);
  return {
    ...element,
    attributes: [...element.attributes, { name: 'other:space', written: 'xml:space', value: 'preserve' }],
  };
}

export function runLike(run: XmlElement, pieces: XmlElement[]): XmlElement {
  const properties = childOf(run, 'w:rPr');
  return elementLike(run, 'r', properties ? [properties, ...pieces] : pieces);
}

interface Found extends Pick<Marker, 'tag' | 'source'> {
  start: number;
  nameAt: number;
  end: number;
}

function tagsIn(text: string, faults: TagFault[]): Found[] {
  const matches: RegExpExecArray[] = [];
  for (const match of text.matchAll(BRACES))
    if (matches.push(match) + faults.length > MAX_TAGS) throw unreadable('too_complex');
  return matches.flatMap(({ 0: written, 1: inside, index: start }) => {
    const end = start + written.length;
    const source = { tag: written, around: wordsAround(text, start, end) };
    const tag = inside === undefined ? (/^\{ ?\{/.test(written) ? 'unclosed' : 'unopened') : parseTag(inside);
    if (typeof tag === 'string') faults.push(tagFault(tag, source));
    else return { tag, source, start, end, nameAt: start + written.search(/[^{\s]/) };
    return [];
  });
}

function markParagraph(paragraph: XmlElement, faults: TagFault[]): void {
  const runs = runsIn(paragraph);
  const tags = tagsIn(runs.map((run) => elementsOf(run).map(textIn).join('')).join(''), faults);
  if (tags.length === 0) return;
  let at = 0;
  let next = 0;

  function split(run: XmlElement): XmlElement[] {
    const end = at + elementsOf(run).map(textIn).join('').length;
    if (end <= (tags[next]?.start ?? end)) {
      at = end;
      return [run];
    }
    const parts: (XmlElement | Marker)[] = [];
    for (const piece of elementsOf(run).filter(({ name }) => name !== 'w:rPr')) {
      const text = textIn(piece);
      const [from, to] = [at, at + text.length];
      if (!text) parts.push(runLike(run, [piece]));
      while (at < to) {
        const found = tags[next];
        const isInTag = found !== undefined && at >= found.start;
        const until = Math.min(to, isInTag ? found.end : (found?.start ?? to));
        if (!isInTag)
          parts.push(
            runLike(run, [piece.name === 'w:t' ? textElement(run, text.slice(at - from, until - from)) : piece]),
          );
        else if (at <= found.nameAt && found.nameAt < until)
          parts.push({ ...elementLike(run, 'marker'), tag: found.tag, source: found.source, run });
        at = until;
        if (isInTag && at === found.end) next++;
      }
    }
    return parts;
  }

  const splits = new Map(runs.map((run) => [run, split(run)]));
  const replaceIn = (parent: XmlElement): XmlElement => {
    parent.children = elementsOf(parent).flatMap(
      (child) => splits.get(child) ?? (runsIn(child).length > 0 ? replaceIn(child) : child),
    );
    return parent;
  };
  replaceIn(paragraph);
}

export function markTags(story: XmlElement, faults: TagFault[]): void {
  for (const element of descendantsOf(story)) if (element.name === 'w:p') markParagraph(element, faults);
}

/** Tags in a watermark, WordArt, an equation, a chart or SmartArt, which would go out unfilled. */
export function tagsOutOfReach(part: XmlElement): TagFault[] {
  return descendantsOf(part).flatMap((element) => {
    const isText = /^(a:p|other:(oMath|v))$/.test(element.name);
    const text = isText ? textOf(element) : element.name === 'v:textpath' ? (attributeOf(element, 'string') ?? '') : '';
    const found = /\{\{[^{}]{1,300}\}\}/.exec(text);
    if (!found) return [];
    const [tag] = found;
    return tagFault('out_of_reach', { tag, around: wordsAround(text, found.index, found.index + tag.length) });
  });
}
