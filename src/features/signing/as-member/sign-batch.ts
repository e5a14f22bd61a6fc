import { type Connection, recordedAddress } from '../../../domain/access/caller.js';
import type { Locale, Signer } from '../../../domain/envelopes/envelope.js';
import { assertMayAct, sign, signerIn } from '../../../domain/envelopes/life-cycle.js';
import { Refusal, type RefusalCode } from '../../../domain/errors.js';
import { type Field, fillFields } from '../../../domain/fields/fields.js';
import { lastFour, readCpf } from '../../../domain/input/cpf.js';
import { assertEnoughOffered } from '../../../domain/signing/assurance.js';
import { allRequiredVerified } from '../../../domain/signing/attachments.js';
import { obstacleTo } from '../../../domain/signing/batch-signing.js';
import { asShown, batchConsentIn } from '../../../domain/signing/consent.js';
import { seenAmong } from '../../../domain/signing/seen.js';
import {
  type Check,
  type Consent,
  hashOfMarks,
  type LoginProof,
  type Marks,
  type SignatureProof,
  typedInitials,
} from '../../../domain/signing/signature.js';
import type { User } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import { findUser, findVerifiedLogin, type SessionCaller } from '../../accounts/index.js';
import type { Context } from '../../context.js';
import {
  changeEnvelope,
  type EnvelopeChange,
  findArtifact,
  findAttachments,
  findFields,
  requiresCpf,
} from '../../envelopes/index.js';
import { assertMarksPrintable, recordAudit } from '../../workspaces/index.js';
import { identify } from '../core/index.js';
import { findPlace } from './find-waiting.js';

/** A signature that the member was shown, and the document that it is for. */
interface Chosen {
  id: string;
  documentSha256: string;
  /** The signers whose marks and answers the reader showed. None, if the member didn't open it. */
  seenSigners: string[];
}

export interface BatchOffer {
  chosen: Chosen[];
  consent: boolean;
  /** Of the consent text that was shown. */
  locale: Locale;
  consentVersion?: string;
  /** As typed. It goes only on the envelopes that ask for one. */
  cpf?: string | null;
  connection: Connection;
}

export interface BatchOutcome {
  signed: string[];
  refused: { id: string; code: RefusalCode }[];
}

interface Batch extends BatchOffer {
  id: string;
  member: SessionCaller;
  user: User;
  login: LoginProof;
  accepted: Consent;
  cpf: string | null;
}

/**
 * Each envelope has a transaction of its own, so one that was canceled meanwhile stops no other. Repeating a batch
 * that was cut short signs the rest.
 */
export async function signBatch(context: Context, member: SessionCaller, offer: BatchOffer): Promise<BatchOutcome> {
  const batch = await checkOffer(context, member, offer);
  const outcome: BatchOutcome = { signed: [], refused: [] };
  let audited = false;
  for (const chosen of batch.chosen) {
    try {
      const caller = await findPlace(context.db.query, member, batch.login.email, chosen.id);
      const mismatch = await changeEnvelope(context, caller, caller.envelopeId, async (change) => {
        // The address may have been corrected before the lock was won.
        await findPlace(change.tx, member, batch.login.email, caller.id);
        if (signerIn(change.state, caller.id).status === 'signed') return null;
        const refusal = await signOne(context, change, batch, { ...chosen, id: caller.id });
        if (refusal) return refusal;
        if (!audited) await audit(change, batch);
        audited = true;
        return null;
      });
      if (mismatch) throw mismatch;
      outcome.signed.push(chosen.id);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcome.refused.push({ id: chosen.id, code: error.code });
    }
    // SQLite answers without yielding, so a long batch would otherwise keep other requests waiting.
    await new Promise(setImmediate);
  }
  return outcome;
}

async function checkOffer(context: Context, member: SessionCaller, offer: BatchOffer): Promise<Batch> {
  const login = await findVerifiedLogin(context, member);
  if (!login) throw new Refusal('address_not_verified', 'Verify your e-mail address before signing from the console.');
  if (!offer.consent) throw new Refusal('consent_required', 'Signing needs consent: true.', { param: 'consent' });
  const user = await findUser(context.db.query, member.id);
  if (!user.savedSignature) throw new Refusal('saved_signature_missing', 'Save a signature in your profile first.');
  assertMarksPrintable({ signature: user.savedSignature });
  return {
    ...offer,
    id: newId(),
    member,
    user,
    login,
    accepted: asShown(batchConsentIn(offer.locale), offer.consentVersion),
    chosen: [...new Map(offer.chosen.map((chosen) => [chosen.id.toLowerCase(), chosen])).values()],
    cpf: offer.cpf ? readCpf(offer.cpf, 'cpf') : null,
  };
}

/** A CPF that is not the sender's is returned as a refusal rather than thrown, so that the try is counted. */
async function signOne(
  { secrets }: Context,
  change: EnvelopeChange,
  batch: Batch,
  chosen: Chosen,
): Promise<Refusal | null> {
  const { tx, state, now } = change;
  const { envelope } = state;
  const signer = assertMayAct(state, chosen.id, now);
  const fields = await findFields(tx, envelope, signer.id);
  const attachments = await findAttachments(tx, envelope);
  const obstacle = obstacleTo({ state, signer, fields, attachments }, batch.user.name);
  if (obstacle) throw new Refusal('signing_page_needed', `This one must be signed on its own page (${obstacle}).`);
  if ((await findArtifact(tx, envelope, 'sealed'))?.sha256 !== chosen.documentSha256) {
    throw new Refusal('document_changed', 'The document is not the one that was shown.');
  }
  const needsCpf = await requiresCpf(tx, envelope);
  const cpf = needsCpf ? batch.cpf : null;
  const claim = { cpf, birthDate: null, code: null, connection: batch.connection };
  assertEnoughOffered(signer.requiredLevel, needsCpf, claim);
  const identity = await identify(secrets, change, signer, claim);
  if (identity instanceof Refusal) return identity;

  const seenSigners = seenAmong(state, chosen.seenSigners);
  const marks = savedMarks(batch.user, fields);
  await tx
    .insertInto('signatures')
    .values({ signerId: signer.id, envelopeId: envelope.id, ...marks, encryptedStatedCpf: cpf && secrets.encrypt(cpf) })
    .execute();
  const proof = proofOf({ ...batch, cpf }, signer, { ...chosen, seenSigners }, marks, identity.checks);
  change.apply(sign(state, { signerId: signer.id, proof, attachmentsVerified: allRequiredVerified(attachments) }, now));
  return null;
}

/** Nobody chose among the optional fields, so they stay empty. */
function savedMarks({ name, savedSignature, savedInitials }: User, fields: Field[]): Marks {
  const fieldValues = fillFields(fields, {});
  const needsInitials = fields.some(({ id, type }) => type === 'initials' && fieldValues[id]);
  const initials = needsInitials ? (savedInitials ?? typedInitials(name)) : null;
  assertMarksPrintable({ initials });
  return { signature: savedSignature, initials, fieldValues };
}

function proofOf(
  batch: Batch,
  signer: Signer,
  { documentSha256, seenSigners }: Chosen,
  marks: Marks,
  checks: Check[],
): SignatureProof {
  const { cpf, connection } = batch;
  return {
    stated_name: batch.user.name,
    required_level: signer.requiredLevel,
    achieved_level: 'simple',
    checks: ['login', 'consent', ...checks],
    cpf_required: cpf !== null,
    document_last_four: cpf && lastFour(cpf),
    code_sent_to: null,
    ...recordedAddress(connection),
    port: connection.port,
    user_agent: connection.userAgent,
    sealed_sha256: documentSha256,
    consent: batch.accepted,
    marks_sha256: hashOfMarks(marks),
    seen_signers: seenSigners,
    login: batch.login,
    batch: { id: batch.id, size: batch.chosen.length },
  };
}

function audit({ tx, now }: EnvelopeChange, { id, member, chosen }: Batch): Promise<void> {
  const act = { workspaceId: member.workspaceId, subjectId: id, details: { envelopes: chosen.length } };
  return recordAudit(tx, member, { ...act, action: 'envelope.batch_signed' }, now);
}
