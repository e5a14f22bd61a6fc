import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MINUTE } from '../../src/domain/time.js';
import { firstBrokenLink } from '../../src/domain/trail.js';
import { HARD_ANSWERS } from '../released/hard-answers.js';
import { observe, sha256 } from '../released/observe.js';
import { fromBackup, fromBackupWithoutKey, inPlace, openRelease, RELEASES, readRelease } from '../released/open.js';
import { nextTotpCode, tokenIn, tryLogIn } from '../support/accounts.js';
import { consoleClient, ifMatch } from '../support/console.js';
import { envelopeApi, IDENTITY } from '../support/envelope-api.js';
import { call, outcome, succeeded } from '../support/http.js';
import { postgresUrl } from '../support/installation.js';
import { JUDGES, pageTexts, pdfsig, pyhanko } from '../support/pdf-judges.js';
import { usePhoneProviders } from '../support/phone-providers.js';
import { lacks } from '../support/prerequisites.js';
import { chancela } from '../support/processes.js';
import { isSignedWith } from '../support/receiver.js';

const phones = await usePhoneProviders();
const releases = await Promise.all(RELEASES.map(async (name) => [name, await readRelease(name)] as const));

const WAYS = [
  { way: 'upgraded in place', load: inPlace, finishes: true, judges: !postgresUrl },
  { way: 'restored from its backup', load: fromBackup, finishes: true, judges: false },
  { way: 'restored from a backup that holds no key', load: fromBackupWithoutKey, finishes: false, judges: false },
];

const STATUSES = {
  ...{ draft: 'draft', 'integration draft': 'draft', trashed: 'draft' },
  ...{ expired: 'expired', declined: 'declined', canceled: 'canceled' },
  ...{ viewed: 'sent', corrected: 'sent', advanced: 'sent', 'pre-signed': 'sent', 'queued messages': 'sent' },
  ...{ 'test key': 'sent', integration: 'sent', 'awaiting review': 'awaiting_review' },
  ...{ sequential: 'partially_signed', 'hard answers': 'partially_signed', 'signed by a member': 'partially_signed' },
  ...{ 'append-only': 'partially_signed', qualified: 'partially_signed' },
  ...{ certified: 'completed', 'time-stamped': 'completed' },
  ...{ 'awaiting a time stamp': 'completed', 'not yet certified': 'completed' },
};
const NEVER_COMPLETED = ['trashed', 'expired', 'declined', 'canceled'];
// pdfsig cannot judge a document time stamp, which is the last signature of its file.
const PDFSIG_VERDICTS = {
  certified: [true],
  'time-stamped': [true, false],
  sequential: [true],
  'hard answers': [true],
  'append-only': [true, true, true],
  qualified: [true, true, true],
};
const DOWNLOADS = { certified: 'signed', sheet: 'certificate', evidence: 'audit_trail' };
const CERTIFIED_BEFORE = ['certified', 'time-stamped'];

const mapValues = (object: object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

describe.each(releases)('what release %s stored', (_, release) => {
  const { sample, observed, tables, files } = release;
  const { envelopes } = sample;
  const idOf = (title: string) => envelopes[title].id;
  const storedHash = (title: string, kind: string) =>
    tables.artifacts.find((row) => row.envelope_id === idOf(title) && row.kind === kind).sha256;

  test('has rows in every table, and envelopes in every status', () => {
    expect(Object.keys(tables)).toContain('envelopes');
    expect(Object.keys(tables).filter((name) => tables[name].length === 0)).toEqual([]);
    expect(mapValues(observed, ({ status }) => status)).toEqual(STATUSES);
  });

  describe.each(WAYS)('$way', ({ load, finishes, judges }) => {
    let server: Awaited<ReturnType<typeof openRelease>>;
    beforeAll(async () => {
      server = await openRelease(release, load, phones);
    });
    afterAll(() => server?.close());

    const read = async (path: string) => succeeded(await server.owner.get(path));
    const signer = (title: string, index = 0) => server.signer(envelopes[title].links[index]);
    const mailedTo = async (address: string) => server.signer(tokenIn((await server.smtp.waitFor(address)).link));
    async function artifact(id: string, kind: string) {
      const answer = await server.owner.get(`/envelopes/${id}/artifacts/${DOWNLOADS[kind]}`);
      succeeded(answer);
      return answer.bytes;
    }
    const evidenceOf = async (title: string) => JSON.parse(String(await artifact(idOf(title), 'evidence')));
    async function signThroughConsole(id: string) {
      for (const { id: signerId } of (await read(`/envelopes/${id}`)).signers) {
        const { url } = succeeded(await server.owner.post(`/envelopes/${id}/signers/${signerId}/link`));
        succeeded(await server.signer(tokenIn(url)).sign());
      }
    }

    test('every envelope reads as it did, and every file is the same', async () => {
      expect(await observe(server.url, sample)).toMatchObject(observed);
      const onDisk = server.storedFiles().map((path) => [basename(path), sha256(readFileSync(path))]);
      expect(Object.fromEntries(onDisk)).toEqual(mapValues(files, sha256));
      for (const title of CERTIFIED_BEFORE)
        for (const kind of ['certified', 'sheet'])
          expect(sha256(await artifact(idOf(title), kind)), `${kind} of ${title}`).toBe(storedHash(title, kind));
    });

    test('what was encrypted can be read', async () => {
      const { id, signers } = await read(`/envelopes/${idOf('sequential')}`);
      const { cpf } = succeeded(await server.owner.post(`/envelopes/${id}/signers/${signers[0].id}/cpf`));
      expect(cpf.replace(/\D/g, '')).toBe('52998224725');
      expect(String((await call('GET', `${server.url}/.well-known/chancela/ca.pem`)).bytes)).toBe(sample.roots[1]);
    });

    if (!finishes) return;

    test('people, keys and links get in as they did, and those that were ended do not', async () => {
      const { email, password, totpSecret, recoveryCode } = sample.member;
      const visitor = consoleClient(server.url);
      expect(outcome(await tryLogIn(server, email, password))).toBe('401 totp_required');
      expect(outcome(await tryLogIn(server, email, password, nextTotpCode(server, totpSecret)))).toBe('204');
      expect(outcome(await tryLogIn(server, email, password, recoveryCode))).toBe('204');
      expect((await visitor.get(`/login/invitations/${sample.invitation}`)).body.email).toBe('nadia@example.com');
      expect((await visitor.get(`/login/password-resets/${sample.passwordReset}`)).body.email).toBe(email);
      expect((await envelopeApi(server.url, sample.keys.revoked).get('/me')).status).toBe(401);
      expect(outcome(await server.signer(envelopes.corrected.replacedLink).get())).toBe('410 link_replaced');
    });

    test('the workspace keeps its settings, catalogues and history', async () => {
      const workspace = await read('/workspace');
      expect(workspace).toMatchObject({ name: 'Imobiliária Horizonte', qualifiedSignatures: true });
      const logo = await call('GET', server.url + workspace.logoUrl);
      expect(sha256(logo.bytes)).toBe(sha256(files[tables.workspaces[0].logo_key]));
      const listed = async (path: string, key: string) => (await read(path)).items.map((item) => item[key]).sort();
      expect(await listed('/catalogues/folders', 'name')).toEqual(['Centro', 'Locações']);
      expect(await listed('/envelopes?q=Quitéria', 'title')).toEqual(['queued messages']);
      expect(await listed('/notices', 'kind')).toEqual(['webhook_turned_off']);
      expect(await listed('/deliveries?status=dead', 'id')).toEqual(
        tables.deliveries.flatMap(({ id, status }) => (status === 'dead' ? [id] : [])).sort(),
      );
      expect((await read('/audit')).total).toBeGreaterThanOrEqual(tables.audit_entries.length);
    });

    test('what was queued goes out once', async () => {
      // Past the waits of the failed delivery and of the time stamp, and short of a code's ten minutes.
      server.clock.advance(2 * MINUTE);
      const textsBefore = ['+5511987600001', '+5511987600002'].map((phone) => [phone, phones.to(phone).length]);
      await server.work();
      expect(server.smtp.to('quiteria@example.com')).toHaveLength(1);
      const invited = [await mailedTo('quiteria@example.com')];
      for (const [phone, before] of textsBefore) {
        expect(phones.to(phone)).toHaveLength(before + 1);
        invited.push(server.signer(phones.to(phone)[before].suffix));
      }
      const { requests } = server.inboxes.key;
      const owed = tables.deliveries.filter(({ status }) => status === 'pending' || status === 'failed');
      expect(owed.map(({ status }) => status).sort()).toEqual(['failed', 'failed', 'pending']);
      expect(requests.map(({ raw }) => String(raw)).sort()).toEqual(owed.map(({ body }) => body).sort());
      expect(requests.filter((request) => !isSignedWith(sample.webhooks.key.secret, request))).toEqual([]);
      for (const person of invited) succeeded(await person.sign());
    });

    test('a code and a prepared signature from before are still good', async () => {
      succeeded(await signer('advanced').sign({ ...IDENTITY, code: envelopes.advanced.code }));
      const receipt = await signer('qualified', 1).post('/qualified/complete', { json: envelopes.qualified.prepared });
      expect(succeeded(receipt).achieved_assurance_level).toBe('qualified');
    });

    test('every envelope that was half-way is finished', async () => {
      for (const title of ['viewed', 'corrected', 'pre-signed', 'test key']) succeeded(await signer(title).sign());
      for (const title of ['hard answers', 'append-only', 'signed by a member'])
        succeeded(await signer(title, 1).sign());

      const [text] = succeeded(await signer('sequential', 2).get()).fields.filter(({ type }) => type === 'text');
      succeeded(await signer('sequential', 2).sign({ values: { [text.id]: 'Avenida do Sol, 7' } }));
      succeeded(await (await mailedTo('elisa@example.com')).sign());

      const { id, signers } = await read(`/envelopes/${idOf('awaiting review')}`);
      const [attachment] = signers[0].attachments;
      const verdict = { json: { status: 'verified', sha256: attachment.sha256 } };
      succeeded(await server.owner.post(`/envelopes/${id}/attachments/${attachment.id}/review`, verdict));

      for (const title of ['draft', 'integration draft']) {
        const draft = await read(`/envelopes/${idOf(title)}`);
        succeeded(await server.owner.post(`/envelopes/${draft.id}/send`, ifMatch(draft.version)));
      }
      await signThroughConsole(idOf('draft'));
      const { url } = succeeded(
        await server.owner.post(
          `/envelopes/${idOf('integration draft')}/signers/${(await read(`/envelopes/${idOf('integration draft')}`)).signers[0].id}/link`,
        ),
      );
      for (const person of [signer('integration'), server.signer(tokenIn(url))]) {
        await server.settle();
        succeeded(await person.post('/code'));
        await server.settle();
        const { code } = server.smtp.to('ana@example.com').findLast((mail) => mail.code);
        expect(succeeded(await person.sign({ ...IDENTITY, code })).achieved_assurance_level).toBe('advanced');
      }
      await server.settle();

      const statuses = mapValues(await observe(server.url, sample), ({ status }) => status);
      for (const [title, before] of Object.entries(STATUSES))
        expect(statuses[title], title).toBe(NEVER_COMPLETED.includes(title) ? before : 'completed');
      const told = server.inboxes.application.requests;
      expect(told.map((request) => isSignedWith(sample.webhooks.application.secret, request))).toEqual([true, true]);
    });

    test('each is certified over the file that was sent, and its trail goes on from where it was', async () => {
      for (const title of Object.keys(STATUSES).filter((title) => !NEVER_COMPLETED.includes(title))) {
        const { sealed, trail } = observed[title];
        const evidence = await evidenceOf(title);
        const certified = await artifact(idOf(title), 'certified');
        expect(sha256(certified.subarray(0, evidence.sealed.size)), title).toBe(sealed ?? evidence.sealed.sha256);
        expect(firstBrokenLink(evidence.trail), title).toBeNull();
        const { entries } = await read(`/envelopes/${idOf(title)}/trail`);
        expect(firstBrokenLink(entries), title).toBeNull();
        expect(entries[trail.length - 1].hash, title).toBe(trail.hash);
      }
    });

    test('the evidence has the answers, marks and roles that were stored', async () => {
      const valuesOf = ({ fields }, type: string) =>
        fields.filter((field) => field.type === type).map(({ value }) => value);
      const { signers } = await evidenceOf('sequential');
      expect(signers.map(({ name, role, signature }) => [name, role, signature.kind])).toEqual([
        ['Ana Souza', 'Inquilina titular', 'drawn'],
        ['Davi Rocha', null, 'uploaded'],
        ['Bruno Lima', 'Fiador solidário', 'typed'],
        ['Elisa Matos', null, 'typed'],
      ]);
      expect([...valuesOf(signers[0], 'text'), ...valuesOf(signers[0], 'checkbox')]).toEqual([
        'Rua das Acácias, 120',
        true,
      ]);
      for (const title of ['hard answers', 'not yet certified']) {
        const [li] = (await evidenceOf(title)).signers;
        expect(valuesOf(li, 'text')).toEqual([HARD_ANSWERS.long, HARD_ANSWERS.emoji]);
        expect(li.signature).toEqual({ kind: 'typed', text: HARD_ANSWERS.name });
      }
    });

    test.skipIf(lacks('pdftotext'))('bulk sends go on, each row once and with its own document', async () => {
      const { uploaded, checked, halfWay } = mapValues(sample.bulkSends, (id) => `/bulk-sends/${id}`);
      async function step(path: string, action: string, json: object) {
        succeeded(await server.owner.post(`${path}/${action}`, { json, ...ifMatch((await read(path)).version) }));
        await server.settle();
      }
      const { sheet, headerRow, matching } = await read(`${uploaded}/columns`);
      await step(uploaded, 'check', { sheet, headerRow, matching });
      for (const path of [uploaded, checked]) await step(path, 'start', {});
      for (const path of [uploaded, checked, halfWay]) expect((await read(path)).status).toBe('done');

      const { items } = await read('/envelopes?q=teresa@example.com');
      const documents = {};
      for (const { id } of items) {
        const [tenant, witness] = (await read(`/envelopes/${id}`)).signers;
        expect(witness.name).toBe('Teresa Nogueira');
        [documents[tenant.email]] = await pageTexts(
          (await server.owner.get(`/envelopes/${id}/documents/sealed`)).bytes,
        );
      }
      expect(items).toHaveLength(5);
      expect(documents).toEqual({
        'ramos0@example.com': expect.stringMatching(/Contrato de Alice.*Casa 0/),
        'ramos1@example.com': expect.stringMatching(/Contrato de Beto.*Casa 1/),
        'ramos2@example.com': expect.stringMatching(/Contrato de Célia.*Casa 2/),
        'carregado0@example.com': expect.stringMatching(/Modelo de contrato.*Apto\. 0/),
        'conferido0@example.com': expect.stringMatching(/Modelo de contrato.*Apto\. 0/),
      });
      // The first row was invited before the upgrade.
      expect([0, 1, 2].map((row) => server.smtp.to(`ramos${row}@example.com`).length)).toEqual([0, 1, 1]);
    });

    test.skipIf(!judges || lacks(...JUDGES))(
      'chancela verify, pyHanko and pdfsig accept the old PDFs and the new',
      async () => {
        const roots = join(server.dataDir, 'roots.pem');
        writeFileSync(roots, sample.roots.join(''));
        const at = server.clock.now().toISOString();
        for (const [title, verdicts] of Object.entries(PDFSIG_VERDICTS)) {
          const pdf = await artifact(idOf(title), 'certified');
          const path = join(server.dataDir, 'certified.pdf');
          writeFileSync(path, pdf);
          const hanko = await pyhanko(pdf, sample.roots, ['--no-revocation-check', '--validation-time', at]);
          expect.soft(hanko.valid, `${title}: ${hanko.output}`).toBe(true);
          expect
            .soft(
              (await pdfsig(pdf)).map(({ valid }) => valid),
              title,
            )
            .toEqual(verdicts);
          const { code, stdout } = await chancela(['verify', path, '--trust', roots], {
            CHANCELA_DATA_DIR: server.dataDir,
          });
          expect.soft(code, `${title}: ${stdout}`).toBe(0);
        }
        expect((await pageTexts(await artifact(idOf('sequential'), 'certified')))[0]).toContain('Rua das Acácias, 120');
      },
    );
  });
});
