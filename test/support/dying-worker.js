// A worker on the real queue. It dies once the job named in its argument has begun, and else finishes what is due.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { readSettings } from '../../dist/server/config.js';
import { systemClock } from '../../dist/server/platform/clock.js';
import { openDatabase } from '../../dist/server/platform/database/index.js';
import { JobRunner } from '../../dist/server/platform/jobs/index.js';
import { createLog } from '../../dist/server/platform/log.js';

const [kind, fatalSubject] = process.argv.slice(2);
const log = createLog('error');
const db = await openDatabase(readSettings(), log);

async function run({ subjectId }) {
  if (subjectId === fatalSubject) process.kill(process.pid, 'SIGKILL');
  await nextTurn();
}

const runner = new JobRunner({ db, log, clock: systemClock }, [{ kind, slots: 8, run }]);
await runner.start();
await runner.settle();
await runner.stop();
await db.close();
