import { randomUUID } from 'node:crypto';
import type { BrowserContextOptions } from 'playwright-core';
import type { Permission } from '../../src/domain/access/permissions.js';
import { startSession } from '../../src/features/accounts/index.js';
import { newId } from '../../src/platform/ids.js';
import { DESKTOP, type OpenPage } from './browser.js';
import { type Answer, client } from './http.js';
import type { TestServer } from './server.js';

const COOKIE = 'chancela_session';

/** The console's routes as its own pages call them, with the session's token if there is one. */
export function consoleClient(url: string, token = '') {
  const cookie = token ? { cookie: `${COOKIE}=${token}` } : {};
  return { ...client(`${url}/api/console`, { origin: url, ...cookie }), url, token };
}

export type ConsoleClient = ReturnType<typeof consoleClient>;

/** The client of the session that an answer started. */
export function sessionFrom(url: string, answer: Answer): ConsoleClient {
  const token = answer.headers.get('set-cookie')?.match(`${COOKIE}=([^;]+)`)?.[1];
  if (!token) throw new Error(`No session was started: ${answer.status} ${answer.bytes}`);
  return consoleClient(url, token);
}

/** Spread into a call's options. */
export function ifMatch(version: number) {
  return { headers: { 'if-match': `"${version}"` } };
}

/** A session for a member, such as `workspace.owner`, without the cost of checking a password. */
export async function logIn(server: TestServer, member: { id: string; workspaceId: string }) {
  const who = { userId: member.id, workspaceId: member.workspaceId };
  const token = await server.context.db.transact((tx) => startSession(tx, who, server.clock.now()));
  return { ...consoleClient(server.url, token), id: member.id, workspaceId: member.workspaceId };
}

/** A new member, logged in, with an access profile of their own and the owner's password. */
export async function addMember(
  server: TestServer,
  workspace: { workspace_id: string; owner: { id: string } },
  permissions: readonly Permission[],
  { name = 'Marcos Teixeira', units = null as string[] | null } = {},
) {
  const { db } = server;
  const [id, profileId, workspaceId, createdAt] = [newId(), newId(), workspace.workspace_id, server.clock.now()];
  const tag = randomUUID().slice(0, 8);
  const email = `marcos.${tag}@example.com`;
  const passwordHash = db.selectFrom('users').select('passwordHash').where('id', '=', workspace.owner.id);
  await db.insertInto('users').values({ id, email, name, passwordHash, version: 1, createdAt }).execute();
  await db
    .insertInto('accessProfiles')
    .values({ id: profileId, workspaceId, name: tag, nameKey: tag, permissions: [...permissions], version: 1 })
    .execute();
  await db.insertInto('members').values({ workspaceId, userId: id, profileId, unitIds: units, createdAt }).execute();
  return { ...(await logIn(server, { id, workspaceId })), email, name, profileId };
}

/** A browser on a laptop, already in the client's session. */
export function openConsole(
  open: OpenPage,
  { url, token }: ConsoleClient,
  path = '/',
  options?: BrowserContextOptions,
) {
  const cookie = { name: COOKIE, value: token, domain: new URL(url).hostname, path: '/api/console', expires: -1 };
  const cookies = [{ ...cookie, httpOnly: true, secure: false, sameSite: 'Lax' as const }];
  return open(url + path, { ...DESKTOP, storageState: { cookies, origins: [] }, ...options });
}
