import type { Envelope } from '../../../domain/envelopes/envelope.js';
import type { Queries } from '../../../platform/database/index.js';
import type { LoggedMessage } from '../certification/index.js';

/** Oldest first, and with no link or code. */
export async function messageLog(queries: Queries, envelope: Envelope): Promise<LoggedMessage[]> {
  const messages = await queries
    .selectFrom('messages')
    .select(['id', 'kind', 'signerId', 'channel', 'recipientName', 'recipientAddress'])
    .select(['status', 'serverReply', 'createdAt', 'finishedAt'])
    .where('envelopeId', '=', envelope.id)
    .orderBy('id')
    .execute();
  return messages.map((message) => ({
    id: message.id,
    kind: message.kind,
    signer_id: message.signerId,
    channel: message.channel,
    name: message.recipientName,
    address: message.recipientAddress,
    status: message.status,
    server_reply: message.serverReply,
    queued_at: message.createdAt.toISOString(),
    finished_at: message.finishedAt?.toISOString() ?? null,
  }));
}
