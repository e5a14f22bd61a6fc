import { HELVETICA, showing, streamObject } from './sample-pdfs.js';

/**
 * How a revision lists its objects. `word`: a table, then an empty one whose `/XRefStm` lists them again.
 * `hybrid`: one table, whose own `/XRefStm` has the packed ones. `repeat`: a table that repeats the last `/XRefStm`.
 */
export type IndexKind = 'table' | 'stream' | 'word' | 'hybrid' | 'repeat';

export interface RevisionPlan {
  kind: IndexKind;
  /** By number; null frees one. `@4` refers to object 4 in the generation that it then has. */
  objects: Record<number, string | null>;
  /** Dictionaries go into an object stream, where the kind allows it. */
  packed?: boolean;
}

type Row = [kind: number, place: number, detail: number];

/** Above every number that a plan uses. */
const FIRST_HELPER = 60;
const digits = (value: number, length: number) => String(value).padStart(length, '0');

/** A file of several revisions, spelled out byte by byte. Object 1 is its catalog. */
export function revisedPdf(plans: RevisionPlan[]): Buffer {
  let file = '%PDF-1.7\n';
  let size = FIRST_HELPER;
  let previous = '';
  let lastStream = '';
  const generations = new Map<number, number>();
  const generation = (number: number) => generations.get(number) ?? 0;
  const sorted = (rows: Map<number, Row>) => [...rows].sort(([a], [b]) => a - b);

  function put(number: number, body: string): Row {
    const offset = file.length;
    file += `${number} ${generation(number)} obj\n${body}\nendobj\n`;
    return [1, offset, generation(number)];
  }
  function putStream(listed: Map<number, Row>, entries: string): number {
    const number = size++;
    const rows = sorted(new Map(listed).set(number, [1, file.length, 0]));
    const hex = rows.flatMap(([, row]) => row.map((value) => value.toString(16).padStart(8, '0'))).join('');
    const index = `/W [4 4 4] /Index [${rows.map(([each]) => `${each} 1`).join(' ')}]`;
    const trailer = `/Type /XRef /Size ${size} /Root 1 0 R ${index} ${entries}`;
    return put(number, streamObject(Buffer.from(hex, 'hex'), trailer))[1];
  }
  function end(offset: number) {
    file += `startxref\n${offset}\n%%EOF\n`;
    previous = `/Prev ${offset}`;
  }
  function putTable(rows: Map<number, Row>, entries = '') {
    const offset = file.length;
    const lines = sorted(new Map(rows).set(0, [0, 0, 65_535])).map(
      ([number, [kind, place, detail]]) => `${number} 1\n${digits(place, 10)} ${digits(detail, 5)} ${'fn'[kind]} \n`,
    );
    file += `xref\n${lines.join('')}trailer\n<< /Size ${size} /Root 1 0 R ${previous} ${entries} >>\n`;
    end(offset);
  }

  for (const { kind, objects, packed } of plans) {
    const rows = new Map<number, Row>(previous ? [] : Array.from({ length: size }, (_, at) => [at, [0, 0, 0]]));
    const members: [number, string][] = [];
    for (const [key, text] of Object.entries(objects)) {
      const number = Number(key);
      const body = text?.replace(/@(\d+)/g, (_, target) => `${target} ${generation(Number(target))} R`);
      const packs = packed && kind !== 'table' && kind !== 'repeat' && generation(number) === 0;
      if (!body) rows.set(number, [0, 0, generations.set(number, generation(number) + 1).get(number)]);
      else if (packs && !body.endsWith('endstream')) members.push([number, `${body}\n`]);
      else rows.set(number, put(number, body));
    }
    const hidden = new Map(members.map(([number], index): [number, Row] => [number, [2, size, index]]));
    if (members.length > 0) {
      const bodies = members.map(([, body]) => body);
      const head = members.map(([number], at) => `${number} ${bodies.slice(0, at).join('').length} `).join('');
      const entries = `/Type /ObjStm /N ${members.length} /First ${head.length}`;
      rows.set(size, put(size++, streamObject(head + bodies.join(''), entries)));
    }
    if (kind === 'stream') end(putStream(new Map([...rows, ...hidden]), previous));
    else if (kind === 'table' || kind === 'repeat') putTable(rows, kind === 'repeat' ? lastStream : '');
    else {
      const used = kind === 'word' ? [...rows].filter(([, [use]]) => use > 0) : [];
      lastStream = `/XRefStm ${putStream(new Map([...used, ...hidden]), '')}`;
      if (kind === 'word') putTable(rows);
      putTable(kind === 'word' ? new Map() : rows, lastStream);
    }
  }
  return Buffer.from(file, 'latin1');
}

export const pageObject = (contents: string, entries = '') =>
  `<< /Type /Page /Parent @2 /Contents ${contents} /Resources << /Font << /F1 @5 >> >> ${entries} >>`;

export const treeObject = (pages: number[]) =>
  `<< /Type /Pages /Kids [${pages.map((page) => `@${page}`).join(' ')}] /Count ${pages.length} /MediaBox [0 0 300 300] >>`;

/** One page, numbered as in `handmadePdf`. */
export const onePage = (text: string) => ({
  1: '<< /Type /Catalog /Pages @2 >>',
  2: treeObject([3]),
  3: pageObject('@4'),
  4: streamObject(showing(text)),
  5: HELVETICA,
});

/** Saved by Word with a rent of R$ 1.000, and then changed by a tool that repeats Word's `/XRefStm`. */
export const wordThenEdited = (objects: RevisionPlan['objects'] = { 4: streamObject(showing('R$ 2.500')) }) =>
  revisedPdf([
    { kind: 'word', objects: onePage('R$ 1.000') },
    { kind: 'repeat', objects },
  ]);

/** Its page still names content that an update freed, which only some viewers show. */
export function drawingFreedContent(): Buffer {
  const objects = {
    ...onePage('Aluguel'),
    3: pageObject('[@4 @6]'),
    6: streamObject('BT /F1 9 Tf 9 9 Td (Multa) Tj ET'),
  };
  return revisedPdf([
    { kind: 'table', objects },
    { kind: 'table', objects: { 6: null } },
  ]);
}
