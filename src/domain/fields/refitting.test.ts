import { expect, test } from 'vitest';
import { refit } from './refitting.js';

const on = (page: number, y = page / 10) => ({ page, x: 0.1, y, width: 0.2, height: 0.05 });
const pagesOf = (all, oldPages: number, newPages: number) =>
  Object.values(refit(all, { before: 1, oldPages, newPages })).map((list) => list.map(({ page }) => page));
const everyPage = [1, 2, 3, 4, 5, 6].map((page) => on(page));

test.each([
  [4, [1, 2, 3, 4, 5, 6], [], []],
  [6, [1, 2, 3, 4, 7, 8], [5], []],
  [2, [1, 2, 3, 3, 4], [5], [4]],
  [1, [1, 2, 2, 3], [5], [3, 4]],
])('the second file, of four pages, gives way to one of %i', (pages, kept, moved, lost) => {
  expect(pagesOf(everyPage, 4, pages)).toEqual([kept, moved, lost]);
});

test('a field that is repeated on every page is not doubled on the last', () => {
  expect(
    pagesOf(
      [2, 3, 4].map((page) => on(page, 0.9)),
      3,
      2,
    ),
  ).toEqual([[2, 3], [], [4]]);
});
