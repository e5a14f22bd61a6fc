import type { Snapshot } from '../../../platform/database/index.js';
import { keyCheckOf, readSecretKey } from '../../../platform/secret-key.js';
import { StartupError } from '../../../platform/startup-error.js';
import { isMissingFile } from '../../../platform/storage/index.js';
import type { Context } from '../../context.js';
import { filesIn, holdingRemovals, mentionsIn, type NamedFile } from '../../upkeep/index.js';
import { hasWorkspaces } from '../../workspaces/index.js';
import { recordBackup } from './backup-age.js';
import { DAMAGED, MANIFEST, type Manifest, rowsEntry } from './manifest.js';
import { type AddEntry, writeArchive } from './write-archive.js';

export interface BackupReport {
  rows: number;
  files: number;
  holdsKey: boolean;
  /** Files that storage has lost or altered. The archive holds all the rest. */
  faults: string[];
}

/** By key. The value is null for a file whose key turns up only in a column that is not known to name files. */
type Wanted = Map<string, NamedFile | null>;

const NO_PASSPHRASE =
  'A backup holds every contract. Set CHANCELA_BACKUP_PASSPHRASE to encrypt it, or pass --unencrypted for a plain zip.';

/** The rows of one instant, and the files that they name. */
export async function makeBackup(context: Context, path: string, { unencrypted = false } = {}): Promise<BackupReport> {
  const { settings, secrets, clock, db } = context;
  // A scheduled backup that lacks the server's settings must not pass for a good one.
  if (!(await hasWorkspaces(db.query)))
    throw new StartupError("There is no workspace to back up. Run this with the server's own settings.");
  if (!unencrypted && !settings.backupPassphrase) throw new StartupError(NO_PASSPHRASE);
  // A key that the operator keeps apart from the data stays apart, unless the archive is encrypted.
  const secretKey = unencrypted && settings.secretKey ? null : await readSecretKey(settings);
  // A held installation's data is still that of the backup that was restored, so it keeps that backup's time.
  const madeAt = (await context.hold())?.backupAt ?? clock.now();
  const report = await writeArchive(path, unencrypted ? null : settings.backupPassphrase, (add) =>
    holdingRemovals(context, async () => {
      const wanted: Wanted = new Map();
      const { rows, migrations } = await db.snapshot(async (snapshot) => ({
        rows: await addRows(context, snapshot, add, wanted),
        migrations: snapshot.migrations,
      }));
      const manifest: Manifest = {
        format: 'chancela-backup-2',
        made_at: madeAt.toISOString(),
        migrations,
        key_check: keyCheckOf(secrets),
        secret_key: secretKey,
      };
      await add(MANIFEST, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`), { compress: true });
      return { rows, holdsKey: secretKey !== null, ...(await addFiles(context, wanted, add)) };
    }),
  );
  await recordBackup(context, clock.now());
  return report;
}

async function addRows({ storage }: Context, snapshot: Snapshot, add: AddEntry, wanted: Wanted): Promise<number> {
  // A file is stored before its row commits, so a listing made after the snapshot began has them all.
  const stored = new Set<string>();
  for await (const { storageKey } of storage.list()) stored.add(storageKey);
  let count = 0;
  async function* linesOf(table: string): AsyncIterable<Uint8Array> {
    for await (const rows of snapshot.rows(table)) {
      count += rows.length;
      for (const file of rows.flatMap((row) => filesIn(table, row)))
        wanted.set(file.storageKey, wanted.get(file.storageKey) ?? file);
      for (const key of mentionsIn(table, rows)) if (stored.has(key) && !wanted.has(key)) wanted.set(key, null);
      yield Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
    }
  }
  for (const { name } of snapshot.tables) await add(rowsEntry(name), linesOf(name), { compress: true });
  return count;
}

async function addFiles(
  { storage }: Context,
  wanted: Wanted,
  add: AddEntry,
): Promise<Pick<BackupReport, 'files' | 'faults'>> {
  const report = { files: 0, faults: [] as string[] };
  for (const [storageKey, file] of wanted) {
    const name = entryOf(storageKey, file);
    const content = await storage
      .salvage(storageKey)
      .catch((error) => (isMissingFile(error) ? null : Promise.reject(error)));
    if (!content) {
      if (file) report.faults.push(`${name} is missing from storage.`);
      continue;
    }
    const sha256 = await add(name, content, { compress: false });
    report.files += 1;
    if (file?.sha256 && file.sha256 !== sha256) report.faults.push(`${name} was altered in storage.`);
  }
  if (report.faults.length > 0) await add(DAMAGED, Buffer.from(`${report.faults.join('\n')}\n`), { compress: true });
  return report;
}

/** Named so that someone with only `unzip` can find a contract. */
function entryOf(storageKey: string, file: NamedFile | null): string {
  if (!file?.envelopeId) return `files/other/${storageKey}`;
  const label = file.kind ?? (file.table === 'envelope_files' ? 'original' : 'attachment');
  return `files/${file.envelopeId}/${label}-${storageKey}.${file.extension ?? 'pdf'}`;
}
