import { TEST_AUTHORITY } from '../../../domain/envelopes/test-mode.js';
import { createAuthority, issueIdentity, type SigningIdentity } from '../../../pki/index.js';
import type { Context } from '../../context.js';
import { keptIdentity } from './authority.js';
import { type PdfSigner, plainSigner } from './signer.js';

const HOLDER = 'TESTE - SEM VALOR LEGAL';

/** It shares no key with the installation's authority, so trusting that one never makes a test file valid. */
function testAuthority(context: Context): Promise<SigningIdentity> {
  return keptIdentity(context, 'test_authority', () => createAuthority(context.clock.now(), TEST_AUTHORITY));
}

export async function testAuthorityPem(context: Context): Promise<string> {
  return (await testAuthority(context)).chain.join('');
}

export async function testSigner(context: Context): Promise<PdfSigner> {
  const identity = await keptIdentity(context, 'test_certificate', async () =>
    issueIdentity(await testAuthority(context), HOLDER, context.clock.now()),
  );
  return plainSigner({ stored: { source: 'self_issued' }, identity });
}
