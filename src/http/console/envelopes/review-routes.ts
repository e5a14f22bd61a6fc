import { z } from 'zod';
import * as input from '../../../domain/input/input.js';
import { findAttachmentFile, reviewQueue } from '../../../features/archive/index.js';
import { reviewAttachment } from '../../../features/envelopes/index.js';
import { storedFileAnswer } from '../../files.js';
import { consoleRoute, pageQuery } from '../route.js';
import { showAttachment } from './present.js';

const permission = 'review_attachments';
const sha256 = z.string().length(64);

export const reviewRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/review',
    permission,
    query: z.object(pageQuery),
    async handle({ context: { db, clock }, caller, query }) {
      const queue = await reviewQueue(db.query, caller, query.page, clock.now());
      const items = queue.items.map(({ envelopeTitle, signerName, holdsUpEnvelope, ...attachment }) => ({
        ...showAttachment(attachment),
        envelopeTitle,
        signerName,
        holdsUpEnvelope,
      }));
      return { ...queue, items };
    },
  }),
  consoleRoute({
    method: 'GET',
    path: '/envelopes/:id/attachments/:attachmentId',
    permission,
    async handle({ context: { db, storage }, caller, param, reply }) {
      const file = await findAttachmentFile(db.query, caller, param('id'), param('attachmentId'));
      // A stranger's file is never opened as a page of this origin.
      return storedFileAnswer(reply, storage, file, { ...file, disposition: 'attachment' });
    },
  }),
  consoleRoute({
    method: 'POST',
    path: '/envelopes/:id/attachments/:attachmentId/review',
    permission,
    body: z.discriminatedUnion('status', [
      z.strictObject({ status: z.literal('verified'), sha256 }),
      z.strictObject({ status: z.literal('rejected'), sha256, reason: input.requiredReason }),
    ]),
    handle: async ({ context, caller, param, body }) =>
      reviewAttachment(context, caller, param('id'), param('attachmentId'), await body()),
  }),
];
