import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import forge from 'node-forge';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { describeIdentity } from '../../src/pki/index.js';
import { openPkcs12 } from '../../src/pki/open-pkcs12.js';
import { lacks } from '../support/prerequisites.js';
import { samplePdf } from '../support/sample-pdfs.js';
import { type Issued, startAuthority, type TestAuthority } from '../support/test-authority.js';

const NAME = 'AÇÃO COMÉRCIO LTDA:11222333000181';

describe.skipIf(lacks('openssl'))('opening a PKCS #12 file', () => {
  let authority: TestAuthority;
  let company: Issued;
  beforeAll(async () => {
    authority = await startAuthority();
    company = authority.issue(NAME, { rsa: 2048, issuer: authority.intermediate('AC Teste') });
  });
  afterAll(() => authority.close());

  async function open(bytes, password = 'segredo') {
    const result = await openPkcs12({ bytes, password, now: new Date() });
    return 'fault' in result ? result.fault : [describeIdentity(result.identity).subject, result.identity.chain.length];
  }

  test.each([
    ['AES', 'segredo', []],
    ['RC2-40 and 3DES', 'segredo', ['-legacy']],
    ['3DES alone', 'segredo', ['-legacy', '-descert']],
    ['AES and an empty password', '', []],
    ['RC2-40 and an empty password', '', ['-legacy']],
    ['AES and accents in the password', 'coração', []],
    ['RC2-40 and accents in the password', 'coração', ['-legacy']],
    ['no encryption', '', ['-keypbe', 'NONE', '-certpbe', 'NONE', '-nomac']],
  ])('reads one with %s', async (_, password, flags) => {
    expect(await open(authority.pfx(company, { password, flags }), password)).toEqual([NAME, 3]);
  });

  test('takes a password with decomposed accents, or pasted with spaces around it', async () => {
    const file = authority.pfx(company, { password: 'coração' });
    expect(await open(file, 'coração'.normalize('NFD'))).toEqual([NAME, 3]);
    expect(await open(file, ' coração\n')).toEqual([NAME, 3]);
  });

  test('reads an ECDSA key', async () => {
    expect(await open(authority.pfx(authority.issue('Curva')))).toEqual(['Curva', 2]);
  });

  test.each([[[]], [['-legacy']]])('names a wrong password, with options %j', async (flags) => {
    for (const wrong of ['', 'Segredo', 'outro']) {
      expect(await open(authority.pfx(company, { flags }), wrong)).toBe('wrong_password');
    }
  });

  test.each([
    ['expired', { fromDays: -400, toDays: -1 }],
    ['not_yet_valid', { fromDays: 3 }],
    ['cannot_sign', { extensions: ['keyUsage=critical,keyEncipherment'] }],
    ['cannot_sign', { rsa: 1024 }],
  ])('refuses as %s a certificate with %j', async (fault, options) => {
    expect(await open(authority.pfx(authority.issue('Acme', options)))).toBe(fault);
  });

  test('refuses a file without its key, or with the key of another', async () => {
    expect(await open(authority.pfx(company, { flags: ['-nokeys'] }))).toBe('no_key');
    const key = forge.pki.privateKeyFromPem(readFileSync(authority.issue('Outra', { rsa: 1024 }).key, 'utf8'));
    const mixed = forge.pkcs12.toPkcs12Asn1(key, readFileSync(company.certificate, 'utf8'), 'segredo');
    expect(await open(Buffer.from(forge.asn1.toDer(mixed).getBytes(), 'latin1'))).toBe('key_mismatch');
  });

  test('refuses at once a file whose password would take minutes to try', async () => {
    const file = authority.pfx(company, { flags: ['-iter', '65536'] });
    const slow = Buffer.from(file.toString('hex').replaceAll('0203010000', '02037fffff'), 'hex');
    expect(await open(slow)).toBe('unreadable');
  });

  test('refuses other files and cut ones as unreadable', async () => {
    for (const other of [Buffer.of(), await samplePdf(), readFileSync(company.certificate)]) {
      expect(await open(other)).toBe('unreadable');
    }
    const whole = authority.pfx(company);
    await fc.assert(
      fc.asyncProperty(fc.nat(whole.length - 1), async (end) => (await open(whole.subarray(0, end))) === 'unreadable'),
      { seed: 1, numRuns: 30 },
    );
  });
});
