import type { PhoneChannel } from '../../../domain/envelopes/channels.js';
import type { Tx } from '../../../platform/database/index.js';
import { hastenGroups } from '../../../platform/jobs/index.js';
import type { Lane } from '../../../platform/mailer.js';

export const TEXT_JOBS: Record<Lane, string> = { ordinary: 'send_text', codes: 'send_text_code' };

/** The jobs that go through one account. */
export function textGroup(workspaceId: string | null, channel: PhoneChannel): string {
  return `${workspaceId}/${channel}`;
}

/** Their failures are counted afresh, so that administrators hear again if the new credentials fail too. */
export async function wakeTexts(tx: Tx, workspaceId: string, channel: PhoneChannel, now: Date): Promise<void> {
  await tx
    .updateTable('messages')
    .set({ failures: 0 })
    .where((row) => row.and({ workspaceId, channel, status: 'queued' }))
    .execute();
  await hastenGroups(tx, Object.values(TEXT_JOBS), textGroup(workspaceId, channel), now);
}
