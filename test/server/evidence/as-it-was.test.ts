import { describe, expect, onTestFinished, test } from 'vitest';
import { ifMatch } from '../../support/console.js';
import { workspaceWithDesk } from '../../support/console-envelopes.js';
import { IDENTITY } from '../../support/envelope-api.js';
import { call, outcome, succeeded } from '../../support/http.js';
import { useSmtp } from '../../support/mail.js';
import { attachmentsOf, JUDGES, objections, pageTexts } from '../../support/pdf-judges.js';
import { SMS, usePhoneProviders } from '../../support/phone-providers.js';
import { lacks } from '../../support/prerequisites.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { someone } from '../../support/signing-cases.js';
import { unzip } from '../../support/unzip.js';

const smtp = await useSmtp();
const providers = await usePhoneProviders();
const server = await useServer({ settings: { ...providers.settings, SMTP_URL: smtp.url } });

const textOf = async (pdf) => (await pageTexts(pdf)).join(' ');
async function changeSettings({ client }, json: object) {
  const { version } = succeeded(await client.get('/workspace'));
  succeeded(await client.patch('/workspace', { json, ...ifMatch(version) }));
}

test.skipIf(lacks(...JUDGES))(
  'nothing that is changed after sending shows in what is said of the envelope',
  async () => {
    const { desk } = await workspaceWithDesk(server);
    const { client } = desk;
    const role = succeeded(await client.post('/catalogues/roles', { json: { name: 'Contratante do plano' } }));
    const [ana, bruno] = ['Ana Souza', 'Bruno Lima'].map((name, index) =>
      someone(name, { level: 'simple', roleId: role.id, routingOrder: index + 1 }),
    );
    const envelope = await desk.sent({ signers: [ana, bruno], order: 'sequential' });
    const firstMail = await smtp.waitFor(ana.email);

    await changeSettings(desk, { name: 'Zenith', locale: 'en', timezone: 'Asia/Tokyo' });
    succeeded(await client.patch(`/catalogues/roles/${role.id}`, { json: { name: 'Avalista' }, ...ifMatch(1) }));
    succeeded(await client.patch('/profile', { json: { name: 'Olívia Prado' }, ...ifMatch(1) }));
    server.context.settings.publicUrl = server.url.replace('localhost', '127.0.0.1');
    onTestFinished(() => {
      server.context.settings.publicUrl = server.url;
    });

    const asSent = { sender: 'Acme', sender_person: 'Olga Lima', timezone: 'America/Sao_Paulo', locale: 'pt-BR' };
    expect(succeeded(await signerAt(firstMail.link).get()).envelope).toMatchObject(asSent);
    succeeded(await signerAt(firstMail.link).sign());
    const secondMail = await smtp.waitFor(bruno.email);
    const words = ({ from, subject, text, link }, { name }) =>
      [from.text, subject, text.replace(link, '').replace(name, '')].join('\n');
    expect(words(secondMail, bruno)).toBe(words(firstMail, ana));
    succeeded(await desk.act(envelope, `signers/${envelope.signers[1].id}/resend`));
    expect((await signerAt(secondMail.link).get()).body.error.meta).toEqual({ sender: 'Acme' });
    succeeded(await (await desk.asSigner(envelope, 1)).sign());

    const download = async (kind) => (await client.get(`/envelopes/${envelope.id}/${kind}`)).bytes;
    const certified = await download('artifacts/signed');
    const authority = String((await call('GET', `${server.url}/.well-known/chancela/ca.pem`)).bytes);
    expect(await objections(certified, [authority])).toEqual([]);
    const dossier = await unzip((await client.post(`/envelopes/${envelope.id}/dossier`)).bytes);
    for (const pdf of [certified, await download('artifacts/certificate'), dossier['statement.pdf']]) {
      const text = await textOf(pdf);
      for (const said of ['Remetente Acme', 'Titular Acme', 'Contratante do plano', 'UTC-03:00'])
        expect(text).toContain(said);
      expect(text + pdf.toString('latin1')).not.toMatch(/Zenith|Avalista|UTC\+09|1:\d+\/verify/);
    }
    const evidence = JSON.parse(String((await attachmentsOf(certified)).get('evidence.json')));
    expect(evidence.envelope).toMatchObject({ company: 'Acme', locale: 'pt-BR', public_url: server.url });
    expect(evidence.envelope).not.toHaveProperty('settings_copied_at');
    expect(evidence.signers.map(({ role }) => role)).toEqual(['Contratante do plano', 'Contratante do plano']);
    expect((await desk.read(envelope)).signers[0].role).toBe('Contratante do plano');
    expect(succeeded(await call('GET', `${server.url}/api/verify/${envelope.verificationCode}`))).toMatchObject({
      company: 'Acme',
      timezone: 'America/Sao_Paulo',
    });
    expect((await smtp.waitFor(ana.email, /./, 2)).from.value[0].name).toBe('Acme');

    const later = await desk.sent({ signers: [ana] });
    expect(succeeded(await (await desk.asSigner(later)).get()).envelope).toMatchObject({
      sender: 'Zenith',
      sender_person: 'Olívia Prado',
    });
    expect(later.signers[0].role).toBe('Avalista');
  },
);

test('a CPF policy holds from sending or from when it is tightened, and each proof says whether it did', async () => {
  const { desk, api } = await workspaceWithDesk(server);
  const draft = await desk.draft();
  const before = await api.send({ signers: [someone(), someone()] });
  const [early, late] = before.signers.map(({ signing_url }) => signerAt(signing_url));
  succeeded(await early.sign());
  await changeSettings(desk, { cpfPolicy: 'required' });
  expect(outcome(await late.sign())).toBe('422 document_number_required');
  succeeded(await late.sign({ document_number: IDENTITY.document_number }));
  const during = succeeded(await desk.send(draft));
  await changeSettings(desk, { cpfPolicy: 'optional' });

  expect(outcome(await (await desk.asSigner(during)).sign())).toBe('422 document_number_required');
  const { signers } = succeeded(await api.artifact(before.id, 'audit_trail'));
  expect(signers.map(({ proof }) => proof.cpf_required)).toEqual([false, true]);
});

describe('a correction', async () => {
  const { api, desk } = await workspaceWithDesk(server, { channels: { sms: SMS } });
  const PEDRO = { name: 'Pedro Alves', email: 'pedro@example.com', phone: '(11) 91234-5678', ...IDENTITY };
  const SARA = { name: 'Sara Mota', email: 'sara@example.com' };
  async function corrected(changes: object, first: object = PEDRO) {
    const envelope = await api.send({ signers: [first] });
    const answer = await api.patch(`/envelopes/${envelope.id}/signers/${envelope.signers[0].id}`, { json: changes });
    const { email, phone, cpfLastFour, hasBirthDate } = (await desk.read(envelope)).signers[0];
    return [outcome(answer), email, phone, cpfLastFour, hasBirthDate];
  }

  test.skipIf(lacks('pdftotext'))('leaves to Pedro what Pedro did, and gives Sara none of it', async () => {
    const sent = await api.send({ signers: [PEDRO] });
    const pedro = signerAt(sent.signers[0].signing_url);
    succeeded(await pedro.post('/view'));
    succeeded(await pedro.post('/code'));
    for (let tries = 0; tries < 4; tries++) await pedro.sign({ document_number: '123.456.789-09' });
    const [signer] = succeeded(await desk.put(await desk.read(sent), `signers/${sent.signers[0].id}`, SARA)).signers;
    expect(signer).toMatchObject({ status: 'pending', viewedAt: null, phone: null, cpfLastFour: null });

    const sara = signerAt((await smtp.waitFor(SARA.email)).link);
    expect(outcome(await sara.post('/code'))).toBe('202');
    succeeded(await sara.sign({ document_number: '123.456.789-09' }));
    const text = await textOf((await api.artifact(sent.id, 'certificate')).bytes);
    for (const said of [
      'Pedro Alves (pedro@example.com)',
      'Pedro Alves abriu o documento',
      'Sara Mota (sara@example.com)',
      'Sara Mota assinou',
      '•••.•••.•89-09 (declarado pelo signatário, não verificado)',
    ])
      expect(text).toContain(said);
    expect(text).not.toMatch(/Sara Mota abriu|Sara Mota \(pedro|47-25/);

    const { trail, signers } = succeeded(await api.artifact(sent.id, 'audit_trail'));
    expect(signers[0].link_given_to_sender).toBe(false);
    const named = trail.filter(({ data }) => data.signer_id).map(({ type, data }) => `${type} ${data.signer_name}`);
    expect([...new Set(named)]).toEqual([
      'signer_added undefined',
      ...['signer_invited', 'signer_viewed', 'code_sent', 'identity_failed', 'signer_updated'].map(
        (type) => `${type} Pedro Alves`,
      ),
      ...['signer_invited', 'code_sent', 'signer_signed'].map((type) => `${type} Sara Mota`),
    ]);
  });

  const PHONE = '+5511912345678';
  test.each([
    ['a mended name', { name: 'Pedro Alvez' }, ['200', PEDRO.email, PHONE, '4725', true]],
    ['a mended address', { email: SARA.email }, ['200', SARA.email, PHONE, '4725', true]],
    ['someone else', SARA, ['200', SARA.email, null, null, false]],
    ['someone else at the same address', { name: SARA.name }, ['200', PEDRO.email, null, null, false]],
    ['a woman of his name', { name: 'Pedra Alves' }, ['200', PEDRO.email, null, null, false]],
    [
      'someone else with their CPF',
      { ...SARA, document_number: '12345678909' },
      ['200', SARA.email, null, '8909', false],
    ],
  ])('to %s keeps only what is theirs', async (_, changes, expected) => {
    expect(await corrected(changes)).toEqual(expected);
  });

  test('to someone else is refused while it lacks what they need, rather than borrow it', async () => {
    const unchanged = [PEDRO.email, PHONE, '4725', true];
    const advanced = { ...PEDRO, assurance_level: 'advanced' };
    expect(await corrected(SARA, advanced)).toEqual(['422 assurance_data_missing', ...unchanged]);
    const bySms = { ...PEDRO, notification_channel: 'sms' };
    expect(await corrected(SARA, bySms)).toEqual(['400 invalid_parameter', ...unchanged]);
    const toSms = { name: SARA.name, notification_channel: 'sms' };
    expect(await corrected(toSms)).toEqual(['400 invalid_parameter', ...unchanged]);
  });

  test('follows the member who says whether it is the same person', async () => {
    for (const [name, samePerson, cpfLastFour] of [
      ['Pedro Henrique Nunes', true, '4725'],
      ['Pedro Alvez', false, null],
    ]) {
      const envelope = await desk.read(await api.send({ signers: [PEDRO] }));
      const body = { name, email: PEDRO.email, samePerson };
      const { signers } = succeeded(await desk.put(envelope, `signers/${envelope.signers[0].id}`, body));
      expect(signers[0].cpfLastFour).toBe(cpfLastFour);
    }
  });
});
