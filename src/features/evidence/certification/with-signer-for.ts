import type { Envelope } from '../../../domain/envelopes/envelope.js';
import { type PdfSigner, testSigner, withPdfSigner } from '../../certificates/index.js';
import type { Context } from '../../context.js';
import { findLetterhead } from '../../envelopes/index.js';

/** Lends `work` whoever signs for this envelope. A test gets neither the company's certificate nor a time stamp. */
export async function withSignerFor<Result>(
  context: Context,
  envelope: Envelope,
  work: (signer: PdfSigner) => Promise<Result>,
  { provesCertificates = false } = {},
): Promise<Result> {
  if (envelope.test) return work(await testSigner(context));
  const { company } = await findLetterhead(context.db.query, envelope.id);
  return withPdfSigner(
    context,
    { workspace: { id: envelope.workspaceId, name: company }, envelopeId: envelope.id, provesCertificates },
    work,
  );
}
