import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../src/domain/time.js';
import { reminderJob } from '../../../src/features/envelopes/index.js';
import { createAuthority } from '../../../src/pki/index.js';
import { serveHere } from '../../operations/support.js';
import { signedBy } from '../../proof/tampering.js';
import { ifMatch } from '../../support/console.js';
import { workspaceWithDesk } from '../../support/console-envelopes.js';
import { IDENTITY } from '../../support/envelope-api.js';
import { call, outcome, succeeded } from '../../support/http.js';
import { useSmtp } from '../../support/mail.js';
import { pageTexts } from '../../support/pdf-judges.js';
import { SMS, usePhoneProviders, WHATSAPP } from '../../support/phone-providers.js';
import { lacks } from '../../support/prerequisites.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signAll, signerAt } from '../../support/signer.js';
import { someone } from '../../support/signing-cases.js';
import { unzip } from '../../support/unzip.js';

const smtp = await useSmtp();
const providers = await usePhoneProviders();
const server = await useServer({ settings: { ...providers.settings, SMTP_URL: smtp.url } });
const remindersTo = ({ email }) => smtp.to(email, /^(Lembrete|Reminder)/);

let lastYear = 2030;

/** A workspace on 10 March of a year of its own, at 22:15 in Manaus, with a way to walk through that month. */
async function company(workspace = {}, rest = {}) {
  const year = ++lastYear;
  const instant = (time: string) => `${year}-03-${time}:00-04:00`;
  async function reach(...times: string[]) {
    for (const time of times) {
      await server.settle();
      server.clock.set(instant(time));
    }
    await server.settle();
  }
  await reach('10T22:15');
  const made = await workspaceWithDesk(server, { workspace: { timezone: 'America/Manaus', ...workspace }, ...rest });
  return { ...made, instant, reach };
}

describe('automatic reminders', () => {
  test("follow the workspace's clock, come on the eve of the deadline, and leave the first link working", async () => {
    const { api, instant, reach } = await company({ reminder_days: 3 });
    const ana = someone();
    const envelope = await api.send({ signers: [ana], expires_at: instant('19T23:59') });
    expect(envelope.reminder_days).toBe(3);
    const counts = [];
    for (const time of [
      '12T12:00',
      '13T08:58',
      '13T09:00',
      '13T17:00',
      '16T18:30',
      '17T09:00',
      '18T09:00',
      '19T12:00',
    ]) {
      await reach(time);
      counts.push(remindersTo(ana).length);
    }
    // Nothing ran on the 16th until after dark, so that one waited for the morning.
    expect(counts).toEqual([0, 0, 1, 1, 1, 2, 3, 3]);
    const links = [envelope.signers[0].signing_url, ...remindersTo(ana).map(({ link }) => link)];
    for (const link of new Set(links)) expect(outcome(await signerAt(link).get())).toBe('200');
    const { trail } = succeeded(await api.artifact(envelope.id, 'audit_trail'));
    const actors = trail.filter(({ type }) => type === 'signer_reminded').map(({ actor }) => actor.type);
    expect(actors).toEqual(['system', 'system', 'system']);
  });

  test('are off in a new workspace, and an envelope may differ from its workspace', async () => {
    const { api, desk, reach, instant } = await company();
    const [plain, asked, declined, later] = [someone(), someone(), someone(), someone()];
    expect(await api.send({ signers: [plain], expires_at: instant('13T23:59') })).not.toHaveProperty('reminder_days');
    await api.send({ signers: [{ ...asked, locale: 'en' }], reminder_days: ' 1' });
    succeeded(await desk.client.patch('/workspace', { json: { reminderDays: 1 }, ...ifMatch(1) }));
    await api.send({ signers: [declined], reminder_days: 0 });
    await api.send({ signers: [later], reminder_days: '' });
    await reach('11T10:00', '12T10:00');
    expect([plain, asked, declined, later].map((one) => remindersTo(one).length)).toEqual([0, 2, 0, 2]);
    expect(remindersTo(asked)[0].subject).toBe('Reminder: please sign Contrato');
    for (const reminder_days of [-1, 91, 1.5, 'three']) {
      expect((await api.create({ reminder_days })).body.error).toMatchObject({ param: 'reminder_days' });
    }
  });

  test('go only to those whose turn it is, and stop with a signature or the end of the envelope', async () => {
    const { api, desk, reach, instant } = await company({ reminder_days: 1 });
    const [first, second, canceled, refused, expired, locked, unsent] = Array.from({ length: 7 }, () => someone());
    const everyone = [first, second, canceled, refused, expired, locked, unsent];
    const inLanes = [first, second].map((one, index) => ({ ...one, level: 'simple', routingOrder: index + 1 }));
    await desk.sent({ signers: inLanes, order: 'sequential' });
    const toCancel = await api.send({ signers: [canceled] });
    const toRefuse = await api.send({ signers: [refused, someone()] });
    await api.send({ signers: [expired], expires_at: instant('11T15:00') });
    const toLock = await api.send({ signers: [{ ...locked, ...IDENTITY }] });
    await server.db
      .updateTable('signers')
      .set({ lockedAt: new Date() })
      .where('id', '=', toLock.signers[0].id)
      .execute();
    await api.send({ signers: [{ ...unsent, notification_channel: 'none' }] });
    await reach('11T10:00');
    expect(everyone.map((one) => remindersTo(one).length)).toEqual([1, 0, 1, 1, 1, 0, 0]);

    succeeded(await signerAt(remindersTo(first)[0].link).sign());
    succeeded(await api.post(`/envelopes/${toCancel.id}/cancel`));
    succeeded(await signerAt(toRefuse.signers[1].signing_url).decline());
    succeeded(await api.post(`/envelopes/${toLock.id}/signers/${toLock.signers[0].id}/resend`));
    await reach('11T17:00', '12T10:00');
    expect(everyone.map((one) => remindersTo(one).length)).toEqual([1, 1, 1, 1, 1, 1, 0]);
  });

  test.skipIf(lacks('pdftotext'))(
    "take the signer's channel, or a test's outbox, and show in the dossier",
    async () => {
      const api_keys = [{ name: 'live' }, { name: 'test', test: true }];
      const channels = { whatsapp: WHATSAPP, sms: SMS };
      const { api, apis, desk, reach } = await company({ reminder_days: 1 }, { api_keys, channels });
      const signers = ['whatsapp', 'sms'].map((notification_channel) => ({
        ...someone(),
        phone: providers.newPhone(),
        notification_channel,
      }));
      await api.send({ signers });
      const observer = someone();
      const trial = await apis[1].send({ signers, observers: [observer] });
      await reach('11T10:00');
      expect(signers.map(({ phone }) => providers.to(phone).length)).toEqual([2, 2]);

      for (const { id } of trial.signers)
        succeeded(await apis[1].post(`/envelopes/${trial.id}/signers/${id}/simulate`, { json: { action: 'sign' } }));
      await server.settle();
      expect([...signers, observer].flatMap(({ email }) => smtp.to(email))).toEqual([]);
      const files = await unzip((await desk.act(trial, 'dossier')).bytes);
      const reminders = JSON.parse(String(files['messages.json'])).filter(({ kind }) => kind === 'reminder');
      expect(reminders.map(({ channel, status }) => `${channel} ${status}`)).toEqual(['whatsapp outbox', 'sms outbox']);
      expect(String(files['certificates/statement.pem'])).toContain('# TESTE - SEM VALOR LEGAL');
      expect((await pageTexts(files['statement.pdf'])).join(' ')).toMatch(/WhatsApp\s+\+55/);
    },
  );

  test('count from a reminder sent by hand, and follow changes to an envelope that is out', async () => {
    const { desk, reach, instant } = await company();
    const ana = someone();
    let envelope = await desk.sent({ signers: [{ ...ana, level: 'simple' }], expiresAt: instant('14T23:59') });
    const next = async () => (await desk.read(envelope)).signers[0].nextReminderAt;
    const iso = (time: string) => new Date(instant(time)).toISOString();
    expect(await next()).toBeNull();
    envelope = succeeded(await desk.put(envelope, 'notifications', { reminderDays: 2, observers: [] }));
    expect((await desk.trail(envelope)).at(-1).data).toEqual({ changed: ['reminder_days'] });
    expect(await next()).toBe(iso('12T09:00'));
    await reach('11T10:00');
    succeeded(await desk.act(envelope, `signers/${envelope.signers[0].id}/remind`));
    await reach('12T10:00');
    expect([remindersTo(ana).length, await next()]).toEqual([1, iso('13T09:00')]);
    await reach('13T10:00', '14T10:00');
    expect([remindersTo(ana).length, await next()]).toEqual([2, null]);
    envelope = succeeded(await desk.put(envelope, 'deadline', { expiresAt: instant('20T23:59') }));
    await reach('15T10:00');
    succeeded(await desk.put(envelope, 'notifications', { reminderDays: 0, observers: [] }));
    await reach('17T10:00', '19T10:00');
    expect(remindersTo(ana)).toHaveLength(3);
  });

  test('go once, though a second server starts and their job runs again and again', async () => {
    const { api, reach, instant } = await company({ reminder_days: 1 });
    const ana = someone();
    const { id } = await api.send({ signers: [ana] });
    await server.settle();
    const other = await serveHere({ ...server.env, CHANCELA_SMTP_URL: smtp.url });
    onTestFinished(other.close);
    other.clock.set(instant('11T09:00'));
    server.clock.set(instant('11T09:00'));
    // One process can't hold SQLite's lock twice, as two processes can.
    const contexts = server.env.CHANCELA_DATABASE_URL ? [server, other, server, other] : [server, server];
    await Promise.all(contexts.map(({ context }) => reminderJob(context).run({ subjectId: id })));
    await other.jobs.settle();
    await reach('11T09:01');
    await reminderJob(other.context).run({ subjectId: id });
    await other.jobs.settle();
    expect(remindersTo(ana)).toHaveLength(1);
  });

  test('that an outage held up are dropped once they are pointless', async () => {
    const { api, reach } = await company({ reminder_days: 1 });
    const [signs, waits, canceled] = [someone(), someone(), someone()];
    const envelope = await api.send({ signers: [signs, waits] });
    const toCancel = await api.send({ signers: [canceled] });
    await server.settle();
    await smtp.stop();
    await reach('11T09:00');
    succeeded(await signerAt(envelope.signers[0].signing_url).sign());
    succeeded(await api.post(`/envelopes/${toCancel.id}/cancel`));
    await smtp.start();
    await reach('11T09:30', '11T10:00');
    expect([signs, waits, canceled].map((one) => remindersTo(one).length)).toEqual([0, 1, 0]);
  });
});

describe('observers', () => {
  test('get one mail each, with the certified PDF, and nothing before it', async () => {
    const { api, reach } = await company({ reminder_days: 1 });
    const [ana, lawyer] = [someone(), someone()];
    const observers = [lawyer, { ...lawyer, email: lawyer.email.toUpperCase() }, ana];
    const envelope = await api.send({ signers: [ana], observers });
    expect(envelope).toMatchObject({ observers, signers: [{ email: ana.email }] });
    await api.post(`/envelopes/${(await api.send({ observers: [lawyer] })).id}/cancel`);
    await reach('11T10:00');
    await signAll(envelope);
    await reach('11T10:01');
    const [mail, ...others] = smtp.inbox.filter(({ recipients }) => recipients[0].toLowerCase() === lawyer.email);
    expect([mail.subject, others.length, smtp.to(ana.email, /^Assinado/).length]).toEqual(['Assinado: Contrato', 0, 1]);
    expect(mail.text).toContain('indicou você para receber uma cópia');
    expect(mail.link).toBeUndefined();
    expect(mail.attachments[0].content.equals((await api.artifact(envelope.id, 'signed')).bytes)).toBe(true);
  });

  test('get a link of 30 days when the mail server refuses the file', async () => {
    const { api, desk } = await company({ locale: 'en' });
    const [lawyer, notary] = [someone(), someone()];
    smtp.rules.maxBytes = 100_000;
    onTestFinished(() => {
      smtp.rules.maxBytes = Number.POSITIVE_INFINITY;
    });
    const file = await samplePdf({ padding: 100_000 });
    const envelope = await api.send({ observers: [lawyer], file });
    const alreadySigned = await signedBy(await createAuthority(server.clock.now()), file);
    const withSheetApart = await api.send({ observers: [notary], file: alreadySigned });
    await signAll(envelope);
    await signAll(withSheetApart);
    const zipLink = (await smtp.waitFor(notary.email)).link;
    const files = await unzip((await call('GET', `${zipLink}?utm_source=mail`)).bytes);
    for (const kind of ['signed', 'certificate'])
      expect(files[`${kind}.pdf`].equals((await api.artifact(withSheetApart.id, kind)).bytes)).toBe(true);
    expect((await call('HEAD', zipLink)).status).toBe(200);
    expect((await desk.trail(withSheetApart)).filter(({ data }) => data.kind === 'observer_copy')).toHaveLength(1);
    const expectDead = async (url: string) => {
      const { status, bytes } = await call('GET', url, { headers: { 'accept-language': 'en' } });
      expect([status, String(bytes)]).toEqual([404, expect.stringContaining('>This link does not work</h1>')]);
    };
    await expectDead(zipLink.replace(withSheetApart.id, envelope.id));
    await expectDead(zipLink.slice(0, -1));
    succeeded(await desk.act(withSheetApart, 'trash'));
    succeeded(await desk.client.delete(`/envelopes/${withSheetApart.id}`));
    await expectDead(zipLink);

    const { link, text } = await smtp.waitFor(lawyer.email);
    expect(text).toContain('named you to get a copy');
    server.clock.advance(30 * DAY - HOUR);
    expect((await call('GET', link)).bytes.equals((await api.artifact(envelope.id, 'signed')).bytes)).toBe(true);
    server.clock.advance(HOUR + MINUTE);
    await expectDead(link);
  });

  test('are checked like any input, copied with an envelope, and erased with it', async () => {
    const { api, desk } = await company();
    const lawyer = someone();
    const refusal = async (observers) => {
      const { code, param } = (await api.create({ observers })).body.error;
      return `${code} ${param}`;
    };
    expect(await refusal([{ ...lawyer, email: 'ana@' }])).toBe('invalid_parameter observers[0].email');
    expect(await refusal([{ ...lawyer, role: 'cc' }])).toBe('unknown_field role');
    expect(await refusal(Array(21).fill(lawyer))).toBe('invalid_parameter observers');
    expect(await refusal('[{')).toBe('invalid_parameter observers');

    const draft = await desk.draft({ observers: [lawyer], reminderDays: 5 });
    const resaved = succeeded(await desk.put(draft, 'details', { ...desk.details, observers: [lawyer] }));
    expect(resaved).toMatchObject({ version: draft.version, reminderDays: 5 });
    expect(succeeded(await desk.act(draft, 'copy'))).toMatchObject({ observers: [lawyer], reminderDays: 5 });
    succeeded(await desk.act(draft, 'trash'));
    succeeded(await desk.client.delete(`/envelopes/${draft.id}`));
    expect(await server.db.selectFrom('envelopes').select('observers').where('id', '=', draft.id).execute()).toEqual([
      { observers: [] },
    ]);
  });
});
