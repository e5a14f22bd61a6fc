import type { Box } from '../../src/pdf/draw/types.js';
import { embedSignature, signaturesOf } from '../../src/pdf/index.js';
import { prepareSignatureSeries } from '../../src/pdf/signature/series.js';
import { buildCms, createAuthority, issueIdentity, signDigest } from '../../src/pki/index.js';
import { certificationInput } from './stamping.js';

/** One mark as a new signature, which lacks only its CMS. */
export async function prepareVisibleSignature({ file, mark, handwritings, signature }) {
  const [prepared] = signaturesOf(
    await prepareSignatureSeries({ file, handwritings, signatures: [{ mark, signature }] }),
  );
  return prepared;
}

/** The file as another party signed it, with a small tick in a visible signature's box. */
export async function signedByAnother(file: Uint8Array, place: Box & { page: number }): Promise<Uint8Array> {
  const identity = await issueIdentity(await createAuthority(new Date()), 'MARIA SILVA', new Date());
  const mark = { ...place, content: { kind: 'check' } as const };
  const prepared = await prepareVisibleSignature({ ...certificationInput(file), file, mark });
  return embedSignature(prepared, buildCms(await signDigest(identity, prepared.digest)));
}
