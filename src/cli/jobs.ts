import { Command } from 'commander';
import { retryCrashedJobs } from '../features/workspaces/index.js';
import { withContext } from './with-context.js';

export function jobsCommand(): Command {
  const jobs = new Command('jobs').description('Look after the background jobs');
  jobs
    .command('retry')
    .description('Give one more run to each job that was parked because it kept killing its process')
    .action(async () => {
      const retried = await withContext(({ db, clock }) => db.transact((tx) => retryCrashedJobs(tx, clock.now())));
      for (const { kind, subjectId } of retried) console.log(`${kind} ${subjectId}`.trim());
      console.error(`${retried.length} job(s) will run once more.`);
    });
  return jobs;
}
