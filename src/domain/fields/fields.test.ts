import fc from 'fast-check';
import { expect, test } from 'vitest';
import { draftWith, refusalOf, SEEDED } from '../../../test/support/domain.js';
import { assertDistinct } from '../envelopes/parties.js';
import { assess } from '../signing/assurance.js';
import { typedInitials } from '../signing/signature.js';
import { bestSlots, defaultGrid } from './default-grid.js';
import { assertOnPages, fillFields } from './fields.js';

const gridOf = (signers, pages) =>
  defaultGrid(signers, bestSlots(signers.length, pages, { ink: new Map(), stamps: [] }));
const signersOf = (count) => draftWith(Array(count).fill({})).signers;

test('the default grid gives each signer a slot of their own on an existing page, or says how many there are', () => {
  const holds = (count, pages) => {
    if (count > pages * 18) {
      expect(() => gridOf(signersOf(count), pages)).toThrow(
        expect.objectContaining({ meta: { available_slots: pages * 18 } }),
      );
      return;
    }
    const fields = gridOf(signersOf(count), pages);
    const overlap = (a, b) => a.page === b.page && Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height;
    expect(refusalOf(() => assertOnPages(fields, pages))).toBeNull();
    expect(fields.map((field) => fields.filter((other) => overlap(field, other)).length)).toEqual(Array(count).fill(1));
  };
  fc.assert(fc.property(fc.integer({ min: 1, max: 100 }), fc.integer({ min: 1, max: 7 }), holds), SEEDED);
});

test('slots go left then right, upwards, and then to the page before, with the pre-signed party last', () => {
  const signers = signersOf(19).with(0, { id: 'first', preSignedBy: 'user' });
  const [left, right, above, ...rest] = gridOf(signers, 3);
  expect([left.page, left.y, above.x]).toEqual([3, right.y, left.x]);
  expect(left.x).toBeLessThan(right.x);
  expect(above.y).toBeLessThan(left.y);
  expect(rest.at(-1)).toMatchObject({ signerId: 'first', page: 2, x: left.x, y: left.y });
});

test.each([
  [{ x: 0.7, width: 0.3 }, null],
  [{ x: 0.71, width: 0.3 }, 'field_out_of_bounds'],
  [{ y: -0.01 }, 'field_out_of_bounds'],
  [{ height: 0 }, 'field_out_of_bounds'],
  [{ page: 4 }, 'field_out_of_bounds'],
])('a field at %j of a 3-page file gets %s', (place, code) => {
  expect(refusalOf(() => assertOnPages([{ page: 1, x: 0, y: 0, width: 0.1, height: 0.1, ...place }], 3))).toBe(code);
});

test('required marks and dates fill themselves, and the rest follow the answers', () => {
  const fields = ['signature', 'date', 'text', 'checkbox'].flatMap((type) => [
    { id: type, type, required: true },
    { id: `optional ${type}`, type, required: false },
  ]);
  const answers = { text: 'Sala 2', checkbox: true };
  expect(fillFields(fields, { ...answers, 'optional signature': true })).toEqual({
    ...answers,
    signature: true,
    date: true,
    'optional signature': true,
  });
  expect(refusalOf(() => fillFields(fields, { ...answers, checkbox: false }))).toBe('required_field_missing');
  expect(refusalOf(() => fillFields(fields, { ...answers, date: '01/01/2001' }))).toBe('invalid_parameter');
});

test('a couple may share an address, and one person may not appear twice', () => {
  const pair = (name) =>
    draftWith([
      { name: 'Ana Souza', email: 'casa@example.com' },
      { name, email: 'CASA@example.com' },
    ]).signers;
  expect(refusalOf(() => assertDistinct(pair('Bruno Souza')))).toBeNull();
  expect(refusalOf(() => assertDistinct(pair('ANA SOUZA')))).toBe('duplicate_signer');
});

test('a differing CPF is a mismatch with or without a code, and only a code that left the server reaches advanced', () => {
  const known = { cpf: '52998224725', birthDate: '1985-04-23' };
  const [mailed, inOutbox] = ['email', 'outbox'].map((channel) => ({ channel, address: 'ana@example.com' }));
  for (const code of [null, mailed, inOutbox]) expect(assess({ ...known, cpf: '12345678909' }, known, code)).toBeNull();
  expect([null, mailed, inOutbox].map((code) => assess(known, known, code).level)).toEqual([
    'simple',
    'advanced',
    'simple',
  ]);
});

test('without a valid code the birth date is not compared, so a link alone does not reveal it', () => {
  const known = { cpf: '52998224725', birthDate: '1985-04-23' };
  const guess = { ...known, birthDate: '1990-01-01' };
  expect(assess(guess, known, null)).toEqual(assess(known, known, null));
  expect(assess(guess, known, { channel: 'email', address: 'ana@example.com' })).toBeNull();
});

test('initials skip the particles of a name', () => expect(typedInitials('Élida dos Santos e Silva').text).toBe('ÉSS'));
