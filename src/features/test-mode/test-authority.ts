import type { Envelope } from '../../domain/envelope.js';
import { TEST_AUTHORITY } from '../../domain/test-mode.js';
import { createAuthority, issueIdentity, type SigningIdentity } from '../../pdf/index.js';
import { keptIdentity, type PdfSigner, plainSigner, withSigner } from '../certificates/index.js';
import type { Context } from '../context.js';
import { findLetterhead } from '../envelopes/index.js';

const HOLDER = 'TESTE - SEM VALOR LEGAL';

/** It shares no key with the installation's authority, so trusting that one never makes a test file valid. */
function testAuthority(context: Context): Promise<SigningIdentity> {
  return keptIdentity(context, 'test_authority', () => createAuthority(context.clock.now(), TEST_AUTHORITY));
}

export async function testAuthorityPem(context: Context): Promise<string> {
  return (await testAuthority(context)).chain.join('');
}

async function testSigner(context: Context): Promise<PdfSigner> {
  const identity = await keptIdentity(context, 'test_certificate', async () =>
    issueIdentity(await testAuthority(context), HOLDER, context.clock.now()),
  );
  return plainSigner({ stored: { source: 'self_issued' }, identity });
}

/** Lends `work` whoever signs for this envelope. A test gets neither the company's certificate nor a time stamp. */
export async function withSignerFor<Result>(
  context: Context,
  envelope: Envelope,
  work: (signer: PdfSigner) => Promise<Result>,
): Promise<Result> {
  if (envelope.test) return work(await testSigner(context));
  const { company } = await findLetterhead(context.db.query, envelope.id);
  return withSigner(context, { workspace: { id: envelope.workspaceId, name: company }, envelopeId: envelope.id }, work);
}
