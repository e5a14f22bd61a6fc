import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { PDF } from '@libpdf/core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ZipFile } from 'yazl';
import { readSettings } from '../../src/config.js';
import { DAY } from '../../src/domain/time.js';
import {
  addTrust,
  downloadBundle,
  ICP_BRASIL_ROOTS,
  readAuthorities,
  readTrustStore,
  removeTrust,
  trustedChainOf,
} from '../../src/features/certificates/index.js';
import { checkTrust } from '../../src/features/operations/doctor/check-trust.js';
import { createAuthority, readCertificates } from '../../src/pki/index.js';
import { createOutbound } from '../../src/platform/outbound/index.js';
import { filesOf, ownAuthority, pemOf, useScratchFolder, verified } from '../proof/certified.js';
import { edited, LATER_EDITS } from '../proof/tampering.js';
import { ANA_CPF, BRUNO_CPF, qualified, signWithToken, useCertificateScene } from '../support/certificate-scene.js';
import { succeeded } from '../support/http.js';
import { newInstallation } from '../support/installation.js';
import { lacks } from '../support/prerequisites.js';
import { chancela } from '../support/processes.js';
import { samplePdf } from '../support/sample-pdfs.js';
import { startServer } from '../support/server.js';
import { signerAt } from '../support/signer.js';
import { someone } from '../support/signing-cases.js';
import { type IssueOptions, startAuthority, type TestAuthority } from '../support/test-authority.js';
import { certificateOf, icpBrasilFolder, pinAsIcpBrasil } from '../support/trust.js';

const saved = useScratchFolder();
const folder = icpBrasilFolder();
const namesOf = (certificates) => certificates.map(({ name }) => name).sort();

function zipOf(entries: Record<string, Buffer>) {
  const zip = new ZipFile();
  for (const [name, bytes] of Object.entries(entries)) zip.addBuffer(bytes, name);
  zip.end();
  return buffer(zip.outputStream);
}

/** Serves each file on loopback until the test ends. */
async function publish(files: Record<string, Buffer>) {
  const site = createServer(({ url }, response) => response.writeHead(files[url] ? 200 : 404).end(files[url]));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void site.close());
  return `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
}

async function emptyServer(settings = {}) {
  const server = await startServer({ settings, role: 'web' });
  onTestFinished(server.close);
  return server;
}

describe.skipIf(!folder)("ICP-Brasil's real authorities", () => {
  const real = (name: string) => readFileSync(join(folder, `${name}.crt`));
  const ALL = ['AC-Certisign-RFB-G5', 'AC-RFB-v4', 'AC-Certisign-G8', 'ICP-Brasilv5', 'ICP-Brasilv12'];

  test('the pins are the roots, which are the anchors in the policy', () => {
    const roots = ['ICP-Brasilv5', 'ICP-Brasilv12'].flatMap((name) => readCertificates(real(name)));
    expect(roots.map(({ summary }) => summary.sha256)).toEqual(ICP_BRASIL_ROOTS);
    const policy = readFileSync(join(folder, 'PA_PAdES_AD_RB_v1_3.der'));
    expect(roots.map(({ der }) => policy.includes(der))).toEqual([true, true]);
  });

  test('trust update keeps what chains to a pinned root, and nothing else', async () => {
    const { env, context } = await emptyServer();
    const [{ der }] = readCertificates(real('AC-RFB-v4'));
    const forged = Buffer.from(der).fill(der.at(-1) ^ 1, der.length - 1);
    // Root v7 has a key of an algorithm that OpenSSL does not know.
    const [{ der: root }] = readCertificates(real('ICP-Brasilv5'));
    const unknownKey = Buffer.from(root.toString('hex').replace('2a864886f70d010101', '2a864886f70d01017f'), 'hex');
    const site = await publish({
      '/ACcompactado.zip': await zipOf({
        ...Object.fromEntries(ALL.map((name) => [`${name}.crt`, real(name)])),
        'other-root.crt': Buffer.from((await createAuthority(new Date())).chain[0]),
        'forged.crt': forged,
        'unknown-key.crt': unknownKey,
        'leia-me.txt': Buffer.from('Certificados'),
      }),
    });
    const first = await chancela(['trust', 'update', '--url', `${site}/ACcompactado.zip`], {
      ...env,
      CHANCELA_ALLOWED_NETWORKS: '127.0.0.1/32',
    });
    expect([first.code, first.stderr]).toEqual([0, '']);
    expect(first.stdout).toMatch(/Skipped leia-me.txt.*\n5 added, 0 already there, 3 left out/);
    const again = await addTrust(context, readCertificates(real('AC-RFB-v4')));
    expect([again.added.length, again.alreadyThere.length]).toEqual([0, 1]);

    const listed = (await chancela(['trust', 'list'], env)).stdout.trimEnd().split('\n');
    expect(listed.map((line) => line.replace(/^\w{64} {2}ICP-Brasil {2}\w+ +/, ''))).toEqual([
      '2037-10-22  Autoridade Certificadora Raiz Brasileira v12',
      '2037-10-22    AC Certisign G8',
      '2029-03-02  Autoridade Certificadora Raiz Brasileira v5',
      '2029-03-02    AC Secretaria da Receita Federal do Brasil v4',
      '2029-02-20      AC Certisign RFB G5',
    ]);
    await expect(removeTrust(context, ICP_BRASIL_ROOTS[0])).rejects.toThrow('is pinned');
  });

  test('a pinned root counts wherever it comes from, and its intermediates not without it', () => {
    const [issuing, upper, , root] = ALL.flatMap((name) => readCertificates(real(name)));
    const empty = { roots: [], intermediates: [] };
    expect(trustedChainOf(empty, issuing, [root, upper])).toEqual({
      chain: [issuing, upper, root],
      icpBrasil: true,
      govBr: false,
    });
    expect(trustedChainOf({ roots: [], intermediates: [upper] }, issuing)).toBeNull();
  });
});

test('a download that fails, or is no bundle, says why', async () => {
  const { context } = await emptyServer({ ALLOWED_NETWORKS: '127.0.0.1/32' });
  const whole = await zipOf({ 'a.crt': Buffer.from((await createAuthority(new Date())).chain[0]) });
  const site = await publish({
    '/page': Buffer.from('<html>Em manutenção</html>'),
    '/cut': whole.subarray(0, -30),
    '/bomb': await zipOf({ 'a.crt': Buffer.alloc(9 * 1024 * 1024) }),
  });
  for (const [path, cause] of [
    ['/gone', 'HTTP status 404'],
    ['/page', 'holds no certificate'],
    ['/cut', 'is not a whole ZIP file'],
    ['/bomb', 'holds more than'],
  ]) {
    await expect(downloadBundle(context, site + path)).rejects.toThrow(cause);
  }
  await expect(downloadBundle((await emptyServer()).context, `${site}/page`)).rejects.toThrow('not a public address');
});

describe.skipIf(lacks('openssl'))('a host that leaves its issuers out of the TLS handshake', () => {
  let web: TestAuthority;
  beforeAll(async () => {
    web = await startAuthority('Web Root');
  });
  afterAll(() => web.close());
  const publishes: IssueOptions['publishes'] = ['issuer'];

  /** Downloads from such a host, trusting only the root of `web`. Answers the names in the bundle, or the refusal. */
  async function downloadFrom(authority: TestAuthority, options: IssueOptions, name = 'IP:127.0.0.1') {
    const host = authority.issue('Host', { publishes, extensions: [`subjectAltName=${name}`], ...options });
    const bundle = await zipOf({ 'a.crt': pemOf(web.root) });
    const identity = { cert: pemOf(host), key: readFileSync(host.key) };
    const site = createSecureServer(identity, (_, response) => response.end(bundle));
    await once(site.listen(0, '127.0.0.1'), 'listening');
    const { allowedNetworks } = readSettings({ CHANCELA_ALLOWED_NETWORKS: '127.0.0.1/32' });
    const outbound = createOutbound(allowedNetworks, String(pemOf(web.root)));
    onTestFinished(() => outbound.close().then(() => void site.close()));
    const url = `https://127.0.0.1:${(site.address() as AddressInfo).port}/ACcompactado.zip`;
    const outcome = await downloadBundle({ outbound }, url).then(
      ({ certificates }) => namesOf(certificates).join(),
      ({ message }) => message,
    );
    // What was fetched for the bundle counts for no other call.
    const other = outbound.send({ url, method: 'GET', timeoutMs: 30_000, maxBytes: 1 });
    await expect(other).rejects.toThrow(/UNABLE_TO_|CERT_HAS_EXPIRED/);
    return outcome;
  }

  test('gives its bundle, with one issuer missing or two', async () => {
    const upper = web.intermediate('Upper', { publishes });
    const lower = web.intermediate('Lower', { publishes, issuer: upper });
    for (const issuer of [upper, lower]) expect(await downloadFrom(web, { issuer })).toBe('Web Root');
  });

  test('is still refused under an unknown root, with another name, when expired, or with no issuer to be had', async () => {
    const stranger = await startAuthority('Web Root');
    onTestFinished(stranger.close);
    for (const issuer of [stranger.root, stranger.intermediate('Upper', { publishes })]) {
      expect(await downloadFrom(stranger, { issuer })).toContain('UNABLE_TO_');
    }
    const issuer = web.intermediate('Upper', { publishes });
    expect(await downloadFrom(web, { issuer }, 'DNS:other.example')).toMatch(/downloaded.*another host/);
    expect(await downloadFrom(web, { issuer, toDays: -1 })).toMatch(/downloaded.*expired/);
    web.faults.set('issuer', 404);
    expect(await downloadFrom(web, { issuer })).toMatch(/UNABLE_TO_.*chancela trust add/);
  });
});

describe.skipIf(lacks('openssl'))('another authority', () => {
  const scene = useCertificateScene({ timeStamps: true });

  test('needs --other, is listed as such, reaches a running server and a backup, and can be removed', async () => {
    const { icp, ana } = scene;
    const { env, context, workspace } = await emptyServer();
    await workspace({ workspace: { qualified_signatures: true } });
    const files = [icp.issuing, icp.root, icp.upper, ana].map(({ certificate }) => certificate);
    const refused = await chancela(['trust', 'add', ...files], env);
    expect(refused.code).toBe(1);
    expect(refused.stdout).toMatch(/Emissora.*does not chain.*\n.*Raiz.*give --other.*\n.*\n.*ANA.*not an authority/);
    expect(await readTrustStore(context)).toEqual({ roots: [], intermediates: [] });

    expect((await chancela(['trust', 'add', '--other', ...files], env)).stdout).toContain('3 added');
    const trusted = trustedChainOf(await readTrustStore(context), certificateOf(ana));
    expect([trusted.chain.length, trusted.icpBrasil]).toEqual([4, false]);

    expect((await checkTrust(context)).map(({ text }) => text).join()).toMatch(/trust update.*AC Raiz de Teste/);

    const archive = join(dirname(saved('note', '')), 'backup.zip');
    const passphrase = { CHANCELA_BACKUP_PASSPHRASE: 'a long passphrase' };
    const restored = await newInstallation();
    onTestFinished(restored.remove);
    expect((await chancela(['backup', archive], { ...env, ...passphrase })).code).toBe(0);
    expect((await chancela(['restore', archive], { ...restored.env, ...passphrase })).code).toBe(0);
    const { stdout } = await chancela(['trust', 'list'], restored.env);
    expect(stdout.match(/^\w{64} {2}other /gm)).toHaveLength(3);

    const removed = await removeTrust(context, certificateOf(icp.upper).x509.fingerprint256);
    expect(namesOf(removed)).toEqual(['AC Emissora de Teste', 'AC Receita de Teste']);
    expect(trustedChainOf(await readTrustStore(context), certificateOf(ana))).toBeNull();
    const again = await addTrust(context, [icp.issuing, icp.upper].map(certificateOf));
    expect(again.added).toHaveLength(2);
  });

  test('its certificates are read as DER, as PEM from Windows, as PKCS #7 and in a ZIP', async () => {
    const { der } = certificateOf(scene.icp.root);
    const windows = Buffer.from(`\ufeff${String(pemOf(scene.icp.root)).replaceAll('\n', '\r\n')}`);
    const p7b = (form) =>
      execFileSync('openssl', ['crl2pkcs7', '-nocrl', '-certfile', scene.icp.root.certificate, '-outform', form]);
    for (const file of [der, windows, p7b('der'), p7b('pem'), await zipOf({ 'Cadeia/raiz.cer': der })]) {
      expect(namesOf((await readAuthorities(file, 'file')).certificates)).toEqual(['AC Raiz de Teste']);
    }
  });

  test("an earlier envelope's evidence, left in an upload, is not taken for this one's", async () => {
    const { server, acme, api, icp } = scene;
    const upload = await PDF.load(await samplePdf());
    upload.addAttachment('evidence.json', Buffer.from('{"format":"chancela-evidence/1"}'));
    const file = await upload.save();
    const envelope = await api.send({ file, signers: [qualified('Ana Souza', ANA_CPF)] });
    await signWithToken(envelope.signers[0].signing_url, scene.ana);
    await server.settle();
    const files = await filesOf(acme, envelope);
    expect((await PDF.load(files.file)).getAttachment('evidence.json')).not.toBeNull();
    const trusted = [await ownAuthority(server), pemOf(icp.root)];
    const alone = await verified(server.context.pdf, files.file, trusted);
    expect([alone.outcome, alone.envelope, alone.checks[0].result]).toEqual(['valid', null, 'skipped']);
    const whole = await verified(server.context.pdf, files.file, trusted, { sheet: files.sheet });
    expect([whole.outcome, whole.envelope.verificationCode]).toEqual(['valid', envelope.verification_code]);
  });

  test("verify judges an envelope's qualified signatures by the same store", async () => {
    const { server, acme, api, icp } = scene;
    const people = [qualified('Ana Souza', ANA_CPF), qualified('Bruno Lima', BRUNO_CPF), someone('Carla Dias')];
    const envelope = await api.send({ signers: people });
    const [ana, bruno, carla] = envelope.signers.map(({ signing_url }) => signing_url);
    await signWithToken(ana, scene.ana);
    succeeded(await signerAt(carla).sign());
    await signWithToken(bruno, scene.bruno);
    await server.settle();
    const { file, sheet } = await filesOf(acme, envelope);
    const ours = await ownAuthority(server);
    const args = ['verify', saved('a.pdf', file), '--sheet', saved('s.pdf', sheet), '--trust', saved('ca.pem', ours)];

    const installed = await chancela(args, server.env);
    expect(installed.stdout).toMatch(/BRUNO LIMA[\s\S]*policy: 2.16.76.1.7.1.11.1.3[\s\S]*ok +own_signatures/);
    expect([installed.code, installed.stdout.includes('ICP-Brasil')]).toEqual([0, false]);
    const nowhere = join(dirname(args[1]), 'no-data');
    const alone = await chancela(args, { CHANCELA_DATA_DIR: nowhere });
    expect([alone.code, alone.stderr, existsSync(nowhere)]).toEqual([3, '', false]);
    const broken = await chancela([...args, '--trust', icp.root.certificate], { CHANCELA_PORT: 'none' });
    expect([broken.code, broken.stderr]).toEqual([0, expect.stringContaining('going on without the trust store')]);

    pinAsIcpBrasil(server, icp.root);
    // With no root in the store, the pin alone makes the signers' one trusted.
    const store = { roots: [], intermediates: [], pins: server.context.rootPins };
    const verify = (bytes, now = new Date()) => verified(server.context.pdf, bytes, [ours], { sheet, store, now });
    const report = await verify(file);
    expect([report.outcome, ...report.signatures.map(({ icpBrasil }) => icpBrasil)].join()).toMatch(
      /^valid,true,true(,false)+$/,
    );
    expect((await verify(await edited(file, LATER_EDITS[0][2]))).outcome).toBe('failed later_changes');
    const upTo = (place: number) => file.subarray(0, report.signatures[place].signedBytes);
    expect((await verify(upTo(0))).outcome).toBe('failed evidence own_signatures');

    // Once Ana's certificate has expired, the time stamp on the company's signature proves that she signed before.
    const validityUpTo = async (place: number) => {
      const { signatures } = await verify(upTo(place), new Date(Date.now() + 400 * DAY));
      return signatures[0].checks.find(({ name }) => name === 'validity').result;
    };
    const stamped = report.signatures.findIndex(({ timestamp }) => timestamp);
    expect(report.signatures[stamped].kind).toBe('signature');
    expect([await validityUpTo(1), await validityUpTo(stamped)]).toEqual(['unproven', 'passed']);
  });
});
