import { inBatches, type Message, type Tx } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import { enqueue, hasten } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { jobFor } from './lanes.js';

type Given = 'workspaceId' | 'kind' | 'recipientName' | 'recipientAddress' | 'locale' | 'facts';

export interface NewMessage
  extends Pick<Message, Given>,
    Partial<Pick<Message, 'envelopeId' | 'signerId' | 'channel'>> {
  /** The link or the code. */
  secret: string | null;
}

export async function queueMessages({ secrets, clock }: Context, tx: Tx, messages: NewMessage[]): Promise<void> {
  const now = clock.now();
  const rows = messages.map(({ secret, ...message }) => {
    return {
      ...message,
      id: newId(),
      channel: message.channel ?? 'email',
      encryptedSecret: secret && secrets.encrypt(secret),
      status: 'queued' as const,
      failures: 0,
      createdAt: now,
    };
  });
  for (const batch of inBatches(rows)) await tx.insertInto('messages').values(batch).execute();
  const jobs = rows.map((row) => jobFor(row, now));
  await hasten(
    tx,
    jobs.flatMap(({ orderKey }) => orderKey ?? []),
    now,
  );
  await enqueue(tx, jobs);
}
