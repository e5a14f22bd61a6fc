import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../../test/support/domain.js';
import { bestSlots } from './default-grid.js';
import { assertOnPages } from './fields.js';
import { MARGINS, marginInitials } from './margin-initials.js';

const signers = (count) => Array.from({ length: count }, (_, at) => ({ id: `s${at}`, preSignedBy: null }));
const apart = (a, b, at, size) => a[at] + a[size] <= b[at] + 1e-6 || b[at] + b[size] <= a[at] + 1e-6;
const overlap = (a, b) => !apart(a, b, 'x', 'width') && !apart(a, b, 'y', 'height');

test('on any page, up to 100 initials lie clear of one another, of the default grid and of the page line', () => {
  const side = fc.integer({ min: 20, max: 5000 });
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 100 }),
      side,
      side,
      fc.constantFrom(...MARGINS),
      (count, width, height, margin) => {
        const fields = marginInitials(signers(count), 1, { width, height }, margin);
        expect(fields.map(({ signerId }) => signerId)).toEqual(signers(count).map(({ id }) => id));
        assertOnPages(fields, 1);
        const band = (0.02 * Math.min(width, height)) / height - 1e-6;
        const lines = [0, 1 - band].map((y) => ({ x: 0, y, width: 1, height: band }));
        const all = [...fields, ...bestSlots(18, 1, { ink: new Map(), stamps: [] }), ...lines];
        expect(fields.some((one) => all.some((other) => other !== one && overlap(one, other)))).toBe(false);
      },
    ),
    SEEDED,
  );
});

test('a few go side by side at the foot, at one size whether the page stands or lies', () => {
  const [standing, lying] = [
    marginInitials(signers(5), 1, { width: 595, height: 842 }, 'foot'),
    marginInitials(signers(5), 1, { width: 842, height: 595 }, 'foot'),
  ];
  expect(new Set(standing.map(({ y }) => y)).size).toBe(1);
  expect(standing[0].y).toBeGreaterThanOrEqual(0.95);
  expect(standing.map(({ x }) => x)).toEqual(standing.map(({ x }) => x).sort());
  expect(standing[0].width * 595).toBeCloseTo(lying[0].width * 842, 1);
});
