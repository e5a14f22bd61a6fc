import { sign } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { contentOf, der } from '../../src/pki/der.js';
import { statusInCrl } from '../../src/pki/index.js';
import { startAuthority } from '../support/test-authority.js';
import { certificateOf } from '../support/trust.js';

const authority = await startAuthority();
afterAll(authority.close);
const [root, holder] = [authority.root, authority.issue('Ana')].map(certificateOf);

const ECDSA_WITH_SHA256 = der.sequence(der.oid('1.2.840.10045.4.3.2'));
const [EARLIER, REVOKED_AT] = [new Date('2024-01-01T00:00:00Z'), new Date('2025-03-04T05:06:07Z')];

function revocationIn(...entries: Buffer[]) {
  const body = der.sequence(ECDSA_WITH_SHA256, root.subjectDer, der.time(new Date()), der.sequence(...entries));
  const signature = sign('sha256', body, readFileSync(authority.root.key));
  return statusInCrl(der.sequence(body, ECDSA_WITH_SHA256, der.bits(signature)), holder, root).revokedAt;
}

const entryOf = (serial: Uint8Array, ...rest: Buffer[]) => der.sequence(serial, der.time(EARLIER), ...rest);
const integerOf = (...parts: Uint8Array[]) => der.octets(Buffer.concat(parts)).fill(0x02, 0, 1);

test('a certificate is found at the end of 200,000 entries, and not in those that resemble it', () => {
  const other = entryOf(der.integer(7));
  const digits = contentOf(Buffer.from(holder.serialDer));
  const others = [
    Buffer.alloc(other.length * 200_000, other),
    entryOf(integerOf(digits, Buffer.of(0))),
    entryOf(integerOf(digits.subarray(0, -1), Buffer.of(digits.at(-1) ^ 1))),
    entryOf(integerOf(holder.serialDer)),
    entryOf(der.integer(8), der.sequence(holder.serialDer, der.octets(Buffer.alloc(300)))),
  ];
  expect(revocationIn(...others)).toBeNull();
  expect(revocationIn(...others, der.sequence(holder.serialDer, der.time(REVOKED_AT)))).toEqual(REVOKED_AT);
});

test('an entry without a date does not clear its certificate', () => {
  expect(() => revocationIn(der.sequence(holder.serialDer))).toThrow('names this certificate with no date');
});
