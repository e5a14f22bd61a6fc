import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { PERMISSIONS } from '../../../src/domain/access/permissions.js';
import { CONSOLE_ROUTES } from '../../../src/http/console/routes.js';
import { addMember, consoleClient, ifMatch, logIn } from '../../support/console.js';
import { workspaceWithDesk } from '../../support/console-envelopes.js';
import { outcome } from '../../support/http.js';
import { useServer } from '../../support/server.js';
import { PRIVATE, ROUTE_TABLE } from './permissions-table.js';

const server = await useServer({ settings: { ALLOWED_NETWORKS: '127.0.0.1' } });
const guarded = { server, ...(await workspaceWithDesk(server, { workspace: { name: PRIVATE } })) };
const stranger = await logIn(server, (await server.workspace()).owner);
// One is in another unit, and the other sees only their own envelopes.
const colleagues = [
  await addMember(server, guarded, PERMISSIONS, { units: [await guarded.addUnit('Filial')] }),
  await addMember(
    server,
    guarded,
    PERMISSIONS.filter((permission) => permission !== 'see_unit_envelopes'),
  ),
];
const anonymous = consoleClient(server.url);

// Members are tried in a workspace of their own, since what they are allowed to do really happens.
const playground = await server.workspace();
const members = [];
for (const permissions of [[], ...PERMISSIONS.map((permission) => [permission]), PERMISSIONS]) {
  members.push({ permissions, isOwner: false, client: await addMember(server, playground, permissions) });
}
members.push({ permissions: PERMISSIONS, isOwner: true, client: await logIn(server, playground.owner) });

const rows = Object.entries(ROUTE_TABLE).map(([route, [needs, aim]]) => ({ route, needs, aim }));
const closed = rows.filter(({ needs }) => needs !== 'public');

function attempt(client, route: string, { json, version = 1, ...params }: Record<string, never> = {}, headers = {}) {
  const [method, path] = route.split(' ');
  const filled = path.replace(/:(\w+)/g, (_, name) => params[name] ?? randomUUID());
  return client[method.toLowerCase()](filled, { json, headers: { ...ifMatch(version).headers, ...headers } });
}

test('the table has every route, and no other', () => {
  expect(Object.keys(ROUTE_TABLE).sort()).toEqual(CONSOLE_ROUTES.map(({ method, path }) => `${method} ${path}`).sort());
  expect(closed.filter(({ route, aim }) => route.includes(':') && !aim)).toEqual([]);
  expect(rows.filter(({ route, needs }) => needs === 'public' && !route.includes(' /login'))).toEqual([]);
});

test.each(['GET /', 'GET /nothing/here', 'PATCH /session'])(
  '%s, which is no route, asks for a session first',
  async (route) => {
    expect(outcome(await attempt(anonymous, route))).toBe('401 session_required');
    expect(outcome(await attempt(stranger, route))).toBe('404 route_not_found');
  },
);

describe.each(closed)('$route', ({ route, needs }) => {
  test('takes a session, and never an API key', async () => {
    const { token } = guarded.api;
    expect([
      outcome(await attempt(anonymous, route)),
      outcome(await attempt(anonymous, route, {}, { authorization: `Bearer ${token}`, 'x-api-key': token })),
      outcome(await attempt(consoleClient(server.url, token), route)),
    ]).toEqual(Array(3).fill('401 session_required'));
  });

  test(`admits only: ${needs}`, async () => {
    for (const { permissions, isOwner, client } of members) {
      const allowed = isOwner || needs === 'member' || [needs].flat().some((needed) => permissions.includes(needed));
      const answer = await attempt(route === 'DELETE /session' ? await logIn(server, client) : client, route);
      const who = isOwner ? 'the owner' : `a member with [${permissions}]`;
      expect(outcome(answer), who).toMatch(allowed ? /^(?!401|403|500)/ : /^403 permission_denied$/);
    }
  });
});

test.each(closed.filter(({ aim }) => aim))(
  '$route finds nothing of another workspace or unit',
  async ({ route, aim }) => {
    const request = await aim(guarded);
    expect(outcome(await attempt(stranger, route, request))).toMatch(/^404 (?!route_not_found)/);
    for (const colleague of route.includes(' /envelopes/') ? colleagues : []) {
      expect(outcome(await attempt(colleague, route, request))).toBe('404 envelope_not_found');
    }
    // The same request finds the record for its own workspace, so it was the caller that made the difference.
    expect(outcome(await attempt(guarded.desk.client, route, request))).toMatch(/^(?!401|403|404|500)/);
  },
);

test.each(rows.filter(({ route }) => !route.startsWith('GET')))('$route refuses another origin', async ({ route }) => {
  const elsewhere = [
    { origin: 'https://other.example' },
    { origin: 'null' },
    { origin: 'http://localhost:1', 'sec-fetch-site': 'same-site' },
  ];
  for (const headers of elsewhere) {
    expect(outcome(await attempt(guarded.desk.client, route, {}, headers))).toBe('403 origin_not_allowed');
  }
});

// Last, when the rows above have filled the guarded workspace.
test("no list shows another workspace's records", async () => {
  const showing = async (client) => {
    const routes = [];
    for (const { route } of closed.filter((row) => /^GET [^:]+$/.test(row.route))) {
      if ((await attempt(client, route)).bytes.includes(PRIVATE)) routes.push(route);
    }
    return routes;
  };
  expect(await showing(stranger)).toEqual([]);
  const ofEnvelopes = ['GET /home', 'GET /envelopes', 'GET /review'];
  for (const colleague of colleagues) {
    expect((await showing(colleague)).filter((route) => ofEnvelopes.includes(route))).toEqual([]);
  }
  expect(await showing(guarded.desk.client)).toEqual(
    expect.arrayContaining(['GET /members', 'GET /outbox', ...ofEnvelopes]),
  );
});
