import type { MemberCaller } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import type { Queries } from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import type { StoredFile } from '../../../platform/storage/index.js';
import { findArtifact, findAttachments, findEnvelope, findFiles } from '../../envelopes/index.js';
import { fileNameFor, kindName, namingLocale, uploadOf } from '../../evidence/index.js';

export interface ShownFile extends StoredFile {
  fileName: string;
  mediaType: string;
}

const PDF = 'application/pdf';
const noSuchFile = (): Refusal => new Refusal('not_found', 'The envelope has no such file.');

/** An upload by its id, or the `sealed` or `certified` file. */
export async function findDocument(
  queries: Queries,
  member: MemberCaller,
  envelopeId: string,
  which: string,
): Promise<ShownFile> {
  const { envelope } = await findEnvelope(queries, member, envelopeId);
  const file =
    which === 'sealed' || which === 'certified'
      ? await findArtifact(queries, envelope, which)
      : (await findFiles(queries, envelope)).find(({ id }) => id === readId(which));
  if (!file?.storageKey) throw noSuchFile();
  const { storageKey, size, sha256 } = file;
  const ending = kindName('document', 'pdf', await namingLocale(queries, member, envelope));
  return { storageKey, size, sha256, mediaType: PDF, fileName: fileNameFor(envelope.title, ending) };
}

export async function findAttachmentFile(
  queries: Queries,
  member: MemberCaller,
  envelopeId: string,
  attachmentId: string,
): Promise<ShownFile> {
  const { envelope } = await findEnvelope(queries, member, envelopeId);
  const found = (await findAttachments(queries, envelope)).find(({ id }) => id === readId(attachmentId));
  const file = found && uploadOf(found, await namingLocale(queries, member, envelope));
  if (!file) throw noSuchFile();
  return file;
}
