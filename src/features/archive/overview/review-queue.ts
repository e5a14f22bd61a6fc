import type { MemberCaller } from '../../../domain/access/caller.js';
import { COLLECTING_STATUSES } from '../../../domain/envelopes/statuses.js';
import type { Attachment } from '../../../domain/signing/attachments.js';
import { type Paged, type Queries, readPage } from '../../../platform/database/index.js';
import { visibleTo } from '../../envelopes/index.js';

export interface QueuedAttachment extends Attachment {
  envelopeTitle: string;
  signerName: string;
  /** Everyone has signed, so the envelope waits for nothing but its review. */
  holdsUpEnvelope: boolean;
}

/** The uploads that the member can still verify or reject, longest waiting first. */
export async function reviewQueue(
  queries: Queries,
  member: MemberCaller,
  page: number,
  now: Date,
): Promise<Paged<QueuedAttachment>> {
  const open = queries
    .selectFrom('envelopes')
    .select(['id', 'title', 'status'])
    .where(visibleTo(member))
    .where('test', '=', false)
    .where((row) =>
      row('status', '=', 'awaiting_review').or(row('status', 'in', COLLECTING_STATUSES).and('expiresAt', '>=', now)),
    );
  const query = queries
    .selectFrom('attachments')
    .innerJoin('signers', 'signers.id', 'attachments.signerId')
    .innerJoin(open.as('open'), 'open.id', 'attachments.envelopeId')
    .selectAll('attachments')
    .select(['open.title as envelopeTitle', 'open.status as envelopeStatus', 'signers.name as signerName'])
    .where('attachments.status', '=', 'uploaded')
    .orderBy('attachments.uploadedAt')
    .orderBy('attachments.id');
  const found = await readPage(query, page);
  const items = found.items.map(({ envelopeStatus, ...attachment }) => ({
    ...attachment,
    holdsUpEnvelope: attachment.required && envelopeStatus === 'awaiting_review',
  }));
  return { ...found, items };
}
