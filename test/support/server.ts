import { randomUUID } from 'node:crypto';
import { afterAll } from 'vitest';
import { type Role, type Surroundings, startApp } from '../../src/app.js';
import { readSettings } from '../../src/config.js';
import type { MemberCaller } from '../../src/domain/access/caller.js';
import { PERMISSIONS } from '../../src/domain/access/permissions.js';
import { provision } from '../../src/features/operations/index.js';
import { createPdfWorkers } from '../../src/pdf/index.js';
import { hashPassword } from '../../src/platform/passwords.js';
import { testClock } from './clock.js';
import { envelopeApi } from './envelope-api.js';
import { integrationApi } from './integration-api.js';
import { migratedInstallation } from './migrated-installation.js';

export const OWNER_PASSWORD = 'correct horse battery';

// A PDF thread takes seconds to start, so the servers of one process share theirs.
// The size of that process says nothing about them.
export const sharedPdfWorkers = {
  ...createPdfWorkers({ idleMs: 120_000, ceilingBytes: Infinity }),
  close: async () => {},
};

// Hashing a password is slow by design. A hash names its own cost, so logging in with this one is quick too.
const hashCheaply = (password: string) => hashPassword(password, { N: 16, r: 1, p: 1 });

export interface ServerOptions extends Pick<Surroundings, 'pdf' | 'office' | 'budget'> {
  /** Settings, without their `CHANCELA_` prefix. */
  settings?: Record<string, string>;
  /** Variables under their own names, such as a bucket's. */
  env?: Record<string, string>;
  /** A PostgreSQL server to use, whichever database the run is on. */
  postgres?: string;
  role?: Role;
  /** The authorities that outgoing HTTPS calls trust, in PEM. */
  authorities?: string;
}

export function prefixed(settings: Record<string, string> = {}) {
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [`CHANCELA_${name}`, value]));
}

/** A provisioning file with one unhurried key of the usual scopes. `workspace` and `owner` are merged into the defaults. */
export function provisioningFile({ workspace = {}, owner = {}, ...rest }: Record<string, object> = {}) {
  return {
    workspace: { name: 'Acme', ...workspace },
    owner: {
      name: 'Olga Lima',
      email: `olga.${randomUUID().slice(0, 8)}@example.com`,
      password: OWNER_PASSWORD,
      ...owner,
    },
    api_keys: [{ name: 'erp', rate_limit_per_second: 100_000 }],
    ...rest,
  };
}

/** The real server in this process, on a free port and an empty installation, with a clock that the test moves. */
export async function startServer({
  settings,
  env,
  postgres,
  role = 'all',
  authorities,
  pdf,
  office,
  budget,
}: ServerOptions = {}) {
  const installation = await migratedInstallation(postgres);
  const clock = testClock();
  const app = await startApp(readSettings({ ...installation.env, ...env, ...prefixed(settings) }), role, {
    clock,
    authorities,
    pdf: pdf ?? sharedPdfWorkers,
    office,
    // On a busy machine, a request may wait long for a thread.
    budget: { patienceMs: 600_000, ...budget },
  });
  const url = `http://localhost:${app.port}`;
  return {
    ...installation,
    url,
    clock,
    context: app.context,
    db: app.context.db.query,
    /** Waits until every job that is due has run. */
    settle: () => app.jobs.settle(),
    /** What is queued from then on stays queued. */
    stopJobs: () => app.jobs.stop(),
    /** A new workspace: what `provision` prints, a client for each key, and its owner as a caller of use cases. */
    async workspace(changes: Record<string, object> = {}) {
      const file = provisioningFile(changes);
      const made = await provision(app.context, file, hashCheaply);
      const { ownerId } = await app.context.db.query
        .selectFrom('workspaces')
        .select('ownerId')
        .where('id', '=', made.workspace_id)
        .executeTakeFirstOrThrow();
      const owner: MemberCaller = {
        kind: 'member',
        id: ownerId,
        name: file.owner.name,
        workspaceId: made.workspace_id,
        isOwner: true,
        permissions: PERMISSIONS,
        units: 'all',
        visibleUnits: 'all',
        address: null,
      };
      const apis = made.api_keys.map(({ token }) => envelopeApi(url, token));
      const partners = made.applications.map(({ key }) => integrationApi(url, key));
      return { ...made, partners, partner: partners[0], owner, ownerEmail: file.owner.email, apis, api: apis[0] };
    },
    async close() {
      await app.close();
      await installation.remove();
    },
  };
}

/** For the top of a test file: one server for all its tests, closed after them. */
export async function useServer(options?: ServerOptions) {
  const server = await startServer(options);
  afterAll(server.close);
  return server;
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;
