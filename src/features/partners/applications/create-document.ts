import { Refusal } from '../../../domain/errors.js';
import { findHeader } from '../../../pdf/index.js';
import type { Context } from '../../context.js';
import {
  type Creation,
  createEnvelope,
  type NewEnvelope,
  type NewFile,
  type NewSigner,
  replaceDraftFiles,
} from '../../envelopes/index.js';
import type { AuthenticatedApplication } from './application-key.js';
import { placeFor } from './default-place.js';

export interface NewDocument extends Omit<NewEnvelope, 'files'> {
  files: { name: string; bytes: Buffer }[];
  sendImmediately: boolean;
}

/** An application's envelope. Files that are PDFs but cannot be sealed leave it a draft, with the reason on it. */
export async function createDocument(
  context: Context,
  application: AuthenticatedApplication,
  { sendImmediately, ...given }: NewDocument,
): Promise<Creation> {
  assertAcceptable(given.files, context.settings.integrationMaxBytes);
  const place = await placeFor(context.db.query, application, given);
  const signers = withAllowedAttachments(application, given.signers);
  const files = await store(context, given.files);
  const sending = sendImmediately ? ({ onSealFailure: 'keep_draft' } as const) : null;
  return createEnvelope(context, application, { ...given, ...place, signers, files }, sending);
}

export function replaceDocumentFiles(
  context: Context,
  application: AuthenticatedApplication,
  documentId: string,
  files: NewDocument['files'],
): Promise<void> {
  return replaceDraftFiles(context, application, documentId, () => {
    assertAcceptable(files, context.settings.integrationMaxBytes);
    return store(context, files);
  });
}

export function withAllowedAttachments({ attachments }: AuthenticatedApplication, signers: NewSigner[]): NewSigner[] {
  return attachments ? signers : signers.map((signer) => ({ ...signer, attachmentGroupId: null }));
}

async function store({ storage }: Context, given: NewDocument['files']): Promise<NewFile[]> {
  const files: NewFile[] = [];
  for (const { name, bytes } of given) files.push({ name, ...(await storage.save(bytes)) });
  return files;
}

/** Sealing would stop at the first damaged file, and a draft is not sealed at all, so every file is looked at here. */
function assertAcceptable(files: NewDocument['files'], maxBytes: number): void {
  const total = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  if (total > maxBytes) {
    throw new Refusal('payload_too_large', `The decoded files total ${total} bytes, and the limit is ${maxBytes}.`);
  }
  for (const [index, { name, bytes }] of files.entries()) {
    const header = findHeader(bytes);
    if ('fault' in header)
      throw new Refusal('file_not_pdf', `"${name}" ${header.fault}.`, { param: `files[${index}]` });
  }
}
