import { CONTAINERS, hasContent } from '../docx/blocks.js';
import { unreadable } from '../refusal.js';
import type { Outline, Section, TagFault } from '../types.js';
import { descendantsOf, elementsOf, type XmlElement } from '../xml.js';
import { isMarker, MAX_TAGS, type Marker } from './markers.js';
import { nameKey, tagFault } from './tags.js';

const MAX_NESTING = 20;

/** The rows that a section is around, by the marker that opens it. */
export interface RowSpan {
  close: Marker;
  first: XmlElement;
  last: XmlElement;
}

interface Place {
  marker: Marker;
  container?: XmlElement;
  row?: XmlElement;
  table?: XmlElement;
}

function placesIn(element: XmlElement, around: Omit<Place, 'marker'>, found: Place[] = []): Place[] {
  if (isMarker(element)) found.push({ ...around, marker: element });
  let inside = around;
  if (element.name === 'w:tbl') inside = { table: element };
  else if (element.name === 'w:tr') inside = { ...around, row: element };
  else if (CONTAINERS.has(element.name)) inside = { ...(element.name === 'w:tc' && around), container: element };
  for (const child of elementsOf(element)) placesIn(child, inside, found);
  return found;
}

/** What a row shows or prints, and its sections' markers, in order. */
function piecesOf(row: XmlElement): XmlElement[] {
  return descendantsOf(row).filter((one) => isMarker(one) || (one.name === 'w:r' && hasContent(one)));
}

/** Rows come and go whole, so only the tags of sections around this one may be outside it. */
function isAroundRows(open: Place, close: Place): boolean {
  if (!open.row || !close.row || open.table !== close.table) return false;
  const [first, last] = [piecesOf(open.row), piecesOf(close.row)];
  const are = (kind: string, pieces: XmlElement[]): boolean =>
    pieces.every((one) => isMarker(one) && one.tag.kind === kind);
  return (
    are('open', first.slice(0, first.indexOf(open.marker))) && are('close', last.slice(last.indexOf(close.marker) + 1))
  );
}

/** Pairs the sections of a story, and answers with its outline and the sections that are around rows. */
export function outlineOf(story: XmlElement, faults: TagFault[]): { outline: Outline; spans: Map<Marker, RowSpan> } {
  const outline: Outline = [];
  const spans = new Map<Marker, RowSpan>();
  const open: { place: Place; section: Section }[] = [];
  const places = placesIn(story, {});
  if (places.length > MAX_TAGS) throw unreadable('too_complex');

  function close(place: Place, name: string): void {
    const depth = open.findLastIndex(({ section }) => nameKey(section.name) === nameKey(name));
    if (depth < 0) return void faults.push(tagFault('section_unopened', place.marker.source));
    const [opened, ...unclosed] = open.splice(depth);
    for (const one of unclosed) faults.push(tagFault('section_unclosed', one.place.marker.source));
    if (!opened) return;
    const { section, place: start } = opened;
    const isInOneText = start.container === place.container;
    // Within a cell, a section is around its row only if the row has no other cell.
    const isAlone =
      start.row !== undefined && elementsOf(start.row).filter((cell) => cell.name === 'w:tc').length === 1;
    if ((!isInOneText || isAlone) && start.row && place.row && isAroundRows(start, place)) {
      section.isAroundRows = true;
      spans.set(start.marker, { close: place.marker, first: start.row, last: place.row });
    } else if (!isInOneText) faults.push(tagFault('section_misplaced', start.marker.source));
  }

  for (const place of places) {
    const { tag } = place.marker;
    const siblings = open.at(-1)?.section.inside ?? outline;
    if (tag.kind === 'close') close(place, tag.name);
    else if (tag.kind !== 'open') siblings.push(tag);
    else {
      const section: Section = { ...tag, kind: 'section', isAroundRows: false, inside: [] };
      siblings.push(section);
      if (open.push({ place, section }) > MAX_NESTING) throw unreadable('too_complex');
    }
  }
  for (const { place } of open) faults.push(tagFault('section_unclosed', place.marker.source));
  return { outline, spans };
}
