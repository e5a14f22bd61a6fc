import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY } from '../../../src/domain/time.js';
import { makeBackup } from '../../../src/features/operations/index.js';
import { holdRow } from '../../../src/platform/hold.js';
import { postgresUrl } from '../../support/installation.js';
import { chancela } from '../../support/processes.js';
import { installationLike, plainBackup, restore, serveLike } from '../../support/restoring.js';
import { useServer } from '../../support/server.js';

const source = await useServer({ settings: { LOG_LEVEL: 'silent' } });
const { api } = await source.workspace();
await api.send();
await source.settle();

const statusAt = async (url: string, path: string) =>
  (await fetch(url + path, { headers: { authorization: `Bearer ${api.token}` } })).status;

// On PostgreSQL the key is a setting, which the restore checks.
test.skipIf(postgresUrl)(
  'a server that ran through a restore does nothing under the key that it started with',
  async () => {
    const target = await serveLike(source, { settings: { LOG_LEVEL: 'silent' } });
    const stale = await target.serve();
    onTestFinished(stale.close);
    expect((await chancela(['restore', '--resume', await plainBackup(source)], target.env)).code).toBe(0);
    for (const path of ['/v1/envelopes', '/readyz']) expect(await statusAt(stale.url, path)).toBe(503);
    await expect(stale.context.hold()).rejects.toThrow('Restart it.');
  },
);

test('a restore keeps a file that was mended after the backup, and names what the archive has damaged', async () => {
  const [path] = source.storedFiles();
  const good = readFileSync(path);
  const archive = join(source.dataDir, 'damaged.zip');
  writeFileSync(path, good.subarray(0, 100));
  const { faults } = await makeBackup(source.context, archive, { unencrypted: true });
  writeFileSync(path, good);
  expect(faults).toEqual([expect.stringContaining('was altered in storage.')]);

  const target = await installationLike(source);
  onTestFinished(target.remove);
  cpSync(path, path.replace(source.dataDir, target.dataDir));
  expect(await restore(target.env, archive)).toMatchObject({ faults });
  expect(target.storedFiles()).toHaveLength(source.storedFiles().length);
  expect(readFileSync(path.replace(source.dataDir, target.dataDir)).equals(good)).toBe(true);
});

test('the backup that ended a lapse does not bring its notice back', async () => {
  source.clock.advance(8 * DAY);
  await source.settle();
  const notices = (db) => db.selectFrom('notices').select('kind').where('kind', '=', 'backup_overdue').execute();
  expect(await notices(source.db)).toHaveLength(1);
  const target = await serveLike(source);
  await restore(target.env, await plainBackup(source, 'late.zip'));
  const restored = await target.serve();
  onTestFinished(restored.close);
  expect(await notices(restored.db)).toEqual([]);
});

test('a replica that was left running obeys the hold of a restore beneath it', async () => {
  expect(await statusAt(source.url, '/v1/envelopes')).toBe(200);
  await source.db
    .insertInto('installation')
    .values(holdRow({ backupAt: new Date() }))
    .execute();
  const now = performance.now.bind(performance);
  const later = vi.spyOn(performance, 'now').mockImplementation(() => now() + 1000);
  onTestFinished(() => later.mockRestore());
  expect(await statusAt(source.url, '/v1/envelopes')).toBe(503);
});
