import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assertOnPages, FIELD_TYPES } from '../../../../src/domain/fields/fields';
import { centredOn, clearOf, moved, neighbourOf, resized } from './geometry';

const amount = fc.double({ min: -2, max: 2, noNaN: true });
const spot = fc.record({
  page: fc.constant(1),
  x: amount,
  y: amount,
  aspect: fc.double({ min: 0.05, max: 20, noNaN: true }),
});
const gestures = fc.array(fc.tuple(fc.constantFrom(moved, resized), amount, amount));

test('whatever is done to a field, the server finds it on its page', () => {
  const property = fc.property(spot, fc.constantFrom(...FIELD_TYPES), gestures, (start, type, steps) => {
    let box = centredOn(start, type);
    for (const [gesture, right, down] of steps) {
      assertOnPages([box, clearOf(box, [box])], 1);
      box = gesture(box, right, down);
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a field put where another is goes below it', () => {
  const first = centredOn({ page: 1, x: 0.5, y: 0.5, aspect: 0.7 }, 'signature');
  expect(clearOf(first, [first]).y).toBeGreaterThan(first.y + first.height);
  expect(clearOf(first, [{ ...first, page: 2 }])).toEqual(first);
});

test('stepping goes through the boxes in reading order, and round at the ends', () => {
  const boxes = [2, 1, 1].map((page, at) => ({ page, x: 0, y: 0.5 - at / 10, width: 0.1, height: 0.1 }));
  expect([0, 1, 2].map((index) => neighbourOf(boxes, index, 1))).toEqual([2, 0, 1]);
  expect([0, 1, 2].map((index) => neighbourOf(boxes, index, -1))).toEqual([1, 2, 0]);
});
