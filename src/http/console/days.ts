import { z } from 'zod';
import type { MemberCaller } from '../../domain/access/caller.js';
import { readInstant } from '../../domain/envelopes/deadlines.js';
import type { Context } from '../../features/context.js';
import { findWorkspace } from '../../features/workspaces/index.js';

/** Spread into the query of a log. */
export const daysQuery = { from: z.iso.date().optional(), to: z.iso.date().optional() };

/** From the start of the first day to the end of the last, in the workspace's zone. */
export async function readDays(
  { db }: Context,
  { workspaceId }: MemberCaller,
  { from, to }: { from?: string; to?: string },
): Promise<{ timezone: string; from?: Date; until?: Date }> {
  const { timezone } = await findWorkspace(db.query, workspaceId);
  return {
    timezone,
    from: from ? readInstant(from, timezone, 'start', 'from') : undefined,
    until: to ? readInstant(to, timezone, 'end', 'to') : undefined,
  };
}
