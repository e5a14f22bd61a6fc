import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../../test/support/domain.js';
import { layOutCaption } from './layout.js';

const A4 = { width: 595, height: 842 };
const TIME = '10/03/2027 09:00:00 UTC-03:00';
const fontOf = (letterWidth: number) => (text: string) => text.length * letterWidth;

test('a caption stays in its field, and leaves the signature the same room in any font', () => {
  const words = fc.array(fc.constantFrom('Ana', 'WWWWWW', 'de', '李明', 'Albuquerque'), { minLength: 1, maxLength: 9 });
  const fields = fc.record({ width: fc.integer({ min: 1, max: 400 }), height: fc.integer({ min: 1, max: 120 }) });
  const property = fc.property(words, fields, (name, field) => {
    const [narrow, wide] = [0.4, 1].map((each) => layOutCaption([name.join(' '), TIME], field, A4, fontOf(each)));
    expect(wide.signatureHeight).toBe(narrow.signatureHeight);
    expect(wide.signatureHeight).toBeGreaterThanOrEqual(field.height / 2);
    for (const { text, x, baseline, size } of wide.pieces) {
      expect(x).toBeGreaterThan(-0.001);
      expect(x + text.length * size).toBeLessThan(field.width + 0.001);
      expect(baseline).toBeLessThan(field.height);
    }
  });
  fc.assert(property, SEEDED);
});

test.each([
  [220, 60, 52.5],
  [110, 60, 45],
  [220, 25, 25],
])('a field of %d by %d points leaves the signature %d', (width, height, left) => {
  expect(layOutCaption(['Ana Souza', 'Fiadora', TIME], { width, height }, A4, fontOf(0.5)).signatureHeight).toBe(left);
});
