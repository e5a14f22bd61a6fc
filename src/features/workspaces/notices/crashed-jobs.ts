import type { Queries, Tx } from '../../../platform/database/index.js';
import { type Job, retryCrashed } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { type NewNotice, raiseNotice } from './notices.js';

type JobName = Pick<Job, 'kind' | 'subjectId'>;
type Concerned = Pick<NewNotice, 'workspaceId' | 'envelopeId'>;

const subjectOf = ({ kind, subjectId }: JobName): string => `${kind} ${subjectId}`;

/** Housekeeping has no subject, and serves every workspace. A file or an account's mail is the operator's alone. */
async function findConcerned(queries: Queries, id: string): Promise<Concerned[]> {
  if (id === '') return queries.selectFrom('workspaces').select('id as workspaceId').execute();
  const owners: Promise<{ workspaceId: string | null; envelopeId?: string | null }[]>[] = [
    queries.selectFrom('envelopes').select(['workspaceId', 'id as envelopeId']).where('id', '=', id).execute(),
    queries.selectFrom('messages').select(['workspaceId', 'envelopeId']).where('id', '=', id).execute(),
    queries.selectFrom('deliveries').select(['workspaceId', 'envelopeId']).where('id', '=', id).execute(),
    queries.selectFrom('bulkSends').select('workspaceId').where('id', '=', id).execute(),
  ];
  return (await Promise.all(owners))
    .flat()
    .flatMap(({ workspaceId, envelopeId }) =>
      workspaceId ? { workspaceId, envelopeId: envelopeId ?? undefined } : [],
    );
}

/** Tells administrators of a job that was parked because it kept killing its process. */
export async function tellOfCrashes({ db, clock }: Context, job: JobName, { message }: Error): Promise<void> {
  // An envelope's page and Home already show a certification that failed.
  const about: Omit<NewNotice, keyof Concerned> =
    job.kind === 'certification'
      ? { kind: 'certification_failed', subjectId: job.subjectId, details: { reason: 'crash', cause: message } }
      : { kind: 'job_crashing', subjectId: subjectOf(job), details: { job: job.kind, subject: job.subjectId } };
  for (const concerned of await findConcerned(db.query, job.subjectId))
    await raiseNotice(db.query, { ...concerned, ...about }, clock.now());
}

/** Gives that job, or every such job, one more run. Its notices go, and come back if it dies again. */
export async function retryCrashedJobs(tx: Tx, now: Date, only?: JobName): Promise<JobName[]> {
  const notices = tx.deleteFrom('notices').where('kind', '=', 'job_crashing');
  await (only ? notices.where('subjectId', '=', subjectOf(only)) : notices).execute();
  return retryCrashed(tx, now, only);
}
