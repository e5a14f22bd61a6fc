import { execFile } from 'node:child_process';
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { spreadsheetForm } from '../test/support/bulk.js';
import { consoleClient, ifMatch, sessionFrom } from '../test/support/console.js';
import { succeeded } from '../test/support/http.js';
import { lacks } from '../test/support/prerequisites.js';
import { uploadWordTemplate, wordLease, wordLeaseRows } from '../test/support/word-lease.js';
import { WORKSPACE } from './driver.js';
import { compared, figure, percentile, type Row, timed } from './measure.js';
import type { Rig } from './rig.js';

const ROWS = 300;
const CLAUSES = 20;
const COLD_RUNS = 3;

/** Milliseconds for each run of a new LibreOffice with a new profile. It fills, seals and sends nothing. */
async function coldConversions(file: Buffer): Promise<number[]> {
  const times: number[] = [];
  for (let run = 0; run < COLD_RUNS; run++) {
    const folder = await mkdtemp(join(tmpdir(), 'chancela-cold-'));
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    await writeFile(join(folder, 'lease.docx'), file);
    const convert = [profile, '--headless', '--convert-to', 'pdf', 'lease.docx'];
    times.push(await timed(() => promisify(execFile)('soffice', convert, { cwd: folder })));
    // LibreOffice exits with 0 even when it made nothing.
    await stat(join(folder, 'lease.pdf'));
    await rm(folder, { recursive: true });
  }
  return times;
}

export async function wordBulkRows(rig: Rig): Promise<Row[]> {
  if (lacks('soffice')) return [];
  const { email, password } = WORKSPACE.owner;
  const client = sessionFrom(rig.url, await consoleClient(rig.url).post('/login', { json: { email, password } }));
  const file = await wordLease(CLAUSES);
  const template = await uploadWordTemplate(client, rig.unitId, file);
  const { id } = succeeded(
    await client.post(`/templates/${template.id}/bulk-sends`, spreadsheetForm(wordLeaseRows(ROWS))),
  );
  const read = async (part = '') => succeeded(await client.get(`/bulk-sends/${id}${part}`));
  async function step(part: string, json: object): Promise<void> {
    succeeded(await client.post(`/bulk-sends/${id}${part}`, { json, ...ifMatch((await read()).version) }));
    while (['checking', 'sending'].includes((await read()).status))
      await new Promise((resume) => setTimeout(resume, 250));
  }

  const before = await coldConversions(file);
  const { sheet, headerRow, matching } = await read('/columns');
  const elapsed = await timed(() => step('/check', { sheet, headerRow, matching }).then(() => step('/start', {})));
  const { total } = await read('/rows?status=sent');
  if (total !== ROWS) throw new Error(`Only ${total} of ${ROWS} rows were sent.`);
  const coldRate = 1000 / percentile([...before, ...(await coldConversions(file))], 0.5);
  const rate = (ROWS * 1000) / elapsed;
  const against = `One cold conversion a row, ${figure(coldRate, '/s')}`;
  return [compared('Rows of a Word template, in bulk', figure(rate, '/s'), against, rate / coldRate, { atLeast: 5 })];
}
