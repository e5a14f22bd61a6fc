import { type Connection, recordedAddress } from '../../../domain/access/caller.js';
import { sign } from '../../../domain/envelopes/life-cycle.js';
import { Refusal } from '../../../domain/errors.js';
import { fillFields } from '../../../domain/fields/fields.js';
import { lastFour, readCpf } from '../../../domain/input/cpf.js';
import { assertEnoughOffered, requirementsOf } from '../../../domain/signing/assurance.js';
import { allRequiredVerified, assertNothingOwed } from '../../../domain/signing/attachments.js';
import { asShown, consentIn } from '../../../domain/signing/consent.js';
import { seenAmong } from '../../../domain/signing/seen.js';
import {
  type Consent,
  hashOfMarks,
  type Marks,
  type SignatureProof,
  typedInitials,
} from '../../../domain/signing/signature.js';
import type { StoredFile } from '../../../platform/storage/index.js';
import type { Context } from '../../context.js';
import {
  type EnvelopeChange,
  findAttachments,
  findFields,
  findLetterhead,
  requiresCpf,
} from '../../envelopes/index.js';
import { awaitArtifact } from '../../evidence/index.js';
import { assertMarksPrintable, type MarkInput, readMark } from '../../workspaces/index.js';
import { assertAnswersStampable } from './check-answers.js';
import { type Claim, identify } from './identify.js';
import { type LanguageHints, languageFor } from './language.js';
import { findReceipt, type Receipt } from './receipt.js';
import { actAsSigner, assertMaySign, assertNotLocked, openSession, type Session } from './session.js';

export interface SignatureOffer extends LanguageHints {
  consent: boolean;
  /** Of the text that the screen showed, if it says. */
  consentVersion: string | null;
  documentSha256: string;
  name: string;
  /** As typed. */
  cpf: string | null;
  birthDate: string | null;
  code: string | null;
  signature: MarkInput | null;
  initials: MarkInput | null;
  values: Record<string, string | boolean>;
  /** The signers whose marks and answers the screen showed. */
  seenSigners: string[];
  connection: Connection;
}

/** An offer that passed every check that needs no lock. */
interface CheckedOffer extends Claim {
  name: string;
  cpfRequired: boolean;
  sealedSha256: string;
  accepted: Consent;
  marks: Marks;
  seenSigners: string[];
}

/** The offer is read only if it is needed: whoever has signed gets their receipt again, whatever they send. */
export async function signEnvelope(
  context: Context,
  token: string,
  readOffer: () => Promise<SignatureOffer>,
): Promise<Receipt> {
  const session = await openSession(context, token);
  if (session.signer.status !== 'signed') {
    assertMaySign(session, context.clock.now());
    assertNotLocked(session);
    const offer = await checkOffer(context, session, await readOffer());
    await actAsSigner(context, token, (change, locked) => recordSignature(context, change, locked, offer));
  }
  return findReceipt(context.db.query, session.state.envelope, session.signer.id);
}

/** The sealed file, once the signer has consented to that very one and storage still has it. */
export async function agreedFile(
  context: Context,
  { state }: Session,
  offer: Pick<SignatureOffer, 'consent' | 'documentSha256'>,
): Promise<StoredFile> {
  if (!offer.consent) throw new Refusal('consent_required', 'Signing needs consent: true.', { param: 'consent' });
  const sealed = await awaitArtifact(context, state.envelope, 'sealed');
  if (offer.documentSha256.toLowerCase() !== sealed.sha256) {
    throw new Refusal('document_changed', 'document_sha256 is not the hash of the document to be signed.', {
      param: 'document_sha256',
    });
  }
  await context.storage.verify(sealed);
  return sealed;
}

async function checkOffer(context: Context, session: Session, offer: SignatureOffer): Promise<CheckedOffer> {
  const { state, signer } = session;
  const sealed = await agreedFile(context, session, offer);
  const letterhead = await findLetterhead(context.db.query, state.envelope.id);
  const needsCpf = await requiresCpf(context.db.query, state.envelope);
  assertEnoughOffered(signer.requiredLevel, needsCpf, offer);
  return {
    ...offer,
    cpf: offer.cpf && readCpf(offer.cpf, 'document_number'),
    cpfRequired: requirementsOf(signer.requiredLevel, needsCpf).cpf,
    sealedSha256: sealed.sha256,
    accepted: asShown(consentIn(languageFor(offer, signer, letterhead), signer.channel), offer.consentVersion),
    marks: await readMarks(context, session, offer),
    seenSigners: seenAmong(state, offer.seenSigners),
  };
}

export async function readMarks(
  context: Context,
  { state, signer }: Session,
  offer: Pick<SignatureOffer, 'name' | 'signature' | 'initials' | 'values'>,
): Promise<Marks> {
  const fields = await findFields(context.db.query, state.envelope, signer.id);
  if (fields.length > 0 && !offer.signature) {
    throw new Refusal('required_field_missing', 'signature is needed to fill the signature fields.', {
      param: 'signature',
    });
  }
  const fieldValues = fillFields(fields, offer.values);
  const needsInitials = fields.some(({ id, type }) => type === 'initials' && fieldValues[id]);
  const signature = offer.signature && (await readMark(offer.signature, 'signature'));
  const initials = offer.initials ? await readMark(offer.initials, 'initials') : typedInitials(offer.name);
  const marks = { signature, initials: needsInitials ? initials : null, fieldValues };
  assertMarksPrintable(marks);
  await assertAnswersStampable(context, state.envelope, fields, fieldValues);
  return marks;
}

async function recordSignature(
  { secrets }: Context,
  change: EnvelopeChange,
  session: Session,
  offer: CheckedOffer,
): Promise<Refusal | null> {
  const { signer, state } = session;
  if (signer.status === 'signed') return null;
  assertMaySign(session, change.now);
  assertNotLocked(session);
  const attachments = await findAttachments(change.tx, state.envelope);
  assertNothingOwed(attachments, signer.id);
  const identity = await identify(secrets, change, signer, offer);
  if (identity instanceof Refusal) return identity;

  const { marks, cpf, connection } = offer;
  const proof: SignatureProof = {
    stated_name: offer.name,
    required_level: signer.requiredLevel,
    achieved_level: identity.level,
    ...(identity.levelReason && { level_reason: identity.levelReason }),
    checks: ['link', 'name_stated', 'consent', ...identity.checks],
    cpf_required: offer.cpfRequired,
    document_last_four: cpf && lastFour(cpf),
    code_sent_to: identity.codeSentTo,
    ...recordedAddress(connection),
    port: connection.port,
    user_agent: connection.userAgent,
    sealed_sha256: offer.sealedSha256,
    consent: offer.accepted,
    marks_sha256: hashOfMarks(marks),
    seen_signers: offer.seenSigners,
  };
  const row = {
    signerId: signer.id,
    envelopeId: signer.envelopeId,
    ...marks,
    encryptedStatedCpf: cpf && secrets.encrypt(cpf),
  };
  await change.tx.insertInto('signatures').values(row).execute();
  const signing = { signerId: signer.id, proof, attachmentsVerified: allRequiredVerified(attachments) };
  change.apply(sign(change.state, signing, change.now));
  return null;
}
