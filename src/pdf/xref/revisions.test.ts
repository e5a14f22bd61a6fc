import { PdfRef } from '@libpdf/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sealed } from '../../../test/corpus/sealing.js';
import { JUDGES, pageTexts } from '../../../test/support/pdf-judges.js';
import { lacks } from '../../../test/support/prerequisites.js';
import {
  type IndexKind,
  onePage,
  pageObject,
  type RevisionPlan,
  revisedPdf,
  treeObject,
  wordThenEdited,
} from '../../../test/support/revised-pdfs.js';
import { edited, showing, streamObject } from '../../../test/support/sample-pdfs.js';
import { stamped } from '../../../test/support/stamping.js';
import { loadPdf } from '../load.js';

const KINDS: IndexKind[] = ['table', 'stream', 'word', 'hybrid', 'repeat'];
const EDITS = ['rewrite', 'replace', 'add', 'remove'] as const;

const step = fc.record({
  kind: fc.constantFrom(...KINDS),
  packed: fc.boolean(),
  edit: fc.constantFrom(...EDITS),
  which: fc.nat(5),
});

/** An editor's saves. It frees what a page stops using, and takes freed numbers before new ones. */
function history(first: Omit<RevisionPlan, 'objects'>, steps): RevisionPlan[] {
  const plans: RevisionPlan[] = [{ ...first, objects: onePage('Start') }];
  const pages = [{ page: 3, content: 4 }];
  const free: number[] = [];
  let next = 6;
  let mayRepeat = first.kind === 'word';
  const take = () => free.pop() ?? next++;
  for (const [at, { kind: wanted, packed, edit, which }] of steps.entries()) {
    const objects: RevisionPlan['objects'] = {};
    const chosen = pages[which % pages.length];
    const drop = (...numbers: number[]) => {
      for (const number of numbers) objects[number] = null;
      free.push(...numbers);
    };
    const text = streamObject(showing(`Revision ${at + 1}`));
    if (edit === 'remove' && pages.length > 1) {
      pages.splice(pages.indexOf(chosen), 1);
      drop(chosen.page, chosen.content);
    } else if (edit === 'add') {
      const added = { page: take(), content: take() };
      pages.splice(which % pages.length, 0, added);
      Object.assign(objects, { [added.page]: pageObject(`@${added.content}`), [added.content]: text });
    } else if (edit === 'replace') {
      const content = take();
      drop(chosen.content);
      chosen.content = content;
      Object.assign(objects, { [chosen.page]: pageObject(`@${content}`), [content]: text });
    } else objects[chosen.content] = text;
    objects[2] = treeObject(pages.map(({ page }) => page));
    // Repeated any later, the stream would bring back objects that were freed meanwhile.
    const kind = wanted === 'repeat' && !mayRepeat ? 'table' : wanted;
    mayRepeat = kind === 'word' || kind === 'hybrid';
    plans.push({ kind, packed, objects });
  }
  return plans;
}

describe.skipIf(lacks(...JUDGES))('a file of several revisions', () => {
  test('is sealed and certified as poppler shows it', async () => {
    const first = fc.record({
      kind: fc.constantFrom<IndexKind>('table', 'stream', 'word', 'word'),
      packed: fc.boolean(),
    });
    const outcomes = new Set<boolean>();
    const property = fc.asyncProperty(first, fc.array(step, { minLength: 1, maxLength: 5 }), async (start, steps) => {
      const file = revisedPdf(history(start, steps));
      const { bytes, rewritten } = await sealed(file);
      outcomes.add(rewritten === null);
      const marks = [{ page: 1, x: 0, y: 0, width: 0.1, height: 0.1, content: { kind: 'check' } } as const];
      const [shown, certified] = await Promise.all([pageTexts(file), pageTexts(await stamped(bytes, { marks }))]);
      expect(shown.join()).toMatch(/Start|Revision/);
      expect(await pageTexts(bytes)).toEqual(shown);
      expect(certified.slice(0, -1)).toEqual(shown);
    });
    await fc.assert(property, { seed: 16, numRuns: 30 });
    expect(outcomes.size).toBe(2);
  });

  test('that Word saved and another tool edited has the edit', async () => {
    expect(await pageTexts((await sealed(wordThenEdited())).bytes)).toEqual(['R$ 2.500']);
  });

  test('has what a repeated stream lists over what an older table does, as every viewer has it', async () => {
    const file = revisedPdf([
      { kind: 'word', objects: onePage('R$ 1.000') },
      { kind: 'table', objects: { 4: streamObject(showing('R$ 2.500')) } },
      { kind: 'repeat', objects: {} },
    ]);
    expect([await pageTexts(file), await pageTexts((await sealed(file)).bytes)]).toEqual([['R$ 1.000'], ['R$ 1.000']]);
  });

  test('has the objects that a table hides in its own stream', async () => {
    const file = revisedPdf([{ kind: 'hybrid', packed: true, objects: onePage('Contrato') }]);
    expect(await pageTexts((await sealed(file)).bytes)).toEqual(['Contrato']);
  });
});

test('a reference to a freed object is nothing, even once another has its number', async () => {
  const word: RevisionPlan = { kind: 'word', objects: { ...onePage('Contrato'), 6: '(old)' } };
  const freed: RevisionPlan = { kind: 'repeat', objects: { 6: null } };
  expect((await loadPdf(revisedPdf([word, freed]))).getObject(PdfRef.of(6))).toBeNull();
  const reused = await loadPdf(revisedPdf([word, freed, { kind: 'stream', objects: { 6: '42' } }]));
  expect([0, 1].map((generation) => reused.getObject(PdfRef.of(6, generation)))).toMatchObject([null, { value: 42 }]);
});

test('a pointer inside a text of the trailer is no pointer', async () => {
  const plans: RevisionPlan[] = [
    { kind: 'word', objects: { ...onePage('Contrato'), 6: '1' } },
    { kind: 'table', objects: { 6: '2' } },
    { kind: 'table', objects: {} },
  ];
  const first = revisedPdf(plans.slice(0, 1)).lastIndexOf('xref\n0 1');
  const file = edited(revisedPdf(plans), /(.*trailer\n<<)/s, `$1 /Note (/Prev ${first})`);
  expect((await loadPdf(file)).getObject(PdfRef.of(6))).toMatchObject({ value: 2 });
});
