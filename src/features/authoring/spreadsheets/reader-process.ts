// Reads one spreadsheet for the process that started it, which holds it to a time and memory limit.
import type { Sheet } from '../../../domain/bulk/sheet.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import { Refusal } from '../../../domain/errors.js';
import { readSheets } from './read-sheets.js';

export interface ReaderInput {
  bytes: Uint8Array;
  locale: Locale;
}

export type ReaderReply = { sheets: Sheet[] } | { refusal: Pick<Refusal, 'code' | 'message' | 'meta'> };

process.once('message', async ({ bytes, locale }: ReaderInput) => {
  const reply = await readSheets(Buffer.from(bytes), locale).then(
    (sheets): ReaderReply => ({ sheets }),
    (error): ReaderReply => {
      if (!(error instanceof Refusal)) throw error;
      return { refusal: { code: error.code, message: error.message, meta: error.meta } };
    },
  );
  process.send?.(reply, () => process.disconnect());
});
