import type { Envelope, Locale } from '../../../domain/envelopes/envelope.js';
import type { StoredFile } from '../../../platform/storage/index.js';
import type { Context } from '../../context.js';
import { awaitArtifact } from './await-artifact.js';
import { kindName } from './file-names.js';

export interface KeptFile extends StoredFile {
  name: string;
}

/** A party's copy of a completed envelope: the certified PDF, and the sheet where that is a separate file. */
export async function keptFiles(
  context: Context,
  envelope: Envelope,
  locale: Locale,
): Promise<[KeptFile] | [KeptFile, KeptFile]> {
  const signed: KeptFile = {
    ...(await awaitArtifact(context, envelope, 'certified')),
    name: kindName('signed', 'pdf', locale),
  };
  if (envelope.seal?.mode !== 'append_only') return [signed];
  return [
    signed,
    { ...(await awaitArtifact(context, envelope, 'sheet')), name: kindName('certificate', 'pdf', locale) },
  ];
}
