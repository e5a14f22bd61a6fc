import { openDocx, saveDocx } from './docx/package.js';
import { wordFormatOf } from './format.js';
import { cleanOdt } from './odt/package.js';
import { unreadable, WordRefusal } from './refusal.js';
import { fillTemplate, readTemplate } from './template/template.js';
import type { CleanWordFile, WordFilling, WordTemplate } from './types.js';
import { openZip } from './zip.js';

export type Task = { bytes: Uint8Array } & ({ name: 'clean' | 'read' } | { name: 'fill'; filling: WordFilling });

/** A refusal goes as plain data, since crossing threads would strip its code. */
export type Reply = { output: CleanWordFile | WordTemplate } | Pick<WordRefusal, 'code' | 'message' | 'meta'>;

async function perform(task: Task): Promise<CleanWordFile | WordTemplate> {
  const zip = await openZip(task.bytes);
  if (wordFormatOf(task.bytes) === 'odt') {
    if (task.name !== 'clean') throw unreadable('not_docx');
    return cleanOdt(zip);
  }
  const docx = await openDocx(zip);
  if (task.name === 'read') return readTemplate(docx);
  if (task.name === 'fill') fillTemplate(docx, task.filling);
  return saveDocx(docx);
}

export default async function runTask(task: Task): Promise<Reply> {
  try {
    return { output: await perform(task) };
  } catch (error) {
    if (!(error instanceof WordRefusal)) throw error;
    return { code: error.code, message: error.message, meta: error.meta };
  }
}
