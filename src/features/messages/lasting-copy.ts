import { SYSTEM } from '../../domain/caller.js';
import { totalSize } from '../../domain/file-sizes.js';
import { keepMemory } from '../../platform/admission/index.js';
import type { Message } from '../../platform/database/index.js';
import type { Mail } from '../../platform/mailer.js';
import { fileNameFor, keptFiles, observerLink } from '../artifacts/index.js';
import type { Context } from '../context.js';
import { createDownloadLink, findEnvelope } from '../envelopes/index.js';

const MAX_ATTACHED_BYTES = 10 * 1024 * 1024;

/** The files that a signer keeps, or none if they are too large to mail. */
export async function filesToAttach(context: Context, envelopeId: string): Promise<Mail['attachments']> {
  const { envelope } = await findEnvelope(context.db.query, SYSTEM, envelopeId);
  const files = await keptFiles(context, envelope);
  const size = totalSize(files);
  if (size > MAX_ATTACHED_BYTES) return [];
  // The files, and their base64.
  await keepMemory(3 * size);
  return Promise.all(
    files.map(async (file) => ({
      filename: fileNameFor(envelope.title, file.name),
      content: await context.storage.read(file),
    })),
  );
}

/** Gives the message a download link in place of the files, and keeps it for any later try. */
export function switchToLink(
  context: Context,
  message: Message,
  envelopeId: string,
  signerId: string | null,
): Promise<Message> {
  return context.db.transact(async (tx) => {
    const link = signerId
      ? await createDownloadLink(context, tx, envelopeId, signerId)
      : await observerLink(context, tx, envelopeId);
    const encryptedSecret = context.secrets.encrypt(link);
    await tx.updateTable('messages').set({ encryptedSecret }).where('id', '=', message.id).execute();
    return { ...message, encryptedSecret };
  });
}
