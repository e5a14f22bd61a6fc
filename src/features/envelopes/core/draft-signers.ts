import type { Sender } from '../../../domain/access/caller.js';
import { assertRedirectsListed } from '../../../domain/access/embedding.js';
import { assertReachable } from '../../../domain/envelopes/channels.js';
import type { Envelope, Signer } from '../../../domain/envelopes/envelope.js';
import { assertDistinct } from '../../../domain/envelopes/parties.js';
import { Refusal } from '../../../domain/errors.js';
import { lastFour, readCpf } from '../../../domain/input/cpf.js';
import { LIMITS } from '../../../domain/limits.js';
import { newId } from '../../../platform/ids.js';
import type { Secrets } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';
import { assertInCatalogue, findWorkspace } from '../../workspaces/index.js';
import type { NewEnvelope, NewSigner } from './new-envelope.js';
import { findPreSigner } from './pre-signing.js';

/** The signers' rows, with the party who pre-signs after the others. */
export async function draftSigners(
  { db, secrets }: Context,
  sender: Sender,
  envelope: Envelope,
  given: Pick<NewEnvelope, 'signers' | 'preSigned'>,
): Promise<Signer[]> {
  const signers = given.signers.map((signer, position) => signerRow(secrets, envelope.id, signer, position));
  if (given.preSigned) {
    const { id, name, email } = await findPreSigner(db.query, sender);
    signers.push({
      ...signerRow(secrets, envelope.id, { name, email, level: 'simple' }, signers.length),
      preSignedBy: id,
    });
  }
  if (signers.length > LIMITS.signers) {
    const message = `An envelope takes at most ${LIMITS.signers} signers, counting the one who pre-signs.`;
    throw new Refusal('invalid_parameter', message, { param: 'signers' });
  }
  for (const signer of signers) assertReachable(signer, `signers[${signer.position}].`);
  assertDistinct(signers);
  if (signers.some(({ redirectUrl }) => redirectUrl))
    assertRedirectsListed(signers, (await findWorkspace(db.query, envelope.workspaceId)).embedOrigins);
  const roles = signers.map(({ roleId }, index) => ({ id: roleId, param: `signers[${index}].role_id` }));
  const groups = signers.map(({ attachmentGroupId }, index) => ({
    id: attachmentGroupId,
    param: `signers[${index}].attachment_group_id`,
  }));
  await assertInCatalogue(db.query, envelope.workspaceId, 'roles', roles);
  await assertInCatalogue(db.query, envelope.workspaceId, 'attachmentGroups', groups);
  return signers;
}

function signerRow(secrets: Secrets, envelopeId: string, given: NewSigner, position: number): Signer {
  const cpf = given.cpf ? readCpf(given.cpf, `signers[${position}].document_number`) : null;
  return {
    id: newId(),
    envelopeId,
    position,
    name: given.name,
    channel: given.channel ?? 'email',
    email: given.email ?? null,
    phone: given.phone ?? null,
    locale: given.locale ?? null,
    redirectUrl: given.redirectUrl ?? null,
    roleId: given.roleId ?? null,
    roleName: null,
    attachmentGroupId: given.attachmentGroupId ?? null,
    routingOrder: given.routingOrder ?? position + 1,
    requiredLevel: given.level,
    achievedLevel: null,
    status: 'pending',
    preSignedBy: null,
    encryptedCpf: cpf && secrets.encrypt(cpf),
    cpfLastFour: cpf && lastFour(cpf),
    encryptedBirthDate: given.birthDate ? secrets.encrypt(given.birthDate) : null,
    identityFailures: 0,
    lockedAt: null,
    invitedAt: null,
    viewedAt: null,
    signedAt: null,
    declinedAt: null,
    declineReason: null,
  };
}
