import { createPdfWorkers } from '../src/pdf/index.js';
import { contract } from './documents.js';
import { compared, figure, percentile, type Row } from './measure.js';

const WARM_UPS = 3;
const RUNS = 5;

/** Milliseconds of processor time, in all threads. */
async function spent(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function firstAndWarm(work: () => Promise<unknown>): Promise<[number, number]> {
  const times: number[] = [];
  for (let run = 0; run < WARM_UPS + RUNS; run++) times.push(await spent(work));
  return [times[0], percentile(times.slice(WARM_UPS), 0.5)];
}

/** Sealing, with its rehearsal and the second reader, against only opening the file and measuring its pages. */
export async function sealingRows(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const pages of [1, 200]) {
    const file = await contract(pages);
    // Junk before the header has a file rewritten.
    const uploads = { 'as it is': file, rewritten: Buffer.concat([Buffer.from('\n'), file]) };
    for (const [how, bytes] of Object.entries(uploads)) {
      const workers = createPdfWorkers({ threads: 1 });
      const [, reading] = await firstAndWarm(() => workers.run('measurePages', async () => ({ file })));
      const input = { files: [{ name: 'a.pdf', bytes }], appendOnlyAllowed: false, maxPages: pages };
      const [cold, warm] = await firstAndWarm(() => workers.run('seal', async () => input));
      await workers.close();
      const ours = `${figure(warm, ' ms')} of CPU, ${figure(cold, ' ms')} in a new thread`;
      rows.push(compared(`Seal ${pages} page(s), ${how}`, ours, figure(reading, ' ms'), warm / reading, null));
    }
  }
  return rows;
}
