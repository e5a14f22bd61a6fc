import { type Connection, recordedAddress } from '../../../domain/access/caller.js';
import type { Signer } from '../../../domain/envelopes/envelope.js';
import { withSigner } from '../../../domain/envelopes/life-cycle.js';
import { Refusal } from '../../../domain/errors.js';
import { type Assessment, assess, IDENTITY_TRIES, type IdentityClaim } from '../../../domain/signing/assurance.js';
import type { CodeDestination } from '../../../domain/signing/signature.js';
import type { Secrets } from '../../../platform/secrets.js';
import type { EnvelopeChange } from '../../envelopes/index.js';
import { checkCode, useUpCode } from './one-time-code.js';

export interface Claim extends IdentityClaim {
  code: string | null;
  connection: Connection;
}

export interface Identification extends Assessment {
  codeSentTo: CodeDestination | null;
}

/** Checks the code, and only then the CPF and birth date. A failure is recorded, and returned rather than thrown. */
export async function identify(
  secrets: Secrets,
  change: EnvelopeChange,
  signer: Signer,
  claim: Claim,
): Promise<Identification | Refusal> {
  const { code, connection } = claim;
  const codeSentTo = code ? await checkCode(secrets, change, { signer, typed: code, connection }) : null;
  if (codeSentTo instanceof Refusal) return codeSentTo;
  const known = {
    cpf: signer.encryptedCpf && secrets.decrypt(signer.encryptedCpf),
    birthDate: signer.encryptedBirthDate && secrets.decrypt(signer.encryptedBirthDate),
  };
  const assessment = assess(claim, known, codeSentTo);
  if (!assessment) return recordMismatch(change, signer, claim);
  if (codeSentTo) await useUpCode(change, signer.id);
  return { ...assessment, codeSentTo };
}

function recordMismatch(change: EnvelopeChange, signer: Signer, { code, connection }: Claim): Refusal {
  const identityFailures = signer.identityFailures + 1;
  const locked = identityFailures >= IDENTITY_TRIES;
  change.apply({
    state: withSigner(change.state, signer.id, { identityFailures, lockedAt: locked ? change.now : null }),
    events: [{ type: 'identity_failed', signerId: signer.id, data: recordedAddress(connection) }],
  });
  if (locked) change.record({ type: 'signer_locked', signerId: signer.id, data: {} });
  const meta = { tries_left: IDENTITY_TRIES - identityFailures, locked };
  if (code)
    return new Refusal('identity_mismatch', "The CPF and birth date do not match the sender's records.", { meta });
  return new Refusal('identity_mismatch', "The CPF does not match the sender's records.", {
    param: 'document_number',
    meta,
  });
}
