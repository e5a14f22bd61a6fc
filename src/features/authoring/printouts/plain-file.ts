import { Refusal } from '../../../domain/errors.js';
import type { Tag } from '../../../domain/fields/placement.js';
import { LIMITS } from '../../../domain/limits.js';
import type { PageSize } from '../../../domain/templates/variable-boxes.js';
import { PdfRefusal, type Search } from '../../../pdf/index.js';
import type { Context } from '../../context.js';
import { searchFor } from '../../envelopes/index.js';

/** A PDF that can be printed on: decrypted, mended, and with its form drawn into its pages. */
export interface PlainFile {
  name: string;
  bytes: Uint8Array;
  pageSizes: PageSize[];
  /** Those that were taken off its pages. */
  tags: Tag[];
}

/** Refuses whatever sending would refuse of the file. `read` is called once a worker is free. */
export async function readPlainFile(
  { pdf }: Context,
  name: string,
  read: () => Promise<Uint8Array>,
  search?: Search,
): Promise<PlainFile> {
  let given: Uint8Array = new Uint8Array();
  try {
    const { rewritten, findings } = await pdf.run('seal', async () => {
      given = await read();
      return { files: [{ name, bytes: given }], appendOnlyAllowed: false, maxPages: LIMITS.pages, search };
    });
    const bytes = rewritten ?? given;
    const pageSizes = await pdf.run('measurePages', async () => ({ file: bytes }));
    return { name, bytes, pageSizes, tags: findings?.tags ?? [] };
  } catch (error) {
    throw error instanceof PdfRefusal ? new Refusal(error.code, error.message, error.details) : error;
  }
}

export function readWithoutTags(context: Context, name: string, read: () => Promise<Uint8Array>): Promise<PlainFile> {
  return readPlainFile(context, name, read, searchFor([], true));
}
