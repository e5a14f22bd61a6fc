import { fork } from 'node:child_process';
import type { Sheet } from '../../../domain/bulk/sheet.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import { Refusal } from '../../../domain/errors.js';
import { MINUTE } from '../../../domain/time.js';
import { callerLeft, FairShares, inTurn } from '../../../platform/admission/index.js';
import { inPackage } from '../../../platform/package-root.js';
import { unreadable } from './faults.js';
import type { ReaderInput, ReaderReply } from './reader-process.js';

const READER = inPackage('dist/server/features/authoring/spreadsheets/reader-process.js');
const HEAP_MB = 768;
/** Two at a time, and one for each workspace. */
const readers = new FairShares(2, 1);

export async function readSpreadsheet(bytes: Uint8Array, locale: Locale): Promise<Sheet[]> {
  const reply = await inTurn(readers, () => askReader({ bytes, locale }));
  if ('sheets' in reply) return reply.sheets;
  const { code, message, meta } = reply.refusal;
  throw new Refusal(code, message, { param: 'file', meta: meta ?? undefined });
}

/** A process rather than a thread, so that it can be killed, and running out of memory ends nothing else. */
function askReader(input: ReaderInput): Promise<ReaderReply> {
  const left = callerLeft();
  const reader = fork(READER, {
    signal: left,
    env: {},
    execArgv: [`--max-old-space-size=${HEAP_MB}`],
    serialization: 'advanced',
    // An error's text could quote a cell, and with it a CPF.
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: MINUTE,
    killSignal: 'SIGKILL',
  });
  return new Promise((resolve, reject) => {
    reader.once('message', resolve).on('error', (error) => reject(left?.aborted ? left.reason : error));
    reader.once('close', (code, signal) =>
      reject(signal ? unreadable('too_complex') : new Error(`The spreadsheet reader ended with status ${code}.`)),
    );
    reader.send(input);
  });
}
