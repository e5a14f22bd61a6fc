import { afterEach, describe, expect, test } from 'vitest';
import { setOpenToApi } from '../../../src/features/authoring/index.js';
import { newestMail } from '../../support/accounts.js';
import { excelCsv, uploadBulk } from '../../support/bulk.js';
import { addMember, ifMatch } from '../../support/console.js';
import { JOAO, workspaceWithDesk } from '../../support/console-envelopes.js';
import { ANA, BRUNO, IDENTITY } from '../../support/envelope-api.js';
import { outcome, succeeded } from '../../support/http.js';
import { pageTexts } from '../../support/pdf-judges.js';
import { SMS, usePhoneProviders } from '../../support/phone-providers.js';
import { lacks } from '../../support/prerequisites.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { tally } from '../../support/signing-cases.js';
import { makeTemplate } from '../../support/templates.js';
import { verifyAddress } from '../../support/verified-address.js';
import { expectRefusal, FAST } from '../partners/helpers.js';

const providers = await usePhoneProviders();
const server = await useServer({ settings: providers.settings });
const api_keys = [
  { name: 'live', ...FAST },
  { name: 'test', test: true, ...FAST },
];
const home = await workspaceWithDesk(server, { api_keys, channels: { sms: SMS } });
const { api, partner, desk } = home;

const OTHER_CPF = '123.456.789-09';
const CPF = IDENTITY.document_number;
const evidenceOf = async ({ id }, through = api) => succeeded(await through.artifact(id, 'audit_trail'));
const sheetOf = async ({ id }) => (await pageTexts((await api.artifact(id, 'certificate')).bytes)).join(' ');

describe("a simple signer's CPF that is not the sender's", () => {
  test('is refused five times, however many come at once, and then locks until a resend', async () => {
    const envelope = await api.send({ signers: [{ ...ANA, ...IDENTITY }] });
    const ana = signerAt(envelope.signers[0].signing_url);
    expect((await ana.sign({ document_number: OTHER_CPF })).body.error).toMatchObject({
      code: 'identity_mismatch',
      param: 'document_number',
      meta: { tries_left: 4, locked: false },
    });
    const guesses = await Promise.all(Array.from({ length: 8 }, () => ana.sign({ document_number: OTHER_CPF })));
    expect(tally(guesses.map(outcome))).toEqual({ '422 identity_mismatch': 4, '429 too_many_attempts': 4 });
    expect(outcome(await ana.sign({ document_number: CPF }))).toBe('429 too_many_attempts');
    const { trail, signers } = await evidenceOf(envelope);
    expect(tally(trail.map(({ type }) => type))).toMatchObject({ identity_failed: 5, signer_locked: 1 });
    expect([signers[0].document_last_four, JSON.stringify(trail).includes('456.789')]).toEqual(['4725', false]);

    succeeded(await desk.act(envelope, `signers/${envelope.signers[0].id}/resend`));
    expect(outcome(await (await desk.asSigner(envelope)).sign({ document_number: CPF }))).toBe('200');
  });

  test.skipIf(lacks('pdftotext'))('differs on the sheet from one that is, which is still not verified', async () => {
    const envelope = await api.send({ signers: [{ ...ANA, ...IDENTITY }, BRUNO] });
    const [ana, bruno] = envelope.signers.map(({ signing_url }) => signerAt(signing_url));
    // With no code the birth date is not compared, so the link is no way to guess it.
    succeeded(await ana.sign({ document_number: CPF, birth_date: '01/01/1990' }));
    succeeded(await bruno.sign({ document_number: OTHER_CPF }));
    expect((await evidenceOf(envelope)).signers.map(({ proof }) => [proof.achieved_level, ...proof.checks])).toEqual([
      ['simple', 'link', 'name_stated', 'consent', 'cpf_stated', 'cpf_agreed'],
      ['simple', 'link', 'name_stated', 'consent', 'cpf_stated'],
    ]);
    const sheet = await sheetOf(envelope);
    expect(sheet).toContain('47-25 (declarado pelo signatário e igual ao do cadastro do remetente, não verificado)');
    expect(sheet).toContain('89-09 (declarado pelo signatário, não verificado)');
  });

  test('is refused and counted in a batch, whose other envelopes are signed', async () => {
    const member = await addMember(server, home, []);
    await verifyAddress(server, member);
    succeeded(await member.patch('/profile', { json: { signature: { kind: 'typed', text: 'M' } }, ...ifMatch(1) }));
    const sendWith = (document_number) =>
      api.send({ require_cpf: true, signers: [{ name: member.name, email: member.email, document_number }, BRUNO] });
    const [differing, agreeing] = [await sendWith(OTHER_CPF), await sendWith(CPF)];
    const [first, second] = [differing, agreeing].map(({ signers, document }) => {
      return { id: signers[0].id, documentSha256: document.sha256 };
    });
    const json = { chosen: [first, second], consent: true, locale: 'pt-BR', cpf: CPF };
    expect(outcome(await member.post('/waiting/sign', { json: { ...json, consentVersion: 'batch-1' } }))).toBe(
      '409 consent_changed',
    );
    const outcomes = [];
    for (let tries = 0; tries < 6; tries++) outcomes.push(succeeded(await member.post('/waiting/sign', { json })));
    expect(outcomes).toEqual(
      [...Array(5).fill('identity_mismatch'), 'signing_page_needed'].map((code) => {
        return { signed: [second.id], refused: [{ id: first.id, code }] };
      }),
    );
    const { trail, signers } = await evidenceOf(differing);
    expect(tally(trail.map(({ type }) => type))).toMatchObject({ identity_failed: 5, signer_locked: 1 });
    expect(signers[0]).toMatchObject({ status: 'pending', document_last_four: '8909' });
    expect((await evidenceOf(agreeing)).signers[0].proof.checks).toEqual([
      'login',
      'consent',
      'cpf_stated',
      'cpf_agreed',
    ]);
  });
});

describe('with no mail server', () => {
  const { settings } = server.context;
  const ADVANCED = { ...ANA, ...IDENTITY, assurance_level: 'advanced' };
  const goPublic = () => Object.assign(settings, { publicUrl: 'https://assinar.example.com' });
  afterEach(() => void Object.assign(settings, { publicUrl: server.url, smtpUrl: null }));

  const signerOf = ({ signers }) => signerAt(signers[0].signing_url.replace(/^.*\/s\//, `${server.url}/s/`));
  async function signFromOutbox(envelope) {
    const signer = signerOf(envelope);
    succeeded(await signer.post('/code'));
    const [code] = (await newestMail(server, desk.client)).text.match(/^\d{6}$/m);
    return succeeded(await signer.sign({ ...IDENTITY, code }));
  }
  const LOWERED = { achieved_assurance_level: 'simple', assurance_level_reason: 'code_in_outbox' };

  test('no door sends to someone who needs a code by e-mail', async () => {
    const slots = [{ name: 'Inquilino', level: 'advanced' }];
    const template = await makeTemplate(server.context, home.owner, home.unit_id, { slots, boxes: [] });
    await setOpenToApi(server.context, { member: home.owner, id: template.id, version: 1 }, true);
    const inConsole = { ...JOAO, level: 'advanced', cpf: CPF, birthDate: IDENTITY.birth_date };
    const [draft, partnerDraft] = [await desk.draft({ signers: [inConsole] }), await partner.draft()];
    const bySms = { ...ADVANCED, phone: providers.newPhone(), notification_channel: 'sms' };
    goPublic();
    const sent = await api.send({ signers: [bySms, BRUNO] });

    const refused = (act, code = '422 channel_not_configured') => expectRefusal(server, act, code, 'mail server');
    expect(await refused(() => api.create({ signers: [BRUNO, ADVANCED] }))).toMatchObject({
      param: 'signers[1]',
      meta: { channel: 'email' },
    });
    await refused(() => api.create({ signers: [{ ...ADVANCED, notification_channel: 'none' }] }));
    const fromTemplate = { file: undefined, template_id: template.id };
    await refused(() => api.create({ ...fromTemplate, signers: [{ ...ANA, ...IDENTITY, slot: 'Inquilino' }] }));
    const json = { notification_channel: 'email' };
    await refused(() => api.patch(`/envelopes/${sent.id}/signers/${sent.signers[0].id}`, { json }));
    const partnerCode = '422 mysign.document.channel_not_configured';
    await refused(() => partner.create({ send_immediately: true }), partnerCode);
    await refused(() => partner.post(`/documents/${partnerDraft.id}/send`), partnerCode);
    await refused(() => desk.act(draft, 'rehearsal'));
    await refused(() => desk.send(draft));
    const rows = [
      ['Nome do inquilino', 'E-mail do inquilino', 'CPF do inquilino', 'Data de nascimento do inquilino'],
      [ANA.name, ANA.email, CPF, IDENTITY.birth_date],
    ];
    const bulk = await uploadBulk(desk.client, template.id, excelCsv(rows));
    expect(await bulk.check()).toMatchObject({ status: 'draft', stopReason: 'channel_not_configured' });
  });

  test.skipIf(lacks('pdftotext'))('a trial on loopback signs, and every record says simple and why', async () => {
    const envelope = await api.send({ signers: [ADVANCED] });
    const receipt = await signFromOutbox(envelope);
    expect(receipt).toMatchObject(LOWERED);
    expect(succeeded(await signerOf(envelope).get()).receipt).toEqual(receipt);
    expect((await api.read(envelope.id)).signers[0].achieved_assurance_level).toBe('simple');
    expect((await evidenceOf(envelope)).signers[0].proof).toMatchObject({
      required_level: 'advanced',
      achieved_level: 'simple',
      level_reason: 'code_in_outbox',
      checks: ['link', 'name_stated', 'consent', 'code', 'cpf_stated', 'cpf_agreed', 'birth_date_matched'],
    });
    expect(await sheetOf(envelope)).toContain(
      'Simples (exigida: avançada). O código de uso único não conta, pois o remetente podia lê-lo',
    );
  });

  test('an envelope that is already out can be mended and signed, as simple', async () => {
    const { id, signers } = await api.send({ signers: [ADVANCED, BRUNO] });
    goPublic();
    const json = { email: 'ana.souza@example.com' };
    const mended = succeeded(await api.patch(`/envelopes/${id}/signers/${signers[0].id}`, { json }));
    expect(await signFromOutbox({ signers: mended.signers })).toMatchObject(LOWERED);
  });

  test('a test envelope is sent, and signed as simple', async () => {
    goPublic();
    expect(await signFromOutbox(await home.apis[1].send({ signers: [ADVANCED, BRUNO] }))).toMatchObject(LOWERED);
  });

  test('a code counts for nothing if it was meant for mail and the worker had no server to give it to', async () => {
    const envelope = await api.send({ signers: [ADVANCED, BRUNO] });
    settings.smtpUrl = 'smtp://127.0.0.1';
    expect(await signFromOutbox(envelope)).toMatchObject(LOWERED);
  });
});
