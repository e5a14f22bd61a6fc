import { mkdir } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { peekAtDatabase, type RawRow, withEmptyDatabase } from '../../../platform/database/index.js';
import type { Log } from '../../../platform/log.js';
import { installKeyFile, keyCheckOf, readSecretKey } from '../../../platform/secret-key.js';
import { createSecrets } from '../../../platform/secrets.js';
import type { Settings } from '../../../platform/settings.js';
import { StartupError } from '../../../platform/startup-error.js';
import { isMissingFile, openStore, storageKeysIn } from '../../../platform/storage/index.js';
import { hasWorkspaces } from '../../workspaces/index.js';
import { DAMAGED, keyIn, type Manifest, rowsEntry } from './manifest.js';
import { type Archive, withArchive } from './read-archive.js';
import { restoredRows } from './restored-rows.js';

export interface RestoreReport {
  madeAt: string;
  rows: number;
  files: number;
  /** Files that storage had lost or altered before the backup. */
  faults: string[];
}

const FILES_AT_ONCE = 8;

/**
 * Leaves the installation held. The whole archive is checked first, the files go next and the rows in one transaction,
 * so one that fails leaves the installation empty, to be tried again.
 */
export function restoreBackup(
  settings: Settings,
  log: Log,
  path: string,
  { isMove = false } = {},
): Promise<RestoreReport> {
  return withArchive(path, settings.backupPassphrase, async (archive) => {
    const { manifest, names } = archive;
    const keyToInstall = await chooseKey(settings, manifest);
    const files = filesIn(archive);
    const faults = names.includes(DAMAGED) ? (await text(archive.read(DAMAGED))).trimEnd().split('\n') : [];
    const report = { madeAt: manifest.made_at, rows: 0, files: files.size, faults };
    for (const name of names) for await (const _ of archive.read(name));
    await mkdir(settings.dataDir, { recursive: true, mode: 0o700 });
    await withEmptyDatabase(settings, log, manifest.migrations, async (fill) => {
      const unread = new Set(names.filter((name) => name.startsWith('rows/')));
      const restoring = { backupAt: new Date(manifest.made_at), isMove };
      await withFiles(settings, log, archive, { files, faults }, () =>
        fill(async function* (table) {
          unread.delete(rowsEntry(table));
          for await (const row of restoredRows(table, rowsIn(archive, table), restoring)) {
            report.rows += 1;
            yield row;
          }
        }),
      );
      for (const name of unread) log.warn(`${name} is of no table that Chancela has, and was not restored`);
      if (keyToInstall) await installKeyFile(settings.dataDir, keyToInstall);
    });
    return report;
  });
}

export function secretKeyOf({ backupPassphrase }: Settings, path: string): Promise<string> {
  return withArchive(path, backupPassphrase, async ({ manifest }) => keyIn(manifest, backupPassphrase));
}

/** Null when the installation has the right key already. */
async function chooseKey(settings: Settings, manifest: Manifest): Promise<string | null> {
  const present = await readSecretKey(settings).catch((error) => (isMissingFile(error) ? null : Promise.reject(error)));
  if (present && keyCheckOf(createSecrets(present)) === manifest.key_check) return null;
  if (!settings.secretKey) return keyIn(manifest, settings.backupPassphrase);
  const advice = manifest.secret_key ? ' "chancela restore --print-key FILE" prints the right one.' : '';
  throw new StartupError(`CHANCELA_SECRET_KEY is not the key that this backup was made under.${advice}`);
}

/** The entries that are stored files, by their keys. */
function filesIn({ names }: Archive): Map<string, string> {
  const files = new Map<string, string>();
  for (const name of names.filter((one) => one.startsWith('files/'))) {
    const storageKey = storageKeysIn(name).at(-1);
    if (!storageKey) throw new StartupError(`The backup holds ${name}, which is not named like a stored file.`);
    files.set(storageKey, name);
  }
  return files;
}

/** Stores the files and then loads the rows. If that fails, it takes back the files that the store did not have. */
async function withFiles(
  settings: Settings,
  log: Log,
  { read }: Archive,
  { files, faults }: { files: Map<string, string>; faults: string[] },
  loadRows: () => Promise<void>,
): Promise<void> {
  const store = await openStore(settings);
  const added = new Set(files.keys());
  for await (const { storageKey } of store.list()) added.delete(storageKey);
  // The store's copy may have been mended since, and then it is the only good one.
  const damaged = new Set(faults.flatMap((fault) => storageKeysIn(fault)));
  const waiting = [...files].filter(([storageKey]) => added.has(storageKey) || !damaged.has(storageKey)).values();
  const failures: unknown[] = [];
  async function storeFiles(): Promise<void> {
    for (const [storageKey, name] of waiting) {
      if (failures.length > 0) return;
      await store.put(storageKey, read(name)).catch((error) => failures.push(error));
    }
  }
  async function takeBack(): Promise<void> {
    // A commit may have succeeded although its answer was lost.
    if (await peekAtDatabase(settings, log, hasWorkspaces)) return;
    for (const storageKey of added) await store.remove(storageKey);
  }
  try {
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, storeFiles));
    if (failures.length > 0) throw failures[0];
    await loadRows();
  } catch (error) {
    await takeBack().catch((err) => log.error({ err }, 'The files that were restored so far are still in storage'));
    throw error;
  }
}

async function* rowsIn({ read }: Archive, table: string): AsyncIterable<RawRow> {
  const decoder = new TextDecoder();
  let rest = '';
  for await (const chunk of read(rowsEntry(table))) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
}
