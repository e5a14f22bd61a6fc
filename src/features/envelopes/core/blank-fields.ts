import type { Seal } from '../../../domain/envelopes/envelope.js';
import type { Field } from '../../../domain/fields/fields.js';
import { assertOnlySignatureFields, blankFieldsOf, hasCertificateSigner } from '../../../domain/signing/qualified.js';
import type { StoredFile } from '../../../platform/storage/index.js';
import type { Context } from '../../context.js';
import type { Draft } from './draft.js';

interface Sealing {
  seal: Seal;
  /** Null while the upload itself is the sealed file. */
  bytes: Uint8Array | null;
}

/** The last step of sealing. If a certificate is to sign, nothing but signatures may be added to the file after it. */
export async function withBlankFields(
  { pdf, storage }: Context,
  { envelope, signers }: Draft,
  { seal, bytes, fields, upload }: Sealing & { fields: Field[]; upload: StoredFile },
): Promise<Sealing> {
  if (!hasCertificateSigner(signers)) return { seal, bytes };
  assertOnlySignatureFields(fields);
  return {
    seal: { ...seal, mode: 'append_only', qualified: { intakeMode: seal.mode } },
    bytes: await pdf.run('addBlankFields', async () => ({
      file: bytes ?? (await storage.read(upload)),
      fields: blankFieldsOf(envelope, signers, fields),
    })),
  };
}
