import { after, MINUTE } from '../../../domain/time.js';
import { Outage } from '../../../platform/outages.js';
import type { Context } from '../../context.js';
import { raiseNotice } from '../../workspaces/index.js';
import { AuthorityFailure } from './ask-authority.js';

const PATIENCE_MS = 10 * MINUTE;

/** How long one envelope's certification waits for authorities, across tries and replicas. */
export class Patience {
  private cause: string | null = null;

  constructor(
    private readonly context: Context,
    private readonly workspaceId: string,
    private readonly envelopeId: string,
  ) {}

  get hasGivenUp(): boolean {
    return this.cause !== null;
  }

  /** Returns if the work should go on without what failed. Otherwise it throws, and the job comes back later. */
  async waitOrGiveUp(error: unknown): Promise<void> {
    if (!(error instanceof AuthorityFailure)) throw error;
    const now = this.context.clock.now();
    const { since } = await this.context.db.query
      .insertInto('authorityWaits')
      .values({ envelopeId: this.envelopeId, since: now })
      .onConflict((conflict) =>
        conflict.column('envelopeId').doUpdateSet((row) => ({
          // A start time in the future means that the clock has been put back since.
          since: row
            .case()
            .when('authorityWaits.since', '>', now)
            .then(now)
            .else(row.ref('authorityWaits.since'))
            .end(),
        })),
      )
      .returning('since')
      .executeTakeFirstOrThrow();
    if (now < after(since, PATIENCE_MS)) throw new Outage(error.message);
    this.cause = error.message;
  }

  /** Ends the wait, and tells the administrators if something was given up. */
  async settle(): Promise<void> {
    const { context, workspaceId, envelopeId, cause } = this;
    if (cause) {
      // One notice for the workspace, or an outage would raise one for every envelope.
      const details = { cause, envelope_id: envelopeId };
      const notice = { workspaceId, kind: 'timestamp_unavailable', subjectId: workspaceId, details } as const;
      await raiseNotice(context.db.query, notice, context.clock.now());
    }
    await context.db.query.deleteFrom('authorityWaits').where('envelopeId', '=', envelopeId).execute();
  }
}
