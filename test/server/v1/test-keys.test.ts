import { describe, expect, test } from 'vitest';
import { verifyFile } from '../../../src/features/evidence/index.js';
import { readCertificates } from '../../../src/pki/index.js';
import { newId } from '../../../src/platform/ids.js';
import { ifMatch, logIn } from '../../support/console.js';
import { ANA, BRUNO, envelopeApi, IDENTITY } from '../../support/envelope-api.js';
import { call, outcome, succeeded } from '../../support/http.js';
import { useSmtp } from '../../support/mail.js';
import {
  attachmentsOf,
  inkBox,
  JUDGES,
  objections,
  pageTexts,
  pyhanko,
  renderPages,
} from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { useReceiver } from '../../support/receiver.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signAll, signerAt } from '../../support/signer.js';
import { endpointOf, managedBy } from '../webhooks/support.js';

const [receiver, smtp] = [await useReceiver(), await useSmtp()];
const server = await useServer(receiver.reachable({ SMTP_URL: smtp.url }));
const WATERMARK = 'TESTE · SEM VALOR LEGAL';

async function bothKeys(changes = {}) {
  const api_keys = [false, true, true].map((test) => ({ name: 'erp', test, rate_limit_per_second: 100_000 }));
  const workspace = await server.workspace({ api_keys, ...changes });
  const [live, sandbox, otherSandbox] = workspace.apis;
  return { ...workspace, live, sandbox, otherSandbox, desk: await logIn(server, workspace.owner) };
}

const simulate = (api, { id, signers }, json: object = { action: 'sign' }, index = 0, headers = {}) =>
  api.post(`/envelopes/${id}/signers/${signers[index].id}/simulate`, { json, headers });

const published = async (name: string) =>
  String((await call('GET', `${server.url}/.well-known/chancela/${name}`)).bytes);
const sealedOf = async ({ signers }) => (await signerAt(signers[0].signing_url).get('/document')).bytes;
const fileOf = async (api, { id }, kind: string) => (await api.artifact(id, kind)).bytes;

describe.skipIf(lacks(...JUDGES))('beside a real envelope of the same file', async () => {
  const { live, sandbox, otherSandbox, owner } = await bothKeys({ owner: { saved_signature: 'Rubrica da Olga' } });
  const [ofLive, ofSandbox, ofOther, ofConsole] = [1, 2, 3, 4].map(() => receiver.inbox());
  await endpointOf(live, ofLive.url);
  await endpointOf(sandbox, ofSandbox.url);
  await endpointOf(otherSandbox, ofOther.url);
  await managedBy(server, owner).createEndpoint(ofConsole.url);
  const parts = { file: await samplePdf({ pages: 3 }), pre_signed: true };
  const real = await live.send({ ...parts, signers: [{ ...ANA, email: 'real@example.com' }] });
  const trial = await sandbox.send({ ...parts, signers: [{ ...ANA, email: 'trial@example.com' }] });
  await signerAt(real.signers[0].signing_url).post('/view');
  await signAll(real);
  succeeded(await simulate(sandbox, trial));
  await server.settle();
  const [realPdf, trialPdf] = [await fileOf(live, real, 'signed'), await fileOf(sandbox, trial, 'signed')];

  test('every page of every file is watermarked, and the saved signature is on none', async () => {
    const files = {
      sealed: await sealedOf(trial),
      signed: trialPdf,
      certificate: await fileOf(sandbox, trial, 'certificate'),
    };
    for (const [kind, file] of Object.entries(files)) {
      const pages = await pageTexts(file);
      expect(
        pages.map((page) => page.includes(WATERMARK)),
        kind,
      ).toEqual(pages.map(() => true));
      expect(pages.length).toBeGreaterThanOrEqual(kind === 'certificate' ? 1 : 3);
      expect(pages.join()).not.toContain('Rubrica da Olga');
    }
    const realText = (await pageTexts(realPdf)).join();
    expect([realText.includes('TESTE'), realText.includes('Rubrica da Olga')]).toEqual([false, true]);
    const evidence = JSON.parse(String((await attachmentsOf(trialPdf)).get('evidence.json')));
    expect(evidence.envelope.test).toBe(true);
    expect(evidence.signers).toMatchObject([{ proof: { checks: ['simulated'] } }, { signature: { text: 'TESTE' } }]);
    expect(evidence.trail.find(({ type }) => type === 'signer_signed').actor.type).toBe('api_key');
  });

  test('another authority certifies it, and no trust makes it valid', async () => {
    const [authority, testAuthority] = [await published('ca.pem'), await published('test-ca.pem')];
    expect(await objections(trialPdf, [testAuthority])).toEqual([]);
    expect((await pyhanko(trialPdf, [authority])).valid).toBe(false);
    const trusted = readCertificates(Buffer.from(authority + testAuthority)).map(({ der }) => der);
    const verify = (file) => verifyFile(server.context.pdf, { file, trusted, now: new Date() });
    expect((await verify(realPdf)).verdict).toBe('valid');
    const { verdict, checks, signatures } = await verify(trialPdf);
    expect([verdict, checks.filter(({ result }) => result !== 'passed').map(({ name }) => name)]).toEqual([
      'unproven',
      ['test'],
    ]);
    expect(signatures[0].signer.issuer).toContain('Chancela Test CA');
    expect(signatures[0].signer.subject).not.toContain('Acme');
  });

  test('the API and the public record say which is the test', async () => {
    const records = [real, trial].map(({ verification_code: code }) => call('GET', `${server.url}/api/verify/${code}`));
    expect((await Promise.all(records)).map(({ body }) => body.test)).toEqual([undefined, true]);
    expect([real.test, trial.test]).toEqual([undefined, true]);
    expect([sandbox.token.slice(0, 8), (await sandbox.get('/me')).body.api_key.test]).toEqual(['sk_test_', true]);
  });

  test("only its own key's endpoint hears of it, with the events of a real one, each marked", () => {
    expect(ofSandbox.events()).toEqual(ofLive.events());
    expect(ofSandbox.events()).toContain('document.ready');
    const heard = (inbox) => [...new Set(inbox.requests.map(({ body }) => `${body.data.envelope_id} ${body.test}`))];
    expect([ofSandbox, ofLive, ofConsole, ofOther].map(heard)).toEqual([
      [`${trial.id} true`],
      [`${real.id} undefined`],
      [`${real.id} undefined`],
      [],
    ]);
  });
});

test.skipIf(lacks(...JUDGES))('the watermark crosses the middle of a turned page, of any size', async () => {
  const { sandbox } = await bothKeys({ workspace: { locale: 'en' } });
  for (const shape of [{ rotate: 90 }, { rotate: 270, size: [200, 900] }, { rotate: 180, size: [2400, 1700] }]) {
    const sealed = await sealedOf(await sandbox.send({ file: await samplePdf(shape) }));
    const [picture] = await renderPages(sealed, { dpi: 36 });
    const { width, height } = picture;
    const belowLabel = {
      width,
      height: Math.floor(0.9 * height),
      rgb: picture.rgb.subarray(3 * width * Math.ceil(0.1 * height)),
    };
    const { left, right } = inkBox(belowLabel, (red, green) => red - green > 20);
    expect((left + right) / 2 / width).toBeCloseTo(0.5, 1);
    expect((right - left) / width).toBeGreaterThan(0.6);
    expect((await pageTexts(sealed))[0]).toContain('TEST · NO LEGAL VALUE');
  }
});

test('its mail stays in the local outbox though a mail server is set, and the code there works', async () => {
  const { sandbox, live, desk } = await bothKeys();
  const carla = { name: 'Carla Dias', email: 'carla@example.com', assurance_level: 'advanced', ...IDENTITY };
  const envelope = await sandbox.send({ signers: [carla] });
  await live.send({ signers: [BRUNO] });
  const link = signerAt(envelope.signers[0].signing_url);
  await link.post('/code');
  await server.settle();
  const outbox = async () => (await desk.get('/outbox')).body.items;
  const mail = (await desk.get(`/outbox/${(await outbox()).find(({ kind }) => kind === 'code').id}`)).body;
  succeeded(await link.sign({ ...IDENTITY, code: mail.text.match(/^\d{6}$/m)[0] }));
  await server.settle();
  expect((await outbox()).map(({ kind, subject }) => `${kind} ${subject.slice(0, 7)}`).sort()).toEqual([
    'code [TESTE]',
    'completion [TESTE]',
    'invitation [TESTE]',
  ]);
  expect([smtp.to(carla.email).length, smtp.to(BRUNO.email).length]).toEqual([0, 1]);
  expect((await desk.get('/session')).body.hasTestKey).toBe(true);
});

test("it takes none of the quota and is in none of the console's figures", async () => {
  const { sandbox, live, desk, ownerEmail } = await bothKeys({ workspace: { plan: { monthly_envelopes: 1 } } });
  await simulate(sandbox, await sandbox.send({ title: 'Ensaio' }));
  await simulate(sandbox, await sandbox.send(), { action: 'decline' });
  const before = (await desk.get('/home')).body;
  await sandbox.send({ signers: [{ name: 'Olga Lima', email: ownerEmail }] });
  expect((await desk.get('/home')).body).toEqual(before);
  expect(before).toMatchObject({ hasEnvelopes: false, failed: [] });
  const real = await live.send();
  expect([outcome(await live.create()), outcome(await sandbox.create())]).toEqual([
    '402 envelope_quota_exceeded',
    '201',
  ]);
  expect((await desk.get('/workspace')).body.sentThisMonth).toBe(1);
  expect((await desk.get('/home')).body.activity.at(-1)).toMatchObject({ sent: 1, completed: 0 });

  const listed = async (query: string) => (await desk.get(`/envelopes${query}`)).body.items;
  for (const query of ['', '?origin=api_key'])
    expect(await listed(query)).toMatchObject([{ id: real.id, test: false }]);
  expect((await listed('?origin=test')).map((row) => row.test)).toEqual([true, true, true, true]);
  expect(await listed('?q=ensaio')).toMatchObject([{ title: 'Ensaio', test: true }]);
});

test("a ping is marked on a test key's endpoint, and on no other", async () => {
  const { live, sandbox } = await bothKeys();
  const inbox = receiver.inbox();
  for (const api of [live, sandbox]) await (await endpointOf(api, inbox.url)).ping();
  expect(inbox.requests.map(({ body }) => `${body.type} ${body.test}`)).toEqual(['ping undefined', 'ping true']);
});

test('a key made in the console stays a test key when it is rolled', async () => {
  const { desk } = await bothKeys();
  const { id, token } = (
    await desk.post('/api-keys', { json: { name: 'CI', scopes: ['envelopes:write'], test: true } })
  ).body;
  const rolled = (await desk.post(`/api-keys/${id}/roll`, ifMatch(1))).body.token;
  expect([token, rolled].map((each) => each.slice(0, 8))).toEqual(['sk_test_', 'sk_test_']);
  expect((await envelopeApi(server.url, rolled).send({ pre_signed: true })).test).toBe(true);
  expect(outcome(await envelopeApi(server.url, rolled.replace('test', 'live')).get('/me'))).toBe('401 api_key_invalid');
  expect((await desk.get('/audit')).body.items.map(({ sentence }) => sentence)).toContain(
    'Criou a chave de API de teste “CI”',
  );
});

describe('simulate', async () => {
  const { live, sandbox, otherSandbox, workspace_id: workspaceId } = await bothKeys();

  test('is refused with a live key, and finds no envelope but its own', async () => {
    const [real, trial] = [await live.send(), await sandbox.send()];
    const attempts = [
      simulate(live, real),
      simulate(live, real, { action: 'decline' }),
      simulate(live, trial),
      simulate(sandbox, real),
      simulate(otherSandbox, trial),
      simulate(sandbox, { ...trial, signers: real.signers }),
      simulate(sandbox, trial, { action: 'view' }),
      simulate(sandbox, trial, {}),
      simulate(sandbox, trial, { action: 'sign', name: 'Ana' }),
    ];
    expect((await Promise.all(attempts)).map(outcome)).toEqual([
      ...Array(3).fill('403 test_key_required'),
      ...Array(2).fill('404 envelope_not_found'),
      '404 signer_not_found',
      ...Array(2).fill('400 invalid_parameter'),
      '400 unknown_field',
    ]);
    for (const { signers } of [await live.read(real.id), await sandbox.read(trial.id)])
      expect(signers[0].status).toBe('pending');
  });

  test('signs once when called many times at once, replays by key, and then declines for the other', async () => {
    const envelope = await sandbox.send({ signers: [ANA, BRUNO] });
    const rivals = await Promise.all([1, 2, 3].map(() => simulate(sandbox, envelope)));
    expect(rivals.map(outcome).sort()).toEqual(['200', '409 signer_already_signed', '409 signer_already_signed']);
    const decline = (headers) => simulate(sandbox, envelope, { action: 'decline', reason: 'Valor errado' }, 1, headers);
    const key = { 'idempotency-key': 'decline-0001' };
    expect((await decline(key)).body).toMatchObject({
      status: 'declined',
      signers: [{ status: 'signed' }, { status: 'declined' }],
    });
    expect((await decline(key)).headers.get('idempotent-replayed')).toBe('true');
    expect(outcome(await decline({}))).toBe('409 envelope_closed');
  });

  test('completes an envelope that asks for a code, fields and attachments', async () => {
    const group = { id: newId(), workspaceId, name: 'RG', items: [{ label: 'RG', required: true }], version: 1 };
    await server.db.insertInto('attachmentGroups').values(group).execute();
    const fields = ['signature', 'initials', 'date', 'text', 'checkbox'].map((type, row) => {
      return { type, page: 1, x: 0.1, y: 0.3 + row / 10, width: 0.3, height: 0.05, signer_index: 0 };
    });
    const signers = [{ ...ANA, ...IDENTITY, assurance_level: 'advanced', attachment_group_id: group.id }];
    const envelope = await sandbox.send({ signers, fields });
    expect((await simulate(sandbox, envelope)).body).toMatchObject({
      status: 'completed',
      signers: [{ achieved_assurance_level: 'advanced' }],
    });
    await server.settle();
    const {
      signers: [signer],
      attachments,
    } = JSON.parse(await fileOf(sandbox, envelope, 'audit_trail'));
    expect([signer.fields.length, attachments[0].status]).toEqual([5, 'verified']);
    expect(outcome(await sandbox.artifact(envelope.id, 'signed'))).toBe('200');
  });

  test.skipIf(lacks(...JUDGES))(
    'stands in for a qualified signer, on a file that someone had already signed',
    async () => {
      await server.db
        .updateTable('workspaces')
        .set({ qualifiedSignatures: true })
        .where('id', '=', workspaceId)
        .execute();
      const earlier = await live.send();
      await signAll(earlier);
      await server.settle();
      const signers = [{ ...ANA, document_number: IDENTITY.document_number, assurance_level: 'qualified' }, BRUNO];
      const envelope = await sandbox.send({ file: await fileOf(live, earlier, 'signed'), signers });
      for (const index of [0, 1]) succeeded(await simulate(sandbox, envelope, { action: 'sign' }, index));
      await server.settle();
      const file = await fileOf(sandbox, envelope, 'signed');
      expect((await pageTexts(file)).filter((page) => !page.includes(WATERMARK))).toEqual([]);
      const trusted = readCertificates(Buffer.from(await published('test-ca.pem'))).map(({ der }) => der);
      const sheet = await fileOf(sandbox, envelope, 'certificate');
      const { verdict, checks } = await verifyFile(server.context.pdf, { file, sheet, trusted, now: new Date() });
      expect([verdict, checks.map(({ name }) => name)]).toEqual(['unproven', expect.arrayContaining(['test'])]);
    },
  );
});
