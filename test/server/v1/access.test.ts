import { describe, expect, test, vi } from 'vitest';
import { SCOPES } from '../../../src/domain/access/scopes.js';
import { V1_ROUTES } from '../../../src/http/v1/door.js';
import { Outage } from '../../../src/platform/outages.js';
import { envelopeApi } from '../../support/envelope-api.js';
import { call, outcome } from '../../support/http.js';
import { startServer, useServer } from '../../support/server.js';
import { changeWorkspace, expectRefusal, FAST, NO_SUCH_ID } from '../partners/helpers.js';

const server = await useServer({ settings: { TRUSTED_PROXIES: '127.0.0.0/8,::1' } });
const allBut = SCOPES.map((lacking) => ({ name: lacking, scopes: SCOPES.filter((one) => one !== lacking), ...FAST }));
const workspace = await server.workspace({
  api_keys: [{ name: 'erp', scopes: [...SCOPES], ...FAST }, { name: 'new' }, { name: 'other' }, ...allBut],
  applications: [{ name: 'OS' }],
});
const [api, paced, otherPaced, ...lacking] = workspace.apis;
const pathOf = (route) => route.path.replace(/:\w+/g, NO_SUCH_ID);

describe('authentication', () => {
  test('a key is told about itself and its workspace', async () => {
    expect((await paced.get('/me')).body).toEqual({
      api_key: {
        id: workspace.api_keys[1].id,
        name: 'new',
        scopes: ['envelopes:read', 'envelopes:write', 'webhooks:read', 'webhooks:write'],
        rate_limit_per_second: 10,
      },
      workspace: { id: workspace.workspace_id, name: 'Acme', timezone: 'America/Sao_Paulo' },
    });
  });

  test.each([...V1_ROUTES, { method: 'GET', path: '/nowhere' }, { method: 'GET', path: '/envelopes/%zz' }])(
    'comes before anything else on $method $path',
    async (route) => {
      const url = `${server.url}/v1${pathOf(route)}?unknown=1`;
      const missing = await call(route.method, url, { headers: { 'content-type': 'no type at all' } });
      expect(missing.status).toBe(401);
      expect(missing.body.error).toEqual({
        type: 'authentication_error',
        code: 'api_key_missing',
        message: expect.stringContaining('Bearer'),
        param: null,
        meta: null,
        request_id: missing.headers.get('x-request-id'),
      });
      const wrong = await call(route.method, url, { headers: { authorization: `Bearer ${api.token}0` } });
      expect(outcome(wrong)).toBe('401 api_key_invalid');
    },
  );

  test("an application's key opens nothing here", async () => {
    expect(outcome(await envelopeApi(server.url, workspace.partner.key).get('/me'))).toBe('401 api_key_invalid');
  });

  test('plain HTTP is refused, never redirected, and the key is called leaked', async () => {
    const answer = await api.get('/me', { headers: { 'x-forwarded-proto': 'http' } });
    expect(outcome(answer)).toBe('403 https_required');
    expect(answer.body.error).toMatchObject({ type: 'permission_error', message: expect.stringContaining('leaked') });
    expect((await api.get('/me', { headers: { 'x-forwarded-proto': 'https' } })).status).toBe(200);
  });

  test.each(V1_ROUTES.filter(({ scope }) => scope))('no other scope stands in on $method $path', async (route) => {
    const answer = await lacking[SCOPES.indexOf(route.scope)][route.method.toLowerCase()](pathOf(route));
    expect(outcome(answer)).toBe('403 insufficient_scope');
    expect(answer.body.error.message).toContain(route.scope);
  });

  test('a plan without API access gets 402', async () => {
    await changeWorkspace(server, workspace, { apiAccess: false });
    const { type } = await expectRefusal(server, api.create, '402 api_access_not_in_plan');
    await changeWorkspace(server, workspace, { apiAccess: true });
    expect(type).toBe('billing_error');
  });

  test('no route deals in keys, and an unknown route or method is 404', async () => {
    const answers = [
      api.get('/api-keys'),
      api.post('/api_keys'),
      api.get('/keys'),
      api.delete('/envelopes'),
      api.get(),
    ];
    for (const answer of await Promise.all(answers)) expect(outcome(answer)).toBe('404 route_not_found');
  });
});

test.each(V1_ROUTES)('$method $path refuses a query that it does not know', async (route) => {
  const headers = route.idempotency === 'required' ? { 'idempotency-key': 'some-key' } : {};
  const answer = await api[route.method.toLowerCase()](`${pathOf(route)}?workspace_id=1`, { headers });
  expect(outcome(answer)).toBe('400 unknown_field');
  expect(answer.body.error).toMatchObject({ param: 'workspace_id', message: expect.stringContaining('workspace_id') });
});

describe('rate limits', () => {
  test("a key has a second's burst, and a request during its block starts the block again", async () => {
    server.clock.freeze();
    server.clock.advance(2000);
    for (let count = 0; count < 10; count++) expect((await paced.get('/me')).status).toBe(200);
    const over = await paced.get('/me');
    expect([outcome(over), over.body.error.type]).toEqual(['429 rate_limited', 'rate_limit_error']);
    expect(over.headers.get('retry-after')).toBe('60');
    expect((await otherPaced.get('/me')).status).toBe(200);
    for (const seconds of [59, 59]) {
      server.clock.advance(seconds * 1000);
      expect((await paced.get('/me')).headers.get('retry-after')).toBe('60');
    }
    server.clock.advance(60_000);
    for (let count = 0; count < 30; count++) {
      expect((await paced.get('/me')).status).toBe(200);
      server.clock.advance(100);
    }
    server.clock.thaw();
  });

  test("an address is limited before authentication, in each API's own words", async () => {
    const strict = await startServer({ settings: { ADDRESS_RATE_LIMIT: '2' }, role: 'web' });
    strict.clock.freeze();
    const outcomes = [];
    for (const path of ['/v1/me', '/v1/me', '/v1/me', '/api/v1/units'])
      outcomes.push(outcome(await call('GET', strict.url + path)));
    await strict.close();
    expect(outcomes.slice(1)).toEqual([
      '401 api_key_missing',
      '429 rate_limited',
      '429 mysign.integration.rate_limited',
    ]);
  });
});

test.each([
  [new Outage('The disk is away'), '503 unavailable', '503 mysign.integration.unavailable'],
  [new Error('A secret detail'), '500 internal_error', '500 mysign.integration.internal_error'],
])("the server's own fault %s is answered without its details", async (fault, onV1, onIntegration) => {
  const save = vi.spyOn(server.context.storage, 'save').mockRejectedValue(fault);
  const level = server.context.log.level;
  server.context.log.level = 'silent';
  const answers = [await api.create(), await workspace.partner.create()];
  server.context.log.level = level;
  save.mockRestore();
  expect(answers.map(outcome)).toEqual([onV1, onIntegration]);
  expect(answers[0].body.error.type).toBe('api_error');
  for (const { bytes } of answers) expect(String(bytes)).not.toContain(fault.message);
});
