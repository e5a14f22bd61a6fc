import type { MemberCaller } from '../../../domain/access/caller.js';
import { signerIn } from '../../../domain/envelopes/life-cycle.js';
import { Refusal } from '../../../domain/errors.js';
import { readId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { recordAudit } from '../../workspaces/index.js';
import { findEnvelope } from './find-envelope.js';

/** The CPF that the signer stated when signing, or else the sender's. It is given only once the audit log has the act. */
export function revealCpf(
  { db, secrets, clock }: Context,
  member: MemberCaller,
  envelopeId: string,
  signerId: string,
): Promise<string> {
  return db.transact(async (tx) => {
    const state = await findEnvelope(tx, member, envelopeId);
    const signer = signerIn(state, readId(signerId));
    const signature = await tx
      .selectFrom('signatures')
      .select('encryptedStatedCpf')
      .where('signerId', '=', signer.id)
      .executeTakeFirst();
    const encrypted = signature?.encryptedStatedCpf ?? signer.encryptedCpf;
    if (!encrypted) throw new Refusal('not_found', 'No CPF is on record for this signer.');
    const { id, workspaceId, verificationCode } = state.envelope;
    const details = { name: verificationCode, signer_id: signer.id };
    await recordAudit(tx, member, { workspaceId, action: 'envelope.cpf_shown', subjectId: id, details }, clock.now());
    return secrets.decrypt(encrypted);
  });
}
