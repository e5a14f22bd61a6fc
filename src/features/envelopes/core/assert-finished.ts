import { Refusal } from '../../../domain/errors.js';
import type { Queries } from '../../../platform/database/index.js';

/** Sending without what a member typed in the editor could leave a party out. */
export async function assertFinished(queries: Queries, envelopeId: string): Promise<void> {
  const first = await queries
    .selectFrom('unfinishedSteps')
    .select('step')
    .where('subjectId', '=', envelopeId)
    .orderBy('step')
    .executeTakeFirst();
  if (!first) return;
  const message = `The draft's ${first.step} were left unfinished in the console. Finish or discard them there before sending.`;
  throw new Refusal('invalid_state', message, { param: first.step, meta: { unfinished: true } });
}
