import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { after, DAY, HOUR } from '../../../src/domain/time.js';
import { writeArchive } from '../../../src/features/operations/backup/write-archive.js';
import { makeBackup } from '../../../src/features/operations/index.js';
import { MIGRATIONS } from '../../../src/platform/database/migrations/index.js';
import { logIn } from '../../support/console.js';
import { envelopeApi } from '../../support/envelope-api.js';
import { succeeded } from '../../support/http.js';
import { postgresUrl } from '../../support/installation.js';
import { lacks } from '../../support/prerequisites.js';
import { chancela } from '../../support/processes.js';
import { installationLike, plainBackup, restore, serveLike } from '../../support/restoring.js';
import { useServer } from '../../support/server.js';
import { signAll } from '../../support/signer.js';
import { unzip } from '../../support/unzip.js';

const PASSPHRASE = 'três tigres tristes';
const withPassphrase = { BACKUP_PASSPHRASE: PASSPHRASE };
const SEALED_CHUNK = 64 * 1024 + 16;

const source = await useServer();
const workspace = await source.workspace();
const contracts = [];
// Enough for the archive to span several of the cipher's chunks.
while (contracts.reduce((sum, { pdf }) => sum + pdf.length, 0) < 2 * SEALED_CHUNK) {
  const envelope = await workspace.api.send();
  await signAll(envelope);
  contracts.push({ id: envelope.id, pdf: (await workspace.api.artifact(envelope.id, 'signed')).bytes });
}
await source.settle();
const pathOf = (name: string) => join(source.dataDir, name);
const archivesLeft = (name: string) => readdirSync(source.dataDir).filter((file) => file.startsWith(name));
const secretKey = source.env.CHANCELA_SECRET_KEY ?? readFileSync(pathOf('secret.key'), 'utf8').trim();

async function emptyInstallation(settings = {}) {
  const installation = await installationLike(source, settings);
  onTestFinished(installation.remove);
  return installation;
}

/** `age` takes a passphrase only from a terminal, which `script` gives it. */
async function age(args: string) {
  const child = spawn('script', ['-qec', `age ${args}`, '/dev/null'], { cwd: source.dataDir });
  child.stdout.on('data', (text) => /(Enter|Confirm) passphrase/.test(text) && child.stdin.write(`${PASSPHRASE}\n`));
  expect(await once(child, 'close')).toEqual([0, null]);
}

test('with no passphrase it refuses, and --unencrypted holds the key if the data folder does', async () => {
  const archive = pathOf('plain.zip');
  expect(await chancela(['backup', archive], source.env)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^chancela: .*CHANCELA_BACKUP_PASSPHRASE.*--unencrypted.*\n$/),
  });
  expect(archivesLeft('plain')).toEqual([]);
  const { code, stdout } = await chancela(['backup', '--unencrypted', archive], source.env);
  expect([code, stdout]).toEqual([0, expect.stringContaining(postgresUrl ? 'needs CHANCELA_SECRET_KEY' : 'holds the')]);
  const manifest = JSON.parse(String((await unzip(readFileSync(archive)))['manifest.json']));
  expect(manifest.secret_key).toBe(postgresUrl ? null : secretKey);
});

describe('an encrypted archive', () => {
  const archive = pathOf('backup.zip.age');

  test('shows nothing, and restores with only its passphrase', async () => {
    const env = { CHANCELA_BACKUP_PASSPHRASE: PASSPHRASE };
    expect(await chancela(['backup', archive], { ...source.env, ...env })).toMatchObject({ code: 0, stderr: '' });
    expect(readFileSync(archive, 'latin1')).not.toMatch(new RegExp(`%PDF-|manifest|${contracts[0].id}|${secretKey}`));
    expect((await chancela(['restore', '--print-key', archive], env)).stdout).toBe(`${secretKey}\n`);

    const target = await serveLike(source, { settings: withPassphrase });
    const { code, stdout } = await chancela(['restore', '--resume', archive], target.env);
    const moved = await target.serve();
    onTestFinished(moved.close);
    expect([code, stdout]).toEqual([0, expect.stringContaining('Resumed, with the links kept.')]);
    for (const { id, pdf } of contracts)
      expect((await envelopeApi(moved.url, workspace.api.token).artifact(id, 'signed')).bytes.equals(pdf)).toBe(true);
  });

  // These two are about the cipher, which is slow by design and the same on both databases.
  test.skipIf(postgresUrl || lacks('age', 'script', 'unzip'))(
    'opens with age, and what age encrypts restores',
    async () => {
      await age('--decrypt --output opened.zip backup.zip.age');
      const entry = (name: string) => execFileSync('unzip', ['-p', pathOf('opened.zip'), name]);
      expect(entry(`files/${contracts[0].id}/certified-*.pdf`).equals(contracts[0].pdf)).toBe(true);
      expect(JSON.parse(String(entry('manifest.json'))).secret_key).toBe(secretKey);

      await age('--passphrase --output again.zip.age opened.zip');
      const target = await emptyInstallation(withPassphrase);
      await restore(target.env, pathOf('again.zip.age'));
      expect(target.storedFiles()).toHaveLength(source.storedFiles().length);
    },
  );

  test.skipIf(postgresUrl)('restores nothing when cut short or altered, or with no passphrase or another', async () => {
    const target = await emptyInstallation(withPassphrase);
    const whole = readFileSync(archive);
    const payloadAt = whole.indexOf('\n', whole.indexOf('\n--- ') + 1) + 1 + 16;
    const altered = Buffer.from(whole);
    altered[payloadAt + SEALED_CHUNK + 100] ^= 1;
    // Cut where a chunk ends, every chunk that is left is genuine.
    for (const bytes of [whole.subarray(0, payloadAt + 2 * SEALED_CHUNK), altered]) {
      writeFileSync(pathOf('damaged'), bytes);
      await expect(restore(target.env, pathOf('damaged'))).rejects.toThrow('not a whole backup: it was cut short or');
    }
    const given = (passphrase: string) => restore({ ...target.env, CHANCELA_BACKUP_PASSPHRASE: passphrase }, archive);
    await expect(given('')).rejects.toThrow('Set CHANCELA_BACKUP_PASSPHRASE');
    await expect(given('dois tigres tristes')).rejects.toThrow('is not the one');
    expect(readdirSync(target.dataDir)).toEqual([]);
  });
});

test('a plain archive that was altered in its last file restores none of the others', async () => {
  const target = await emptyInstallation();
  const altered = readFileSync(pathOf('plain.zip'));
  altered[altered.lastIndexOf('%PDF-')] ^= 1;
  writeFileSync(pathOf('damaged'), altered);
  await expect(restore(target.env, pathOf('damaged'))).rejects.toThrow('.pdf was altered');
  expect(readdirSync(target.dataDir)).toEqual([]);
});

test('a restore whose rows fail takes back the files that it added, and no others', async () => {
  const entries = await unzip(readFileSync(pathOf('plain.zip')));
  delete entries.SHA256SUMS;
  entries['rows/users.jsonl'] = Buffer.concat([entries['rows/users.jsonl'], entries['rows/users.jsonl']]);
  await writeArchive(pathOf('twice.zip'), null, async (add) => {
    for (const [name, bytes] of Object.entries(entries)) await add(name, bytes, { compress: false });
  });
  const target = await emptyInstallation();
  const [kept] = source.storedFiles();
  cpSync(kept, kept.replace(source.dataDir, target.dataDir));
  await expect(restore(target.env, pathOf('twice.zip'))).rejects.toThrow(/unique/i);
  expect(target.storedFiles()).toEqual([kept.replace(source.dataDir, target.dataDir)]);
  expect(existsSync(join(target.dataDir, 'secret.key'))).toBe(false);
  expect(await restore(target.env, pathOf('plain.zip'))).toMatchObject({ files: source.storedFiles().length });
});

test.each([true, false])('a backup that fails leaves no file (unencrypted: %s)', async (unencrypted) => {
  const { storage, settings } = source.context;
  vi.spyOn(storage, 'salvage').mockRejectedValueOnce(new Error('The store went away'));
  onTestFinished(() => vi.restoreAllMocks());
  const context = { ...source.context, settings: { ...settings, backupPassphrase: PASSPHRASE } };
  await expect(makeBackup(context, pathOf('failed'), { unencrypted })).rejects.toThrow('The store went away');
  expect(archivesLeft('failed')).toEqual([]);
});

test('a week without a backup raises one notice, which the next backup clears', async () => {
  async function noticesAfter(wait: number) {
    source.clock.advance(wait);
    await source.settle();
    return succeeded(await (await logIn(source, workspace.owner)).get('/notices')).items;
  }
  source.clock.freeze();
  await plainBackup(source, 'weekly.zip');
  const made_at = source.clock.now().toISOString();
  expect(await noticesAfter(7 * DAY - HOUR)).toEqual([]);
  expect(await noticesAfter(2 * HOUR)).toMatchObject([{ kind: 'backup_overdue', details: { made_at } }]);
  await plainBackup(source, 'late.zip');
  expect(await noticesAfter(0)).toEqual([]);

  const [{ id }] = await noticesAfter(8 * DAY);
  succeeded(await (await logIn(source, workspace.owner)).post(`/notices/${id}/dismiss`));
  expect(await noticesAfter(DAY)).toEqual([]);

  // As in an installation that never made one.
  await source.db.deleteFrom('installation').where('name', '=', 'last_backup_at').execute();
  await source.db.deleteFrom('notices').execute();
  expect(await noticesAfter(30 * DAY)).toEqual([]);
});

test("the copy made before a migration goes after 30 days, and an operator's own stays", async () => {
  const [older, newer] = Object.keys(MIGRATIONS).slice(-2);
  for (const [label, days] of Object.entries({ [older]: 29.5, [newer]: 28.5, holidays: 400 })) {
    const [path, madeAt] = [pathOf(`chancela.sqlite.before-${label}`), after(source.clock.now(), -days * DAY)];
    writeFileSync(path, '');
    utimesSync(path, madeAt, madeAt);
  }
  source.clock.advance(DAY);
  await source.settle();
  expect(archivesLeft('chancela.sqlite.before-').sort()).toEqual(
    [newer, 'holidays'].map((label) => `chancela.sqlite.before-${label}`),
  );
});
