import { Refusal } from '../../../domain/errors.js';
import { assertTurnFree } from '../../../domain/signing/handouts.js';
import { mayUseCertificate } from '../../../domain/signing/qualified.js';
import { MINUTE } from '../../../domain/time.js';
import type { CloudProvider } from '../../../platform/cloud-providers.js';
import type { Context } from '../../context.js';
import { findFields } from '../../envelopes/index.js';
import { assertMaySign, assertNotLocked, certificateNotAccepted, findSignedFile, type Session } from '../core/index.js';

const CALLS_PER_SIGNER = 20;
const WINDOW_MS = 10 * MINUTE;

export function providerNamed({ settings }: Context, id: string): CloudProvider {
  const provider = settings.cloudProviders.find((each) => each.id === id);
  if (provider) return provider;
  throw new Refusal('invalid_parameter', 'provider is not the id of one of cloud_providers.', { param: 'provider' });
}

/** Nobody is sent to a provider for a signature that the link could not give. */
export async function admit({ db, clock, limiter }: Context, session: Session): Promise<void> {
  const { signer } = session;
  const { envelope } = session.state;
  assertMaySign(session, clock.now());
  assertNotLocked(session);
  if (!mayUseCertificate(session.state, signer, await findFields(db.query, envelope, signer.id))) {
    throw certificateNotAccepted();
  }
  assertTurnFree(await findSignedFile(db.query, session), signer.id, clock.now());
  // One link must not be able to use up the operator's standing with a provider.
  const wait = await limiter.count(`cloud certificate ${signer.id}`, CALLS_PER_SIGNER, WINDOW_MS);
  if (wait === null) return;
  throw new Refusal('rate_limited', 'Too many tries with a cloud certificate.', {
    meta: { retry_after_seconds: wait },
  });
}
