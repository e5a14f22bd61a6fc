import { randomBytes } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { type Kysely, sql } from 'kysely';
import { v7 } from 'uuid';
import { readSettings } from '../src/config.js';
import { verificationCodeFrom } from '../src/domain/envelopes/verification-code.js';
import { DAY } from '../src/domain/time.js';
import { startSession } from '../src/features/accounts/index.js';
import { inBatches, openDatabase } from '../src/platform/database/index.js';
import { createLog } from '../src/platform/log.js';
import { contract } from './documents.js';
import { compared, figure, inParallel, inTurns, percentile, type Row, until } from './measure.js';
import { type Rig, withRig } from './rig.js';

const ORIGINALS = 50;
/** Each query with whether it finds anything. One that finds nothing is where a missing index shows. */
const LISTS = Object.entries({
  '/v1/envelopes': true,
  '/v1/envelopes?status=completed': true,
  '/v1/envelopes?status=declined': false,
  '/api/console/envelopes': true,
  '/api/console/envelopes?status=declined': false,
});
const SEARCHES = Object.entries({
  '/api/console/envelopes?q=joao': true,
  '/api/console/envelopes?q=conceicao+lucio': true,
  '/api/console/envelopes?q=locacao+42': true,
  '/api/console/envelopes?q=magal': true,
  '/api/console/envelopes?q=ninguem': false,
});

const OWN_ID = 'substr(copies.id, 1, 35) || cast(position as text)';
const SIGNER_ID = `(select ${OWN_ID} from signers where signers.id = source.signer_id)`;
const JOINED_ID = 'substr(copies.id, 1, 24) || substr(source.id, 25)';
/** For each table that holds an envelope's rows from its creation: how its copies differ from the original's. */
const COPIED: Record<string, Record<string, string>> = {
  envelopes: { id: 'copies.id', creation_key: 'copies.id', verification_code: 'copies.code' },
  letterheads: {},
  signers: { id: OWN_ID },
  envelope_files: { id: OWN_ID },
  fields: { id: JOINED_ID, signer_id: SIGNER_ID },
  signing_links: { token_hash: 'copies.code || source.token_hash', signer_id: SIGNER_ID },
  trail_entries: {},
  messages: { id: JOINED_ID },
  deliveries: { id: JOINED_ID },
  artifacts: {},
  search_words: {},
};

/** Copies real envelopes in SQL, with ids spread over the past year, since sending 100,000 would take an hour. */
async function multiply(db: Kysely<unknown>, originals: string[], total: number): Promise<string[]> {
  const copies = Array.from({ length: total - originals.length }, (_, index) => ({
    id: v7({ msecs: Date.now() - Math.round(((total - index) / total) * 365 * DAY) }),
    original: originals[index % originals.length],
    code: verificationCodeFrom(randomBytes(16)),
  }));
  await sql`create table copies (id text, original text, code text)`.execute(db);
  for (const batch of inBatches(copies)) await db.insertInto('copies').values(batch).execute();
  const tables = await db.withoutPlugins().introspection.getTables();
  for (const [table, changes] of Object.entries(COPIED)) {
    const columns = tables.find(({ name }) => name === table)?.columns.map(({ name }) => name) ?? [];
    const values = columns.map((name) => ({ envelope_id: 'copies.id', ...changes })[name] ?? `source.${name}`);
    const link = table === 'envelopes' ? 'id' : 'envelope_id';
    await sql
      .raw(
        `insert into ${table} (${columns}) select ${values} from copies join ${table} source on source.${link} = copies.original`,
      )
      .execute(db);
  }
  return copies.map(({ id }) => id);
}

async function filled(rig: Rig, total: number): Promise<Record<string, () => Promise<unknown>>> {
  const { driver } = rig;
  const file = await contract(1);
  const originals: string[] = [];
  await inParallel(ORIGINALS, 4, async () => {
    const envelope = await driver.create(file);
    originals.push(envelope.id);
    await rig.invited(envelope);
    await driver.signAll(envelope);
  });
  await until(() => rig.certified() === ORIGINALS && rig.mails() === ORIGINALS * 4);
  const settings = readSettings(rig.env);
  const db = await openDatabase(settings, createLog('silent'));
  const ids = await multiply(db.query, originals, total);
  // Autovacuum would have done this long before a real table grew so large.
  if (settings.databaseUrl) await sql`analyze`.execute(db.query);
  const member = await db.query.selectFrom('members').select(['userId', 'workspaceId']).executeTakeFirstOrThrow();
  const cookie = `chancela_session=${await db.transact((tx) => startSession(tx, member, new Date()))}`;
  await db.close();
  // SQLite's copying blocks this process for minutes. Let it notice the connections that the servers closed meanwhile.
  await pause(1000);
  let turn = 0;
  async function list(queries: typeof LISTS): Promise<void> {
    const [path, finds] = queries[++turn % queries.length];
    const answer = await driver.call('GET', path, path.startsWith('/v1') ? driver.headers : { cookie });
    if (answer.includes('Contrato de') !== finds) throw new Error(`${path} answered ${answer}`);
  }
  return {
    Read: () => driver.call('GET', `/v1/envelopes/${ids[(++turn * 7919) % ids.length]}`),
    List: () => list(LISTS),
    Search: () => list(SEARCHES),
    Create: () => driver.create(file),
  };
}

export function growthRows(postgresUrl: string | null): Promise<Row[]> {
  return withRig(postgresUrl, (smallRig) =>
    withRig(postgresUrl, async (largeRig) => {
      const [small, large] = [await filled(smallRig, 10_000), await filled(largeRig, 100_000)];
      const rows: Row[] = [];
      for (const work of Object.keys(small)) {
        const [few, many] = (await inTurns([small[work], large[work]], 30, 150)).map((times) =>
          percentile(times, 0.95),
        );
        const bound = { atMost: work === 'Search' ? 3 : 1.5 };
        rows.push(
          compared(
            `${work} with 100,000 stored, p95`,
            figure(many, ' ms'),
            `10,000, ${figure(few, ' ms')}`,
            many / few,
            bound,
          ),
        );
      }
      return rows;
    }),
  );
}
