import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readSettings } from '../../src/config.js';
import { discardFiles } from '../../src/features/envelopes/index.js';
import { withArchive } from '../../src/features/operations/backup/read-archive.js';
import { makeBackup, restoreBackup } from '../../src/features/operations/index.js';
import { createLog } from '../../src/platform/log.js';
import { openStore } from '../../src/platform/storage/index.js';
import { ANA, BRUNO, envelopeApi } from '../support/envelope-api.js';
import { newInstallation } from '../support/installation.js';
import { lacks } from '../support/prerequisites.js';
import { chancela } from '../support/processes.js';
import { OWNER_PASSWORD, startServer } from '../support/server.js';
import { lacksPostgres, startMinio } from '../support/services.js';
import { signAll, signerAt } from '../support/signer.js';
import { serveHere } from './support.js';

const PASSPHRASE = { CHANCELA_BACKUP_PASSPHRASE: 'três tigres tristes' };
const PLAIN = { unencrypted: true };
const restore = (env, path, options?) => restoreBackup(readSettings(env), createLog('silent'), path, options);

async function emptyInstallation(postgres: string | null) {
  const installation = await newInstallation(postgres);
  onTestFinished(installation.remove);
  return installation;
}

async function rowsOf({ db }) {
  return db.snapshot(async ({ tables, rows }) => {
    const found = {};
    for (const { name } of tables.filter((table) => table.name !== 'jobs')) {
      found[name] = [];
      for await (const batch of rows(name)) found[name].push(...batch.map((row) => JSON.stringify(row)));
      found[name] = found[name].filter((row) => !/^{"name":"(hold|last_backup_at)"/.test(row)).sort();
    }
    return found;
  });
}

test.skipIf(lacksPostgres() || lacks('minio', 'unzip'))(
  'a backup taken under load on SQLite moves to PostgreSQL and S3, and back',
  { timeout: 300_000 },
  async () => {
    const [source, minio] = await Promise.all([startServer(), startMinio()]);
    onTestFinished(() => Promise.all([source.close(), minio.stop()]));
    const { api } = await source.workspace();
    const [done, halfway] = [await api.send(), await api.send({ title: 'Locação 🏠', signers: [ANA, BRUNO] })];
    await signAll(done);
    await signerAt(halfway.signers[0].signing_url).sign();
    const certified = (await api.artifact(done.id, 'signed')).bytes;

    const archive = join(source.dataDir, 'backup.zip');
    let backup: Awaited<ReturnType<typeof chancela>>;
    void chancela(['backup', '--unencrypted', archive], source.env).then((result) => (backup = result));
    while (!backup) await signAll(await api.send());
    expect(backup).toMatchObject({ code: 0, stderr: '' });

    const unzipped = join(source.dataDir, 'unzipped');
    execFileSync('unzip', ['-q', archive, '-d', unzipped]);
    execFileSync('sha256sum', ['--check', '--quiet', 'SHA256SUMS'], { cwd: unzipped });
    const name = readdirSync(join(unzipped, 'files', done.id)).find((file) => /^certified-.*\.pdf$/.test(file));
    expect(readFileSync(join(unzipped, 'files', done.id, name)).equals(certified)).toBe(true);

    const target = { ...(await emptyInstallation(process.env.TEST_DATABASE_URL)).env, ...minio.env, ...PASSPHRASE };
    await expect(restore(target, archive)).rejects.toThrow('--print-key');
    target.CHANCELA_SECRET_KEY = (await chancela(['restore', '--print-key', archive])).stdout.trim();
    expect(await chancela(['restore', '--resume', archive], target)).toMatchObject({ code: 0, stderr: '' });
    await expect(restore(target, archive)).rejects.toThrow('already holds data');
    const healthy = await chancela(['doctor', '--deep'], target);
    expect(healthy).toMatchObject({ code: 0, stdout: expect.stringMatching(/ok +files.*\nok +trails/) });

    const moved = await serveHere(target);
    const movedApi = envelopeApi(moved.url, api.token);
    expect((await movedApi.artifact(done.id, 'signed')).bytes.equals(certified)).toBe(true);
    await signerAt(moved.url + new URL(halfway.signers[1].signing_url).pathname).sign();
    expect((await movedApi.artifact(halfway.id, 'signed')).status).toBe(200);
    await moved.close();

    const still = await serveHere(target, 'web');
    onTestFinished(still.close);
    const [second, home] = [join(source.dataDir, 'second.zip'), await emptyInstallation(null)];
    await makeBackup(still.context, second);
    await restore({ ...home.env, ...PASSPHRASE }, second, { isMove: true });
    const back = await serveHere(home.env, 'web');
    onTestFinished(back.close);
    expect(await rowsOf(back.context)).toEqual(await rowsOf(still.context));

    const storageKey = name.slice('certified-'.length, -'.pdf'.length);
    await (await openStore(readSettings(target))).put(
      storageKey,
      Readable.from([Buffer.from(certified).fill(0, 99, 100)]),
    );
    await still.context.db.query
      .deleteFrom('trailEntries')
      .where((row) => row.and({ envelopeId: halfway.id, seq: 2 }))
      .execute();
    const { code, stdout } = await chancela(['doctor', '--deep'], target);
    expect([code, ...stdout.match(/^FAULT.*/gm)]).toEqual([
      1,
      expect.stringContaining(`${storageKey} (certified of envelope ${done.id}) was altered`),
      expect.stringContaining(`${halfway.id} is broken at entry 2`),
    ]);
  },
);

test('a backup keeps what is deleted while it runs, and one that is cut short restores nothing', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const { storage, db } = server.context;
  const archive = join(server.dataDir, 'backup.zip');
  await expect(makeBackup(server.context, archive)).rejects.toThrow('no workspace');
  await (await server.workspace()).api.send();
  const stream = storage.salvage;
  vi.spyOn(storage, 'salvage').mockImplementationOnce(async (storageKey) => {
    await db.transact((tx) => discardFiles(tx, [{ storageKey }], server.clock.now()));
    await server.settle();
    return stream(storageKey);
  });
  expect(await makeBackup(server.context, archive, PLAIN)).toMatchObject({ files: 1, faults: [] });
  await expect(makeBackup(server.context, archive, PLAIN)).rejects.toThrow('exists already');
  server.clock.advance(61_000);
  await server.settle();
  expect((await makeBackup(server.context, `${archive}.2`, PLAIN)).faults).toEqual([
    expect.stringContaining('is missing'),
  ]);

  const target = await emptyInstallation(null);
  const { env } = target;
  const cut = join(server.dataDir, 'cut.zip');
  writeFileSync(cut, readFileSync(archive).subarray(0, -100));
  await expect(restore(env, cut)).rejects.toThrow('is not a whole backup');
  expect([target.storedFiles(), existsSync(join(target.dataDir, 'secret.key'))]).toEqual([[], false]);
  expect(await restore(env, archive)).toMatchObject({ files: 1 });
});

test('a plain archive whose secret key is a setting gives away no key, link or password', async () => {
  const secretKey = 'c0ffee00'.repeat(8);
  const server = await startServer({
    settings: { SECRET_KEY: secretKey, BACKUP_PASSPHRASE: PASSPHRASE.CHANCELA_BACKUP_PASSPHRASE },
  });
  onTestFinished(server.close);
  const { api } = await server.workspace();
  const { id, signers } = await api.send();
  await server.settle();
  const archive = join(server.dataDir, 'backup.zip');
  await makeBackup(server.context, archive, PLAIN);
  const contents = await withArchive(archive, null, async ({ names, read }) =>
    (await Promise.all(names.map((name) => text(read(name))))).join(),
  );
  const secrets = [
    api.token,
    OWNER_PASSWORD,
    signers[0].signing_url.split('/s/')[1],
    secretKey,
    PASSPHRASE.CHANCELA_BACKUP_PASSPHRASE,
  ];
  expect([id, ...secrets].filter((one) => contents.includes(one))).toEqual([id]);
});

test("an erasure does not wait out SQLite's lock while a backup reads", async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const { db } = server.context;
  await db.snapshot(async () => {
    await db.query.insertInto('installation').values({ name: 'written meanwhile', value: '' }).execute();
    await db.forgetDeleted();
  });
  await db.forgetDeleted();
  expect(readFileSync(join(server.dataDir, 'chancela.sqlite-wal'), 'latin1')).not.toContain('written meanwhile');
  expect((await sql`pragma busy_timeout`.execute(db.query)).rows).toEqual([{ timeout: 0 }]);
});
