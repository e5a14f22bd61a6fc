import { Kysely, sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../../src/config.js';
import { listEnvelopes } from '../../../src/features/envelopes/index.js';
import { openDatabase } from '../../../src/platform/database/index.js';
import { migrate } from '../../../src/platform/database/migrate.js';
import { MIGRATIONS } from '../../../src/platform/database/migrations/index.js';
import { openPostgres } from '../../../src/platform/database/postgres.js';
import { openSqlite } from '../../../src/platform/database/sqlite.js';
import { createLog } from '../../../src/platform/log.js';
import { newInstallation } from '../../support/installation.js';

const AT = "'2027-01-01T00:00:00.000Z'";
const ROWS = [
  `users (id, email, name, password_hash, version, created_at) values ('u', 'o@example.com', 'Olga', '', 1, ${AT})`,
  `workspaces (id, name, owner_id, locale, timezone, cpf_policy, default_deadline_days, qualified_signatures, api_access,
    version, created_at) values ('w', 'Acme', 'u', 'pt-BR', 'UTC', 'optional', 30, false, true, 1, ${AT})`,
  "units (id, workspace_id, name, version) values ('m', 'w', 'Matriz', 1)",
  `envelopes (id, workspace_id, unit_id, origin, creator_id, title, metadata, status, signing_order, require_cpf,
    verification_code, version, created_at) values ('e', 'w', 'm', 'member', 'u', 'T', '{"order":"São \\"7\\""}', 'draft', 'parallel', false, 'C', 1, ${AT})`,
  `signers (id, envelope_id, position, name, email, phone, routing_order, required_level, status, identity_failures)
    values ('s', 'e', 0, 'Ana', 'Ana@example.com', '+5511912345678', 1, 'simple', 'pending', 0)`,
  `fields (id, envelope_id, signer_id, position, type, page, x, y, width, height, required)
    values ('f', 'e', 's', 0, 'signature', 1, 0, 0, 1, 1, true)`,
];

test('an early envelope is found by its metadata, and its signer keeps their address and fields, on e-mail', async () => {
  const installation = await newInstallation();
  onTestFinished(installation.remove);
  const [settings, log] = [readSettings(installation.env), createLog('silent')];
  const engine = settings.databaseUrl ? openPostgres(settings.databaseUrl, log) : openSqlite(settings.dataDir);
  await migrate(engine, Object.fromEntries(Object.entries(MIGRATIONS).filter(([name]) => name < '0015')));
  const earlier = new Kysely({ dialect: engine.dialect });
  for (const row of ROWS) await sql.raw(`insert into ${row}`).execute(earlier);
  await engine.close();

  const db = await openDatabase(settings, log);
  onTestFinished(db.close);
  const kept = db.query.selectFrom('signers').innerJoin('fields', 'fields.signerId', 'signers.id');
  expect(await kept.select(['email', 'phone', 'channel', 'fields.id']).execute()).toEqual([
    { email: 'Ana@example.com', phone: '+5511912345678', channel: 'email', id: 'f' },
  ]);
  const key = { kind: 'api_key', id: 'u', workspaceId: 'w' };
  const listed = await listEnvelopes(db.query, key, { metadata: { order: 'São "7"' } }, { limit: 5 });
  expect(listed.items.map(({ envelope }) => envelope.id)).toEqual(['e']);
});
