import { expect, test } from 'vitest';
import { DAY } from '../../../src/domain/time.js';
import { deleteEnvelope, trashEnvelope } from '../../../src/features/envelopes/index.js';
import { ANA, BRUNO, creationForm } from '../../support/envelope-api.js';
import { outcome } from '../../support/http.js';
import { notPdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signAll } from '../../support/signer.js';
import { expectRefusal, FAST, invitedTo, trailOf } from '../partners/helpers.js';

const server = await useServer();
const { apis, owner } = await server.workspace({ api_keys: ['one', 'two'].map((name) => ({ name, ...FAST })) });
const [api, otherKey] = apis;

const marks = ({ headers }) => [headers.get('idempotent-replayed'), headers.get('idempotent-mismatch')];
const cancel = (id, key) => api.post(`/envelopes/${id}/cancel`, { headers: { 'idempotency-key': key } });

test('a creation needs a key of 8 to 120 plain characters', async () => {
  await expectRefusal(server, () => api.post('/envelopes', { body: creationForm() }), '400 idempotency_key_required');
  for (const key of ['a'.repeat(7), 'a'.repeat(121), 'with a space', 'contrato/1', 'acentuação', '']) {
    await expectRefusal(server, () => api.create({}, key), '400 idempotency_key_invalid', '8 to 120');
  }
  for (const key of ['aZ09-_aZ', 'a'.repeat(120)]) expect((await api.create({}, key)).status).toBe(201);
});

test('a repeat answers with the envelope as it is now, and creates and sends nothing', async () => {
  const { body: first } = await api.create({}, 'repeated');
  await signAll(first);
  await server.settle();
  const files = server.storedFiles();
  const same = await api.create({}, 'repeated');
  expect([same.status, ...marks(same)]).toEqual([201, 'true', null]);
  expect(same.body).toMatchObject({ id: first.id, status: 'completed', signers: [{ signing_url: null }] });
  for (const parts of [{ signers: [BRUNO] }, { file: notPdf() }, { unknown: 1 }, { signers: '[' }]) {
    const different = await api.create(parts, 'repeated');
    expect([different.status, ...marks(different), different.body]).toEqual([201, 'true', 'true', same.body]);
  }
  expect(await invitedTo(server, first.id)).toEqual([ANA.email]);
  expect(server.storedFiles()).toEqual(files);
});

test('a refused attempt does not use up its key, and each API key has keys of its own', async () => {
  expect((await api.create({ file: notPdf() }, 'refused-first')).status).toBe(422);
  const answers = [await api.create({}, 'refused-first'), await otherKey.create({}, 'refused-first')];
  expect(answers.flatMap(marks)).toEqual([null, null, null, null]);
  expect(answers[0].body.id).not.toBe(answers[1].body.id);
});

test("a creation's key is remembered for good, even after deletion", async () => {
  const { id } = (await api.create({}, 'for-good')).body;
  server.clock.advance(400 * DAY);
  await server.settle();
  await trashEnvelope(server.context, owner, id);
  expect((await api.create({}, 'for-good')).body.id).toBe(id);
  await deleteEnvelope(server.context, owner, id);
  await expectRefusal(server, () => api.create({}, 'for-good'), '409 envelope_deleted');
  expect(outcome(await api.get(`/envelopes/${id}`))).toBe('404 envelope_not_found');
});

test("another write's key is scoped to its path and remembered for 30 days", async () => {
  const [one, two] = [(await api.create({}, 'one-key-for-all')).body, await api.send()];
  const answers = await Promise.all([one.id, one.id, one.id.toUpperCase()].map((id) => cancel(id, 'one-key-for-all')));
  expect(answers.map(outcome)).toEqual(['200', '200', '200']);
  expect(answers.filter(({ headers }) => headers.has('idempotent-replayed'))).toHaveLength(2);
  expect(await trailOf(server, one.id, 'envelope_canceled')).toHaveLength(1);
  expect((await cancel(two.id, 'one-key-for-all')).body).toMatchObject({ id: two.id, status: 'cancelled' });
  for (const _attempt of [1, 2]) expect(outcome(await cancel(one.id, 'another-key'))).toBe('409 envelope_closed');
  expect(outcome(await cancel(one.id, 'short'))).toBe('400 idempotency_key_invalid');

  server.clock.advance(29 * DAY);
  await server.settle();
  expect(outcome(await cancel(one.id, 'one-key-for-all'))).toBe('200');
  server.clock.advance(2 * DAY);
  expect(outcome(await cancel(one.id, 'one-key-for-all'))).toBe('409 envelope_closed');
  await server.settle();
  expect(await server.db.selectFrom('idempotentWrites').selectAll().execute()).toEqual([]);
});

test('a resend takes no key', async () => {
  const { id, signers } = await api.send();
  const headers = { 'idempotency-key': 'resend-1' };
  const attempt = () => api.post(`/envelopes/${id}/signers/${signers[0].id}/resend`, { headers });
  await expectRefusal(server, attempt, '400 idempotency_key_not_allowed');
});
