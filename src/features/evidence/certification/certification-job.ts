import { SYSTEM } from '../../../domain/access/caller.js';
import type { Envelope } from '../../../domain/envelopes/envelope.js';
import { workFor } from '../../../platform/admission/index.js';
import { enqueue, type Job, type JobKind } from '../../../platform/jobs/index.js';
import { isOutage } from '../../../platform/outages.js';
import { DamagedFile } from '../../../platform/storage/index.js';
import type { Context, Listener } from '../../context.js';
import { findArtifact, visibleTo, withSigners } from '../../envelopes/index.js';
import { raiseNotice } from '../../workspaces/index.js';
import { certifyEnvelope } from './certify-envelope.js';

const KIND = 'certification';

const LARGE_BYTES = 4 * 1024 * 1024;
// More than the PDF threads, since a job also waits for disks and authorities.
const SLOTS = 6;
// Of these, a workspace may take four. Its large files go one at a time, so that its small ones pass them.
const SLOTS_OF_A_WORKSPACE = { large: 1, small: 3 };

// A fault is told at its third try. An outage, tried each minute, gets longer than a time-stamp authority is waited for.
const QUIET_FAILURES = { fault: 2, outage: 15 };

export const queueCertification: Listener = async (_context, tx, happenings) => {
  const completion = happenings.find(({ event }) => event.type === 'envelope_completed');
  if (!completion) return;
  const sealed = await findArtifact(tx, completion.envelope, 'sealed');
  const groupKey = `${sealed && sealed.size > LARGE_BYTES ? 'large' : 'small'} ${completion.envelope.workspaceId}`;
  await enqueue(tx, [{ kind: KIND, subjectId: completion.envelope.id, runAt: completion.at, groupKey }]);
};

export function certificationJob(context: Context): JobKind {
  async function run(job: Job): Promise<undefined> {
    const { query } = context.db;
    const found = query.selectFrom('envelopes').selectAll().where('id', '=', job.subjectId).where(visibleTo(SYSTEM));
    const [state] = await withSigners(query, await found.execute());
    if (!state) return;
    workFor(state.envelope.workspaceId);
    await certifyEnvelope(context, state).catch(async (error: Error) => {
      if (job.failures >= QUIET_FAILURES[isOutage(error) ? 'outage' : 'fault'])
        await tell(context, state.envelope, error);
      throw error;
    });
  }
  const slotsPerGroup = (group: string): number => SLOTS_OF_A_WORKSPACE[group.startsWith('large') ? 'large' : 'small'];
  return { kind: KIND, slots: SLOTS, slotsPerGroup, run };
}

/** The console words these. */
function reasonOf(error: Error): 'damaged' | 'outage' | 'fault' {
  if (error instanceof DamagedFile) return 'damaged';
  return isOutage(error) ? 'outage' : 'fault';
}

function tell({ db, clock }: Context, { id, workspaceId, title }: Envelope, error: Error): Promise<void> {
  const details = { title, reason: reasonOf(error), cause: error.message };
  const notice = { workspaceId, kind: 'certification_failed', subjectId: id, envelopeId: id, details } as const;
  return raiseNotice(db.query, notice, clock.now());
}
