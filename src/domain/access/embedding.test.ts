import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../../test/support/domain.js';
import { readOrigin, redirectWithin } from './embedding.js';

test.each([
  ['https://app.example.com', 'https://app.example.com'],
  [' HTTPS://App.Example.com:443/ ', 'https://app.example.com'],
  ['app.example.com', 'https://app.example.com'],
  ['app.example.com:8443/contratos?de=*#topo', 'https://app.example.com:8443'],
  ['example.com/entrar?volta=https://outro.example', 'https://example.com'],
  ['https://locação.example', 'https://xn--locao-dra1a.example'],
  ['localhost:4000', 'http://localhost:4000'],
  ['https://localhost:4000', 'https://localhost:4000'],
  ['http://127.0.0.1:4000/', 'http://127.0.0.1:4000'],
])('%s is the origin %s', (typed, origin) => {
  expect(readOrigin(typed)).toEqual({ origin });
});

test.each([
  ['*', 'wildcard'],
  ['https://*.example.com', 'wildcard'],
  ['http://app.example.com', 'not_https'],
  ['http://localhost.example.com', 'not_https'],
  ['', 'unreadable'],
  ['empresa', 'unreadable'],
  ['ana@example.com', 'unreadable'],
  ['ftp://example.com', 'unreadable'],
  ['https://a.example;sandbox', 'unreadable'],
  ['https://a.example,https://b.example', 'unreadable'],
  ['https://a.example/ https://b.example/', 'unreadable'],
])('"%s" is refused as %s', (typed, fault) => {
  expect(readOrigin(typed)).toEqual({ fault });
});

const PIECES = ['https://', 'http://', 'a.example', 'b.example', 'localhost', ':8443', ...'/\\@.;,\'"*#? \t<$'];
const jumble = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(''));

test('an accepted origin is one word of a header or an attribute, and reads as itself', () => {
  fc.assert(
    fc.property(jumble, jumble, (before, after) => {
      const read = readOrigin(`${before}a.example${after}`);
      if ('fault' in read) return;
      expect(read.origin).toMatch(/^https?:\/\/[a-z0-9.-]+(:\d+)?$/);
      expect(readOrigin(read.origin)).toEqual(read);
    }),
    SEEDED,
  );
});

test('a redirect stays on a listed origin, however it starts', () => {
  fc.assert(
    fc.property(jumble, (rest) => {
      const url = redirectWithin(['https://a.example'], `https://a.example${rest}`);
      expect(url ?? 'https://a.example/').toMatch(/^https:\/\/a\.example\//);
    }),
    SEEDED,
  );
  expect(redirectWithin(['https://a.example'], 'https://A.example:443/ok?x=1#y')).toBe('https://a.example/ok?x=1#y');
});
