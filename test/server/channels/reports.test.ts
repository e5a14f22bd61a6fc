import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/domain/time.js';
import { workspaceWithDesk } from '../../support/console-envelopes.js';
import { succeeded } from '../../support/http.js';
import { reportAsMeta, reportAsTwilio, SMS, usePhoneProviders, WHATSAPP } from '../../support/phone-providers.js';
import { useServer } from '../../support/server.js';

const providers = await usePhoneProviders();
const server = await useServer({ settings: providers.settings });
server.clock.freeze();
const { api, desk } = await workspaceWithDesk(server, {
  channels: { whatsapp: WHATSAPP, sms: { ...SMS, delivery_reports: true } },
});
const accounts = async () => succeeded(await desk.client.get('/channels'));
const { reportsUrl } = (await accounts()).whatsapp;

async function pass(milliseconds: number) {
  await server.settle();
  server.clock.advance(milliseconds);
  await server.settle();
}

/** With no code, the message was delivered. */
async function report(message, code?: number) {
  const answer =
    message.channel === 'whatsapp'
      ? await reportAsMeta(reportsUrl, message, code ? 'failed' : 'delivered', { code })
      : await reportAsTwilio(message.form.StatusCallback, message, code ? 'undelivered' : 'delivered', { code });
  expect(answer.status).toBe(200);
}

async function invite(channel: string, ...faults) {
  const phone = providers.newPhone();
  providers.fail(phone, ...faults);
  const { id } = await api.send({ signers: [{ name: 'Ana Souza', phone, notification_channel: channel }] });
  await server.settle();
  const stored = server.db.selectFrom('messages').select('encryptedSecret').where('envelopeId', '=', id);
  return {
    id,
    taken: () => providers.to(phone),
    delivery: async () => (await api.read(id)).signers[0].delivery,
    keepsLink: async () => (await stored.executeTakeFirst()).encryptedSecret !== null,
  };
}

async function takeNotices() {
  const { items } = succeeded(await desk.client.get('/notices'));
  for (const { id } of items) succeeded(await desk.client.post(`/notices/${id}/dismiss`));
  return items.map(({ kind, subjectId }) => `${kind} ${subjectId}`);
}

const openNotices = async () => succeeded(await desk.client.get('/notices')).items.length;

test.each([
  ['whatsapp', 130429],
  ['whatsapp', 131042],
  ['whatsapp', 131048],
  ['sms', 30001],
  ['sms', 30002],
])('a passing failure that %s reports as %i is retried with the same link, once for each', async (channel, code) => {
  const { taken, delivery, keepsLink } = await invite(channel);
  for (let turn = 0; turn < 4; turn++) {
    for (const message of [...taken(), taken().at(-1)]) await report(message, code);
    expect(await delivery()).toMatchObject({ status: 'retrying', error: expect.stringContaining(String(code)) });
    await pass(MINUTE);
  }
  expect(taken().map(({ suffix }) => suffix)).toEqual(Array(5).fill(taken()[0].suffix));
  expect([(await delivery()).status, await keepsLink(), await openNotices()]).toEqual(['sent', true, 1]);
  await report(taken().at(-1));
  expect([await keepsLink(), await openNotices()]).toEqual([false, 0]);
});

test.each([
  ['whatsapp', 132001, ['channel_failing whatsapp']],
  ['whatsapp', 131026, []],
  ['sms', 30007, ['channel_failing sms']],
  ['sms', 30005, []],
])('a final failure that %s reports as %i is not tried again', async (channel, code, notices) => {
  const { taken, delivery, keepsLink } = await invite(channel);
  await report(taken()[0], code);
  await pass(MINUTE);
  expect([taken().length, (await delivery()).status, await keepsLink()]).toEqual([1, 'failed', false]);
  expect(await takeNotices()).toEqual(notices);
});

test.each([
  ['whatsapp', 131026],
  ['sms', 30005],
])("a report by %s that overtakes the provider's reply is not lost", async (channel, code) => {
  const { delivery } = await invite(channel, (message) => report(message, code));
  await pass(SECOND);
  expect(await delivery()).toMatchObject({ status: 'failed', error: expect.stringContaining(String(code)) });
});

test('an invitation is not tried again once its envelope is canceled', async () => {
  const { id, taken } = await invite('whatsapp');
  succeeded(await api.post(`/envelopes/${id}/cancel`));
  await report(taken()[0], 130429);
  await pass(MINUTE);
  expect(taken().map(({ purpose }) => purpose)).toEqual(['invitation', 'closed']);
});

test("a test message's report shows in the settings", async () => {
  for (const code of [131026, undefined]) {
    const json = { channel: 'whatsapp', phone: providers.newPhone(), purpose: 'code' };
    succeeded(await desk.client.post('/channels/trial', { json }));
    await report(providers.to(json.phone)[0], code);
  }
  expect((await accounts()).whatsapp.trials).toMatchObject([
    { status: 'delivered', reply: null },
    { status: 'failed', reply: '131026 Message undeliverable', maskedPhone: expect.stringContaining('•') },
  ]);
});

test("a link that no report came for is erased after a day, as is a report on another system's message", async () => {
  const { taken, keepsLink } = await invite('sms');
  await report({ ...taken()[0], id: 'SMunknown' }, 30005);
  const early = () => server.db.selectFrom('earlyReports').select('providerId').execute();
  expect([await keepsLink(), await early()]).toEqual([true, expect.arrayContaining([{ providerId: 'SMunknown' }])]);
  await pass(DAY + HOUR);
  expect([await keepsLink(), await early()]).toEqual([false, []]);
});
