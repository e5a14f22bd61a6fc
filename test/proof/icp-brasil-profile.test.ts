import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { der, elementsOf } from '../../src/pki/der.js';
import { AD_RB, flawIn, holderOf, readCertificates } from '../../src/pki/index.js';
import { startIcpAuthority } from '../support/icp-authority.js';
import { CPFS } from '../support/qualified.js';
import { certificateOf, icpBrasilFolder } from '../support/trust.js';

const icp = await startIcpAuthority();
afterAll(icp.close);
const folder = icpBrasilFolder();
const quick = { rsa: undefined };

test.each([
  { type: 'OCTETSTRING' },
  { type: 'PRINTABLESTRING' },
  { type: 'UTF8' },
  { type: 'IA5STRING' },
  { profile: 'serial_number' },
] as const)("a person's CPF is read from %o", (layout) => {
  const certificate = certificateOf(icp.person('JOÃO D’ÁVILA', '01234567890', { ...quick, ...layout }));
  expect(holderOf(certificate)).toEqual({ name: 'JOÃO D’ÁVILA', cpf: '01234567890', isCompany: false });
});

test('a company is told by its CNPJ in either place, or by a seal’s policy alone', () => {
  const issued = [
    icp.company('ACME', '11222333000181', CPFS.ana, quick),
    icp.seal('ACME', '12ABC34501DE35', { ...quick, policy: '1.99' }),
    icp.person('ACME', CPFS.ana, { ...quick, policy: '202.1' }),
    icp.person('ANA', CPFS.ana, { ...quick, policy: '2.201' }),
  ];
  expect(issued.map((each) => holderOf(certificateOf(each)).isCompany)).toEqual([true, true, true, false]);
});

describe.skipIf(!folder)("ICP-Brasil's own files", () => {
  test('the policy has the identifier and hash that signatures declare', () => {
    const [, body, hash] = elementsOf(readFileSync(join(folder, AD_RB.url.split('/').at(-1))));
    expect([...elementsOf(body)][0]).toEqual(der.oid(AD_RB.oid));
    expect(hash).toEqual(der.octets(Buffer.from(AD_RB.sha256, 'hex')));
  });

  test.each([
    ['AC-Certisign-RFB-G5', 'AC-RFB-v4', 'ICP-Brasilv5'],
    ['AC-Certisign-G8', 'ICP-Brasilv12'],
  ])('the chain of %s has no weak algorithm and no unknown restriction', (...names) => {
    expect(flawIn(names.flatMap((name) => readCertificates(readFileSync(join(folder, `${name}.crt`)))))).toBeNull();
  });

  test.each(['AC-RFB-v4', 'AC-Certisign-RFB-G5', 'AC-Certisign-G8'])(
    '%s is no person, and names its revocation list',
    (name) => {
      const [certificate] = readCertificates(readFileSync(join(folder, `${name}.crt`)));
      expect([holderOf(certificate).cpf, certificate.crlUrls[0]]).toEqual([
        null,
        expect.stringMatching(/^http.*\.crl$/),
      ]);
    },
  );
});
