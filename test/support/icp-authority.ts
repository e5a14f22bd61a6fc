import { sign, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type Issued, type IssueOptions, issuersOf, startAuthority } from './test-authority.js';

const ORGANIZATION = '/C=BR/O=Test PKI';
const USAGE = [
  'basicConstraints=CA:false',
  'keyUsage=critical,digitalSignature,nonRepudiation,keyEncipherment',
  'extendedKeyUsage=clientAuth,emailProtection',
];

export interface HolderOptions extends IssueOptions {
  /** `serial_number`: the newer profile, with the number in the subject and no `otherName`. */
  profile?: 'other_name' | 'serial_number';
  /** The ASN.1 type of each `otherName`, in OpenSSL's spelling. */
  type?: 'OCTETSTRING' | 'PRINTABLESTRING' | 'UTF8' | 'IA5STRING';
  /** The last arcs of the certificate policy: `1.n` is A1, `3.n` A3, `201.n` a seal. */
  policy?: string;
}

/** Birth date, CPF, NIS and RG, as an e-CPF lays them out. */
const personData = (cpf: string) => `17051990${cpf}${'0'.repeat(11)}${'0'.repeat(15)}`;

/** What the routes take as `certificates`: base64 DER, the holder's first. */
export const certificatesOf = (who: Issued) =>
  [who, ...issuersOf(who)].map(({ certificate }) =>
    new X509Certificate(readFileSync(certificate)).raw.toString('base64'),
  );

/** What a token does with `to_be_signed`. Both are base64. */
export const signAs = (who: Issued, toBeSigned: string) =>
  sign('sha256', Buffer.from(toBeSigned, 'base64'), readFileSync(who.key)).toString('base64');

/** An authority shaped like ICP-Brasil's: a root, two intermediates, e-CPF and e-CNPJ fields, and CRLs on loopback. */
export async function startIcpAuthority(rootName = 'AC Raiz de Teste') {
  const authority = await startAuthority(rootName);
  const published = { publishes: ['crl' as const], subject: ORGANIZATION };
  const upper = authority.intermediate('AC Receita de Teste', published);
  const issuing = authority.intermediate('AC Emissora de Teste', { ...published, issuer: upper });

  function issueTo(name: string, number: string, otherNames: Record<string, string>, options: HolderOptions) {
    const { profile = 'other_name', type = 'OCTETSTRING', policy = '1.99', extensions = USAGE, ...rest } = options;
    const names = Object.entries(otherNames).map(([arc, value]) => `otherName:2.16.76.1.3.${arc};${type}:${value}`);
    return authority.issue(profile === 'other_name' ? `${name}:${number}` : name, {
      issuer: issuing,
      rsa: 2048,
      publishes: ['crl'],
      subject: profile === 'other_name' ? ORGANIZATION : `${ORGANIZATION}/serialNumber=${number}`,
      extensions: [
        ...extensions,
        `certificatePolicies=2.16.76.1.2.${policy}`,
        profile === 'other_name' ? `subjectAltName=${names.join(',')}` : '',
      ],
      ...rest,
    });
  }

  return {
    ...authority,
    upper,
    issuing,
    /** An e-CPF. The CPF is digits alone. */
    person: (name: string, cpf: string, options: HolderOptions = {}) =>
      issueTo(name, cpf, { 1: personData(cpf), 6: '0'.repeat(12) }, options),
    /** As gov.br issues them: the name alone, the CPF among 45 digits, and no policy of ICP-Brasil. */
    citizen: (name: string, cpf: string, options: IssueOptions = {}) =>
      authority.issue(name, {
        issuer: issuing,
        rsa: 2048,
        publishes: ['crl'],
        extensions: [
          'keyUsage=critical,digitalSignature,nonRepudiation',
          'certificatePolicies=2.16.76.3.2.1.1',
          `subjectAltName=otherName:2.16.76.1.3.1;OCTETSTRING:${personData(cpf)}`,
        ],
        ...options,
      }),
    /** An e-CNPJ, which also names the person responsible. */
    company: (name: string, cnpj: string, responsibleCpf: string, options: HolderOptions = {}) =>
      issueTo(name, cnpj, { 4: personData(responsibleCpf), 2: 'RESPONSAVEL DE TESTE', 3: cnpj }, options),
    /** A company's electronic seal, in the newer profile. */
    seal: (name: string, cnpj: string, options: HolderOptions = {}) =>
      issueTo(name, cnpj, { 3: cnpj }, { profile: 'serial_number', policy: '201.99', ...options }),
    /** With RC2-40 and 3DES, as Windows exported them for years. */
    legacyPfx: (who: Issued, password = 'segredo') => authority.pfx(who, { password, flags: ['-legacy'] }),
  };
}
