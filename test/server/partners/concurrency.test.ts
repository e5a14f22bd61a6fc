import { afterAll, expect, test } from 'vitest';
import { DAY } from '../../../src/domain/time.js';
import { replaceApplicationKey, revokeApiKey } from '../../../src/features/partners/index.js';
import { ANA, BRUNO, envelopeApi, IDENTITY } from '../../support/envelope-api.js';
import { outcome } from '../../support/http.js';
import { integrationApi } from '../../support/integration-api.js';
import { spawnServer } from '../../support/processes.js';
import { useServer } from '../../support/server.js';
import { tally } from '../../support/signing-cases.js';
import { FAST, invitedTo } from './helpers.js';

const server = await useServer();
const replica = await spawnServer(server.env, ['--role', 'web']);
afterAll(() => replica.stop());

const signers = [ANA, BRUNO].map((person) => ({ ...person, ...IDENTITY }));

/** A workspace whose calls go to the two replicas in turn. */
async function onBothReplicas(plan = {}) {
  const workspace = await server.workspace({
    workspace: { plan },
    api_keys: [
      { name: 'erp', ...FAST },
      { name: 'slow', rate_limit_per_second: 1 },
    ],
    applications: [{ name: 'OS' }],
  });
  const apis = [workspace.api, envelopeApi(replica.url, workspace.api.token)];
  const partners = [workspace.partner, integrationApi(replica.url, workspace.partner.key)];
  const create = {
    v1: (key, index = 0) => apis[index % 2].create({ signers }, key),
    integration: (key, index = 0) =>
      partners[index % 2].create({ signers, integration_id: key, send_immediately: true }),
  };
  const stored = () =>
    server.db.selectFrom('envelopes').select('id').where('workspaceId', '=', workspace.workspace_id).execute();
  return { workspace, apis, partners, create, stored };
}

const twenty = (call) => Promise.all(Array.from({ length: 20 }, (_, index) => call(index)));

test.each([
  ['v1', { 201: 20 }, 'idempotent-replayed'],
  ['integration', { 201: 1, 200: 19 }, 'x-idempotent-replay'],
])(
  'twenty identical creations at once on %s give one envelope and one invitation each',
  async (door, statuses, mark) => {
    const { create, stored } = await onBothReplicas({ monthly_envelopes: 1 });
    const files = server.storedFiles().length;
    const answers = await twenty((index) => create[door]('the-same-key', index));
    expect(tally(answers.map(outcome))).toEqual(statuses);
    expect(answers.filter(({ headers }) => headers.has(mark))).toHaveLength(19);
    const { id } = answers[0].body;
    expect(tally(answers.map(({ body }) => `${body.id} ${body.status}`))).toEqual({ [`${id} sent`]: 20 });
    expect(await stored()).toEqual([{ id }]);
    expect(await invitedTo(server, id)).toEqual([ANA.email, BRUNO.email]);
    expect(server.storedFiles()).toHaveLength(files + 1);
  },
);

test("a key's block, a revocation and a replaced key hold on the other replica at once", async () => {
  const { workspace, apis, partners } = await onBothReplicas();
  const slow = workspace.apis[1];
  server.clock.freeze();
  expect([(await slow.get('/me')).status, (await slow.get('/me')).status]).toEqual([200, 429]);
  server.clock.thaw();
  expect(outcome(await envelopeApi(replica.url, slow.token).get('/me'))).toBe('429 rate_limited');

  const statuses = async () => [(await apis[1].get('/me')).status, (await partners[1].get('/units')).status];
  expect(await statuses()).toEqual([200, 200]);
  await revokeApiKey(server.context, workspace.owner, { id: workspace.api_keys[0].id, version: 1 });
  await replaceApplicationKey(server.context, workspace.owner, { id: workspace.applications[0].id, version: 1 });
  expect(await statuses()).toEqual([401, 401]);
});

test.each([
  ['v1', '402 envelope_quota_exceeded'],
  ['integration', '402 mysign.document.envelope_quota_exceeded'],
])('twenty different creations on %s against a quota of five give five', async (door, refusal) => {
  const { create, stored } = await onBothReplicas({ monthly_envelopes: 5 });
  const files = server.storedFiles().length;
  const answers = await twenty((index) => create[door](`different-${index}`, index));
  expect(tally(answers.map(outcome))).toEqual({ 201: 5, [refusal]: 15 });
  expect(await stored()).toHaveLength(5);
  expect(server.storedFiles()).toHaveLength(files + 5);

  const keyOf = (status) => `different-${answers.findIndex((answer) => answer.status === status)}`;
  expect((await create[door](keyOf(201))).body.status).toBe('sent');
  server.clock.advance(32 * DAY);
  const nextMonth = await create[door](keyOf(402));
  server.clock.advance(-32 * DAY);
  expect(nextMonth.status).toBe(201);
});
