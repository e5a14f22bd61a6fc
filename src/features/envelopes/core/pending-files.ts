import { storageKeysOf } from '../../../domain/envelopes/input-formats.js';
import { Refusal } from '../../../domain/errors.js';
import { DamagedFile, type Storage, type StoredFile } from '../../../platform/storage/index.js';

/** Files written ahead of the transaction that will name them. */
export class PendingFiles {
  private readonly files: StoredFile[] = [];

  constructor(private readonly storage: Storage) {}

  add<File extends StoredFile>(file: File): File {
    this.files.push(file);
    return file;
  }

  /** A file that can't be removed now is listed by the doctor, so that is no reason to fail. */
  async discard(): Promise<void> {
    await Promise.allSettled(
      [...new Set(this.files.splice(0).flatMap(storageKeysOf))].map((key) => this.storage.remove(key)),
    );
  }

  /** A refusal or a damaged source comes before the commit. After any other error it may have landed, so the files stay. */
  async discardIfRefused<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof Refusal || error instanceof DamagedFile) await this.discard();
      throw error;
    }
  }
}
