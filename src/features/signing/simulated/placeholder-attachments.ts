import type { KeyCaller } from '../../../domain/access/caller.js';
import type { Envelope } from '../../../domain/envelopes/envelope.js';
import type { Attachment } from '../../../domain/signing/attachments.js';
import type { Context } from '../../context.js';
import {
  discardFiles,
  type EnvelopeChange,
  findAttachments,
  type PendingFiles,
  replaceAttachmentFile,
  reviewAttachment,
  storeAttachmentFile,
} from '../../envelopes/index.js';

const GREY_PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGM4AwAAzgDN1GaQsAAAAABJRU5ErkJggg==',
  'base64',
);

interface Placeholder {
  signerId: string;
  attachmentId: string;
  file: Awaited<ReturnType<typeof storeAttachmentFile>>;
}

export function storePlaceholders(
  { storage }: Context,
  pending: PendingFiles,
  owed: Attachment[],
): Promise<Placeholder[]> {
  return Promise.all(
    owed.map(async ({ id, signerId }) => ({
      signerId,
      attachmentId: id,
      file: pending.add(await storeAttachmentFile(storage, GREY_PIXEL)),
    })),
  );
}

export async function uploadPlaceholders(change: EnvelopeChange, placeholders: Placeholder[]): Promise<void> {
  for (const { file, ...place } of placeholders) {
    const { spareKey } = await replaceAttachmentFile(change, place, file);
    await discardFiles(change.tx, [{ storageKey: spareKey }], change.now);
  }
}

/** A partner's tests have no member at hand to review what a simulated signer sent. */
export async function verifyUploads(
  context: Context,
  key: KeyCaller,
  envelope: Envelope,
  signerId: string,
): Promise<void> {
  for (const { id, required, status } of await findAttachments(context.db.query, envelope, signerId)) {
    if (required && status === 'uploaded')
      await reviewAttachment(context, key, envelope.id, id, { status: 'verified' });
  }
}
