import { assertNotEnded } from '../../../domain/envelopes/life-cycle.js';
import { assertNotClosed } from '../../../domain/envelopes/statuses.js';
import type { Attachment } from '../../../domain/signing/attachments.js';
import type { Context } from '../../context.js';
import {
  discardFiles,
  PendingFiles,
  removeAttachmentFile,
  replaceAttachmentFile,
  storeAttachmentFile,
} from '../../envelopes/index.js';
import { actAsSigner, assertNotLocked, linkCannot, openSession, type Session } from './session.js';

function assertMayUpload(session: Session, now: Date): void {
  assertNotEnded(session.state, now);
  assertNotClosed(session.state.envelope, now);
  assertNotLocked(session);
  if (!session.can.upload) throw linkCannot('upload files');
}

/** The body is read only once the link is known to be good. */
export async function uploadAttachment(
  context: Context,
  token: string,
  attachmentId: string,
  readBody: () => Promise<Buffer>,
): Promise<Attachment> {
  assertMayUpload(await openSession(context, token), context.clock.now());
  const pending = new PendingFiles(context.storage);
  const file = pending.add(await storeAttachmentFile(context.storage, await readBody()));
  const { attachment } = await pending.discardIfRefused(() =>
    actAsSigner(context, token, async (change, session) => {
      assertMayUpload(session, change.now);
      const replaced = await replaceAttachmentFile(change, { signerId: session.signer.id, attachmentId }, file);
      await discardFiles(change.tx, [{ storageKey: replaced.spareKey }], change.now);
      return replaced;
    }),
  );
  return attachment;
}

/** Takes back an optional file, which may be the wrong one with no right one to replace it. */
export function removeAttachment(context: Context, token: string, attachmentId: string): Promise<Attachment> {
  return actAsSigner(context, token, async (change, session) => {
    assertMayUpload(session, change.now);
    const { attachment, spareKey } = await removeAttachmentFile(change, { signerId: session.signer.id, attachmentId });
    await discardFiles(change.tx, [{ storageKey: spareKey }], change.now);
    return attachment;
  });
}
