// npm run bench [-- PART…]. With TEST_DATABASE_URL set, the parts that use a database also run on that PostgreSQL.
import { availableParallelism, cpus } from 'node:os';
import { lacks } from '../test/support/prerequisites.js';
import { certificationRows } from './certification.js';
import { growthRows } from './growth.js';
import { largeEnvelopeRows } from './large-envelope.js';
import { lifeCycleRows } from './life-cycles.js';
import type { Row } from './measure.js';
import { memoryRows } from './memory.js';
import { peakRows } from './memory-peaks.js';
import { busyReadRows, readRateRows } from './reads.js';
import { withRig } from './rig.js';
import { sealingRows } from './sealing.js';
import { wordBulkRows } from './word-bulk.js';

let baselineRate: number | null = null;

const WITH_DATABASE: Record<string, (postgresUrl: string | null) => Promise<Row[]>> = {
  'life-cycles': (url) => withRig(url, (rig) => lifeCycleRows(rig, baselineRate)),
  reads: (url) => withRig(url, async (rig) => [...(await readRateRows(rig)), ...(await busyReadRows(rig))]),
  growth: growthRows,
  large: largeEnvelopeRows,
  memory: memoryRows,
  peaks: peakRows,
  word: (url) => withRig(url, wordBulkRows),
};

const known = ['certification', 'sealing', ...Object.keys(WITH_DATABASE)];
const parts = process.argv.length > 2 ? process.argv.slice(2) : known;
if (parts.some((part) => !known.includes(part))) throw new Error(`The parts are: ${known.join(', ')}`);
if (lacks('openssl', 'pdfsig', 'pyhanko', 'qpdf') || (parts.includes('reads') && lacks('wrk'))) process.exit(1);

function print({ work, ours, against, ratio, target, holds }: Row, database = ''): void {
  console.log(
    `| ${[work, database, ours, against, ratio, target, holds === null ? '' : holds ? 'yes' : 'NO'].join(' | ')} |`,
  );
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`);
console.log(`| Work | Database | Chancela | Against | Ratio | Target | Holds |\n|${' --- |'.repeat(7)}`);
if (parts.includes('certification')) baselineRate = await certificationRows(print);
if (parts.includes('sealing')) for (const row of await sealingRows()) print(row);
const { TEST_DATABASE_URL: postgresUrl } = process.env;
for (const [part, measure] of Object.entries(WITH_DATABASE).filter(([name]) => parts.includes(name))) {
  for (const row of await measure(null)) print(row, 'SQLite');
  if (postgresUrl) for (const row of await measure(postgresUrl)) print(row, 'PostgreSQL');
  else console.warn(`Skipped ${part} on PostgreSQL: set TEST_DATABASE_URL`);
}
