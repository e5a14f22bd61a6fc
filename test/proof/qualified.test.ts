import { execFileSync } from 'node:child_process';
import { PDF } from '@libpdf/core';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../src/domain/time.js';
import { takesTimestamps } from '../../src/features/certificates/index.js';
import { checkTimestamps } from '../../src/features/operations/doctor/check-services.js';
import { dict, pack, stream, toObject } from '../../src/pdf/document/objects.js';
import { listOf } from '../../src/pdf/document/values.js';
import { createAuthority, issueIdentity, readCertificates } from '../../src/pki/index.js';
import { openPkcs12 } from '../../src/pki/open-pkcs12.js';
import { ANA, BRUNO, IDENTITY } from '../support/envelope-api.js';
import { call, succeeded } from '../support/http.js';
import { startIcpAuthority } from '../support/icp-authority.js';
import { base64File } from '../support/integration-api.js';
import { useSmtp } from '../support/mail.js';
import {
  attachmentsOf,
  inkBox,
  JUDGES,
  objections,
  pageTexts,
  pdfsig,
  pyhanko,
  renderPages,
} from '../support/pdf-judges.js';
import { lacks } from '../support/prerequisites.js';
import { chancela } from '../support/processes.js';
import {
  CPFS,
  elsewhereAt,
  holderAt,
  QUALIFIED_ON,
  qualified,
  useTrustedAuthority,
  withOwnCertificate,
} from '../support/qualified.js';
import { A4, samplePdf } from '../support/sample-pdfs.js';
import { startServer, type TestServer, useServer } from '../support/server.js';
import { signedLikeGovBr } from '../support/signed-outside.js';
import { signAll, signerAt } from '../support/signer.js';
import { someone, strokePng } from '../support/signing-cases.js';
import { pinAsGovBr, pinAsIcpBrasil, trustRootOf } from '../support/trust.js';
import {
  completed,
  filesOf,
  levelOf,
  noticesOf,
  ownAuthority,
  pemOf,
  upload,
  useScratchFolder,
  verified,
} from './certified.js';
import { departuresFromNorm } from './icp-norm.js';
import { signedBy } from './tampering.js';

const saved = useScratchFolder();
const smtp = await useSmtp();
const server = await useServer({ settings: { SMTP_URL: smtp.url, ALLOWED_NETWORKS: '127.0.0.1/32' } });
const acme = await server.workspace({ ...QUALIFIED_ON, applications: [{ name: 'ERP' }] });
const icp = await useTrustedAuthority(server);
const ana = icp.person('ANA SOUZA', CPFS.ana);
const bruno = icp.person('BRUNO LIMA', CPFS.bruno, { profile: 'serial_number', policy: '3.99' });

const theirAuthority = await createAuthority(new Date());
const counterparty = await issueIdentity(theirAuthority, 'Contraparte', new Date());
const trusted = [await ownAuthority(server), pemOf(icp.root), Buffer.from(theirAuthority.chain[0])];
const original = await samplePdf({ pages: 2 });
const signedFirst = await signedBy(counterparty, original, {
  rectangle: [50, 700, 200, 740],
  // As some tools write their validation data: each list is an object of its own.
  edit(revision) {
    const certificate = revision.add(stream({}, pack(readCertificates(trusted[2])[0].der)));
    revision.editCatalog().set('DSS', revision.add(dict({ Certs: revision.add(toObject([certificate])) })));
  },
});

const signersOf = async (file) => (await pdfsig(file)).map(({ signer }) => signer);
const field = (signer_index, x, y, more = {}) => ({
  signer_index,
  type: 'signature',
  page: 1,
  x,
  y,
  width: 0.3,
  height: 0.08,
  ...more,
});

/** Two sign with their certificates at the same moment, and a third with a code. */
async function signedByThree(file) {
  const carla = someone('Carla Dias', { ...IDENTITY, assurance_level: 'advanced' });
  const envelope = await acme.api.send({
    file,
    signers: [qualified(ANA, CPFS.ana), qualified(BRUNO, CPFS.bruno), carla],
  });
  const [first, second, third] = envelope.signers.map(({ signing_url }) => signing_url);
  const drawn = { kind: 'drawn', image_base64: (await strokePng()).toString('base64') };
  succeeded(await signerAt(third).post('/code'));
  const { code } = await smtp.waitFor(carla.email, /^Seu código/);
  await Promise.all([
    holderAt(first, ana).signWithCertificate({ signature: drawn }),
    holderAt(second, bruno).signWithCertificate(),
    signerAt(third)
      .sign({ ...IDENTITY, code })
      .then(succeeded),
  ]);
  await server.settle();
  return { envelope, ...(await filesOf(acme, envelope)) };
}

/** Each signature's CMS, oldest first, as `openssl cms` prints it, without the certificates. */
function signerInfosIn(file: Buffer) {
  return [...file.toString('latin1').matchAll(/\/Contents <(3082[0-9a-f]+)>/g)].map(([, hex]) => {
    const input = Buffer.from(hex, 'hex');
    return String(execFileSync('openssl', ['cms', '-cmsout', '-print', '-inform', 'der'], { input })).split(
      'signerInfos:',
    )[1];
  });
}
const attributesIn = (signerInfo) => [...signerInfo.matchAll(/object: (\S+)/g)].map(([, name]) => name).sort();
const PLAIN_ATTRIBUTES = ['contentType', 'id-smime-aa-signingCertificateV2', 'messageDigest'];

function expectPolicy(signerInfo) {
  expect(attributesIn(signerInfo)).toEqual([...PLAIN_ATTRIBUTES, 'id-smime-aa-ets-sigPolicyId'].sort());
  const policy = signerInfo.split('sigPolicyId')[1].split(/object:|signatureAlgorithm:/)[0];
  const values = [...policy.matchAll(/prim: +(.*)/g)].map(([, value]) => value.replace(/\s+/g, ' ').trim());
  expect(values).toEqual([
    'OBJECT :2.16.76.1.7.1.11.1.3',
    'OBJECT :sha256',
    'OCTET STRING [HEX DUMP]:23E4BE4B9B362172E4EBB0E72B86A133ECE5AAD843D8651C6E38A0BA3F08FC60',
    'OBJECT :id-smime-spq-ets-sqt-uri',
    'IA5STRING :http://politicas.icpbrasil.gov.br/PA_PAdES_AD_RB_v1_3.der',
  ]);
  expect(signerInfo).toMatch(/signatureAlgorithm:\s+algorithm: sha256WithRSAEncryption/);
}

describe.skipIf(lacks(...JUDGES, 'openssl'))('qualified signatures', async () => {
  const fresh = await signedByThree(original);

  test.each([
    ['an unsigned upload', original, []],
    ['an upload that was already signed', signedFirst, ['Contraparte']],
  ])('two at once and an advanced signer leave every signature valid, in %s', async (_, upload, earlier) => {
    const { envelope, file, sheet } = upload === original ? fresh : await signedByThree(upload);
    expect(await objections(file, trusted)).toEqual([]);
    // A self-issued certificate has no revocation data to give.
    expect(departuresFromNorm(file)).toEqual([...earlier, 'Acme', 'Acme'].map((name) => `${name}: A.20 CRL or OCSP`));
    const names = await signersOf(file);
    expect(names.toSorted()).toEqual([...earlier, `ANA SOUZA:${CPFS.ana}`, 'BRUNO LIMA', 'Acme', 'Acme'].sort());
    expect((await pyhanko(file, trusted)).signatures).toHaveLength(names.length);
    const trust = trusted.flatMap((pem, index) => ['--trust', saved(`${index}.pem`, pem)]);
    const ran = await chancela(['verify', saved('file.pdf', file), '--sheet', saved('sheet.pdf', sheet), ...trust]);
    expect(ran.code, ran.stdout + ran.stderr).toBe(0);
    expect(file.subarray(0, upload.length).equals(upload)).toBe(true);
    const levels = (await acme.api.read(envelope.id)).signers.map((signer) => signer.achieved_assurance_level);
    expect(levels).toEqual(['qualified', 'qualified', 'advanced']);
  });

  test('each has the policy and the required attributes, and none that is forbidden', () => {
    const [first, second, ...company] = signerInfosIn(fresh.file);
    for (const signerInfo of [first, second]) expectPolicy(signerInfo);
    expect(company.map(attributesIn)).toEqual([PLAIN_ATTRIBUTES, PLAIN_ATTRIBUTES]);
    const text = fresh.file.toString('latin1');
    expect(text.match(/\/TransformMethod \/DocMDP/g)).toHaveLength(1);
    expect(text.replaceAll('/VRI /Cert ', '')).not.toMatch(/\/Perms|\/Cert |\/Prop_AuthType/);
  });

  test('the file holds all that proves, without a network, that a certificate was not revoked', async () => {
    const pdf = await PDF.load(fresh.file);
    const resolve = (ref) => pdf.getObject(ref);
    const stored = (key, kind) => {
      const streams = listOf(pdf.getCatalog().getDict('DSS', resolve).getArray(key, resolve), resolve);
      const asPem = (stream) => execFileSync('openssl', [kind, '-inform', 'der'], { input: stream.getDecodedData() });
      return saved(`${key}.pem`, Buffer.concat(streams.map(asPem)));
    };
    const proof = [
      '-CAfile',
      icp.root.certificate,
      '-untrusted',
      stored('Certs', 'x509'),
      '-CRLfile',
      stored('CRLs', 'crl'),
    ];
    const printed = execFileSync('openssl', ['verify', '-crl_check_all', ...proof, ana.certificate, bruno.certificate]);
    expect(String(printed).match(/: OK/g)).toHaveLength(2);
  });

  test('the sheet and the public page name the certificate without its CPF, and not as ICP-Brasil', async () => {
    const serial = readCertificates(pemOf(ana))[0].summary.serialNumber;
    const sheet = (await pageTexts(fresh.sheet)).join(' ');
    const record = succeeded(await call('GET', `${server.url}/api/verify/${fresh.envelope.verification_code}`));
    expect(sheet).toContain(`Titular ANA SOUZA Emissor AC Emissora de Teste Número de série ${serial}`);
    expect(sheet).toContain('Não é a raiz oficial brasileira');
    expect(sheet).not.toContain('art. 10, § 1º');
    expect(record.signers.map(({ certificate }) => certificate?.holder)).toEqual([
      'ANA SOUZA',
      'BRUNO LIMA',
      undefined,
    ]);
    expect(record.signers[0].certificate).toMatchObject({
      issuer: 'AC Emissora de Teste',
      serial_number: serial,
      icp_brasil: false,
    });
    const evidence = (await attachmentsOf(fresh.sheet)).get('evidence.json');
    expect([sheet, JSON.stringify(record), evidence].join()).not.toMatch(new RegExp(`${CPFS.ana}|${CPFS.bruno}`));
  });

  test('under a pinned root they are called ICP-Brasil, and a document without fields takes them too', async () => {
    pinAsIcpBrasil(server, icp.root);
    const person = someone('Ana Souza', { document_number: CPFS.ana, required_assurance_level: 'qualified' });
    const files = [base64File(signedFirst, 'assinado.pdf'), base64File(original)];
    const { id } = await acme.partner.send({ files, signers: [person] });
    const invitation = await smtp.waitFor(person.email, /./);
    expect(invitation.text).toContain('certificado digital');
    await holderAt(invitation.link, ana).signWithCertificate({ signature: null });
    await server.settle();
    const download = async (kind) => (await call('GET', succeeded(await acme.partner.artifactUrl(id, kind)).url)).bytes;
    const [file, sheet] = [await download('certified'), await download('verification_sheet')];
    expect(await objections(file, trusted)).toEqual([]);
    expect(await signersOf(file)).toEqual([`ANA SOUZA:${CPFS.ana}`, 'Acme']);
    expect((await attachmentsOf(file)).get('assinado.pdf').equals(signedFirst)).toBe(true);
    const text = (await pageTexts(sheet)).join(' ');
    for (const words of ['ICP-Brasil. Sua assinatura PAdES', 'art. 10, § 1º', 'Cada arquivo assinado está anexado']) {
      expect(text).toContain(words);
    }
  });

  test("a signer's further fields are filled at certification, and one left out stays blank", async () => {
    const fields = [field(0, 0.1, 0.3, { required: false }), field(0, 0.1, 0.5), field(0, 0.6, 0.7)];
    const envelope = await acme.api.send({ signers: [qualified(ANA, CPFS.ana)], fields });
    await holderAt(envelope.signers[0].signing_url, ana).signWithCertificate();
    await server.settle();
    const { file } = await filesOf(acme, envelope);
    expect([await objections(file, trusted), await signersOf(file)]).toEqual([
      [],
      [`ANA SOUZA:${CPFS.ana}`, 'Acme', 'Acme'],
    ]);
    const isPen = (red, green, blue) => blue > red + 40 && green < 100;
    const { left, top, right, bottom } = inkBox((await renderPages(file))[0], isPen);
    const fractions = [left / A4[0], top / A4[1], right / A4[0], bottom / A4[1]];
    expect(fractions).toEqual([0.1, 0.5, 0.9, 0.78].map((edge) => expect.closeTo(edge, 1)));
  });

  test("the company's signature follows the policy only with a certificate of that kind under a trusted root", async () => {
    const policiesWith = async (certificate) => {
      const workspace = await server.workspace();
      await upload(server, workspace, icp.pfx(certificate));
      const { file, sheet } = await filesOf(workspace, await completed(server, workspace));
      expect(await objections(file, trusted)).toEqual([]);
      return [file, sheet].flatMap(signerInfosIn);
    };
    const following = await policiesWith(icp.company('ACME LTDA', '11222333000181', CPFS.ana));
    expect(following).toHaveLength(2);
    following.forEach(expectPolicy);
    expect((await policiesWith(icp.issue('Acme'))).map(attributesIn)).toEqual([PLAIN_ATTRIBUTES, PLAIN_ATTRIBUTES]);
  });

  const companyCertificate = icp.pfx(icp.company('ACME LTDA', '11222333000181', CPFS.ana));
  async function signedAt(where: TestServer, parts = {}) {
    const workspace = await where.workspace(QUALIFIED_ON);
    await upload(where, workspace, companyCertificate);
    const envelope = await workspace.api.send({ signers: [qualified(ANA, CPFS.ana), BRUNO], ...parts });
    await holderAt(envelope.signers[0].signing_url, ana).signWithCertificate();
    await signAll(envelope);
    await where.settle();
    const read = async () => ({ level: await levelOf(workspace, envelope), ...(await filesOf(workspace, envelope)) });
    return { workspace, read };
  }

  test("with no time-stamp authority, every signature meets ICP-Brasil's tables, the upload's too", async () => {
    const theirs = icp.issue('Outra', { issuer: icp.issuing, publishes: ['ocsp'] });
    const { identity } = await openPkcs12({ bytes: icp.pfx(theirs), password: 'segredo', now: new Date() });
    const { file, level } = await (await signedAt(server, { file: await signedBy(identity, original) })).read();
    expect([level, departuresFromNorm(file), await objections(file, trusted)]).toEqual(['B-B', [], []]);
    expect(await signersOf(file)).toHaveLength(4);
  });

  describe('with a time-stamp authority', async () => {
    const stamped = await startServer({ settings: { ...icp.settings, LOG_LEVEL: 'silent' } });
    afterAll(stamped.close);
    await trustRootOf(stamped, icp);
    const doctorSays = async () =>
      (await checkTimestamps(stamped.context)).map((each) => Object.values(each).join(' '));

    test("one from outside ICP-Brasil stays out of the policy's signatures, and all say so", async () => {
      const { workspace, read } = await signedAt(stamped);
      const { file, sheet, level } = await read();
      expect([level, departuresFromNorm(file), await noticesOf(stamped, workspace)]).toEqual(['B-B', [], []]);
      [file, sheet].flatMap(signerInfosIn).forEach(expectPolicy);
      expect((await pageTexts(sheet)).join(' ')).toContain('são os do servidor do próprio remetente');
      expect(await takesTimestamps(stamped.context, workspace.workspace_id)).toBe(false);
      expect(await doctorSays()).toEqual([
        expect.stringMatching(/^ok .*It is not an ICP-Brasil stamp/),
        expect.stringMatching(/^warning “Acme” .* no time stamp/),
      ]);
    });

    test("ICP-Brasil's stamps and the long-term data leave them valid, and meet the tables", async () => {
      pinAsIcpBrasil(stamped, icp.root);
      const { file, sheet, level } = await (await signedAt(stamped)).read();
      expect([level, (await pyhanko(file, trusted)).valid]).toEqual(['B-LTA', true]);
      expect([file, sheet].flatMap(departuresFromNorm)).toEqual([]);
      // pdfsig cannot judge the document time stamp.
      expect((await pdfsig(file)).map(({ valid }) => valid)).toEqual([true, true, true, false]);
      expect((await verified(stamped.context.pdf, file, trusted, { sheet })).outcome).toBe('valid');
      expect(await doctorSays()).toEqual([expect.stringMatching(/^ok .*It is an ICP-Brasil stamp/)]);
    });

    test('and so does a raising', async () => {
      pinAsIcpBrasil(stamped, icp.root);
      const later = async () => {
        stamped.clock.advance(10 * MINUTE);
        await stamped.settle();
      };
      icp.faults.set('tsa', 503);
      onTestFinished(() => icp.faults.clear());
      const { read } = await signedAt(stamped);
      await later();
      const first = await read();
      expect([first.level, departuresFromNorm(first.file)]).toEqual(['B-B', []]);
      icp.faults.clear();
      await later();
      const { file, sheet, level } = await read();
      expect([level, departuresFromNorm(file), (await pyhanko(file, trusted)).valid]).toEqual(['B-LTA', [], true]);
      expect((await verified(stamped.context.pdf, file, trusted, { sheet })).outcome).toBe('valid');
    });
  });
});

test.skipIf(lacks(...JUDGES, 'openssl'))(
  'two gov.br signers and a simple one leave every signature intact, and nothing says qualified',
  async () => {
    const gov = await startIcpAuthority('AC Raiz do Governo de Teste');
    onTestFinished(gov.close);
    pinAsGovBr(server, gov);
    const envelope = await acme.api.send({
      file: original,
      signers: [withOwnCertificate(ANA, CPFS.ana), withOwnCertificate(BRUNO, CPFS.bruno), someone('Carla Dias')],
      fields: [field(0, 0.1, 0.5), field(1, 0.6, 0.5), field(2, 0.1, 0.8)],
    });
    const [first, second, third] = envelope.signers.map(({ signing_url }) => elsewhereAt(signing_url));
    // Ana puts her stamp on her own place, and Bruno puts his on the next page.
    const onHerPlace = await signedLikeGovBr(await first.take(), gov.citizen('ANA SOUZA', CPFS.ana), {
      rectangle: [65, 365, 230, 410],
    });
    succeeded(await first.bring(onHerPlace));
    succeeded(await third.sign());
    succeeded(
      await second.bring(
        await signedLikeGovBr(await second.take(), gov.citizen('BRUNO LIMA', CPFS.bruno), { page: 2 }),
      ),
    );
    await server.settle();

    const { file, sheet } = await filesOf(acme, envelope);
    expect(file.subarray(0, onHerPlace.length).equals(onHerPlace)).toBe(true);
    expect((await pdfsig(file)).map(({ valid, signer }) => valid && signer).sort()).toEqual([
      'ANA SOUZA',
      ...Array(4).fill('Acme'),
      'BRUNO LIMA',
    ]);
    expect(departuresFromNorm(file).filter((each) => /A\.(19|2\d)/.test(each))).toEqual(
      Array(4).fill('Acme: A.20 CRL or OCSP'),
    );
    const roots = [trusted[0], pemOf(gov.root)];
    const trust = roots.flatMap((pem, index) => ['--trust', saved(`${index}.pem`, pem)]);
    const ran = await chancela(['verify', saved('file.pdf', file), '--sheet', saved('sheet.pdf', sheet), ...trust]);
    expect(ran.code, ran.stdout + ran.stderr).toBe(0);
    // Anyone has a gov.br account, and may stamp the finished file beside its words, but not over them.
    const stampedAt = async (rectangle) => {
      const stamped = await signedLikeGovBr(file, gov.citizen('BRUNO LIMA', CPFS.bruno), { rectangle });
      return (await verified(server.context.pdf, stamped, roots, { sheet })).outcome;
    };
    expect([await stampedAt([260, 560, 425, 605]), await stampedAt([45, 750, 210, 795])]).toEqual([
      'valid',
      'unproven later_changes',
    ]);
    // pyHanko lets no new visible signature follow a DocMDP, and gov.br writes both.
    const { signatures } = await pyhanko(file, [...roots, pemOf(gov.upper), pemOf(gov.issuing)]);
    expect(signatures.map((summary) => summary.match(/^INTACT:TRUSTED|ILLEGAL/g).join(' '))).toEqual([
      'INTACT:TRUSTED ILLEGAL',
      ...Array(5).fill('INTACT:TRUSTED'),
    ]);
    const [page] = await pageTexts(file);
    expect(['Ana Souza', 'Bruno Lima', 'Carla Dias'].map((name) => page.includes(name))).toEqual([false, true, true]);

    const shown = await acme.api.read(envelope.id);
    expect(shown.signers.map((signer) => signer.achieved_assurance_level)).toEqual(['advanced', 'advanced', 'simple']);
    const sheetText = (await pageTexts(sheet)).join(' ');
    const evidence = String((await attachmentsOf(sheet)).get('evidence.json'));
    const lookUp = String((await call('GET', `${server.url}/api/verify/${shown.verification_code}`)).bytes);
    expect(sheetText).toContain('gov.br, assinatura avançada');
    for (const json of [evidence, lookUp]) expect(json).toMatch(/"gov_br": ?true/);
    expect([sheetText, evidence, lookUp, JSON.stringify(shown), ran.stdout].join()).not.toMatch(/qualifi/i);
  },
);
