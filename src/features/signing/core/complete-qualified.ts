import { verify } from 'node:crypto';
import type { Connection } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import type { CertificateProof, SignerCertificate } from '../../../domain/signing/signer-certificate.js';
import { embedSignature, handOver } from '../../../pdf/index.js';
import { AD_RB, buildCms, Certificate, holderOf } from '../../../pki/index.js';
import type { QualifiedSignature, Queries } from '../../../platform/database/index.js';
import type { StoredFile } from '../../../platform/storage/index.js';
import type { CheckedCertificate } from '../../certificates/index.js';
import type { Context } from '../../context.js';
import {
  type EnvelopeChange,
  findQualifiedSignatures,
  PendingFiles,
  type Proved,
  readSignedFile,
  recordSignature,
} from '../../envelopes/index.js';
import { awaitArtifact } from '../../evidence/index.js';
import { withPdfMemory } from '../../upkeep/index.js';
import { checkCertificateOf, findPreparation, type Preparation } from './preparations.js';
import { findReceipt, type Receipt } from './receipt.js';
import { actAsSigner, assertMaySign, assertNotLocked, openSession, type Session } from './session.js';

export interface QualifiedAnswer {
  id: string;
  signature: Uint8Array;
  connection: Connection;
}

/** A signature that is in a stored file, which nothing names yet. */
interface Appended {
  preparation: Preparation;
  checked: CheckedCertificate;
  sealedSha256: string;
  file: StoredFile;
  connection: Connection;
}

const fromBase64 = (text: string): Buffer => Buffer.from(text, 'base64');

/** Verifies the signer's answer, and only then records it. Whoever has signed gets their receipt again. */
export async function completeQualified(
  context: Context,
  token: string,
  readAnswer: () => Promise<QualifiedAnswer>,
): Promise<Receipt> {
  const session = await openSession(context, token);
  if (session.signer.status !== 'signed') {
    assertMaySign(session, context.clock.now());
    assertNotLocked(session);
    const answer = await readAnswer();
    const pending = new PendingFiles(context.storage);
    const complete = async (): Promise<void> => {
      const appended = await append(context, session, answer, pending);
      await actAsSigner(context, token, (change, locked) => {
        assertMaySign(locked, change.now);
        return recordSignature(change, 'certificate', locked.signer.id, () => prove(change, locked, appended));
      });
    };
    await pending.discardIfRefused(complete).catch(async (error: unknown) => {
      // The same request, sent twice, loses the race to itself.
      if (!(error instanceof Refusal) || (await openSession(context, token)).signer.status !== 'signed') throw error;
    });
  }
  return findReceipt(context.db.query, session.state.envelope, session.signer.id);
}

async function append(
  context: Context,
  session: Session,
  { id, signature: value, connection }: QualifiedAnswer,
  pending: PendingFiles,
): Promise<Appended> {
  const preparation = await findPreparation(context, session.signer.id, id);
  const signedAttributes = fromBase64(preparation.signedAttributes);
  const chain = preparation.chain.map((each) => new Certificate(fromBase64(each)));
  const [signer] = chain;
  if (!signer || !verify('sha256', signedAttributes, signer.publicKey, value)) {
    const message =
      "This signature was not made over to_be_signed with the certificate's key, as RSA PKCS #1 v1.5 with SHA-256.";
    throw new Refusal('signature_mismatch', message, { param: 'signature' });
  }
  const earlier = await signaturesBefore(context.db.query, session, preparation);
  const checked = await checkCertificateOf(context, session, preparation.chain.map(fromBase64));

  const sealed = await awaitArtifact(context, session.state.envelope, 'sealed');
  const parts = [sealed, ...earlier];
  const cms = buildCms({ signer, chain, signedAttributes, value });
  const file = await withPdfMemory(preparation.baseSize, async () => {
    const signed = await context.pdf.run('addValidationData', async () => {
      const bytes = Buffer.concat([await readSignedFile(context.storage, parts), fromBase64(preparation.appended)]);
      const file = embedSignature({ bytes, byteRange: preparation.byteRange }, cms);
      return { file: handOver(file), data: [checked.validationData] };
    });
    return pending.add(await context.storage.save(signed.subarray(preparation.baseSize)));
  });
  return { preparation, checked, sealedSha256: sealed.sha256, file, connection };
}

/** A signature covers all those before it, so one that was prepared before another landed is of no use. */
async function signaturesBefore(
  queries: Queries,
  { state }: Session,
  { position }: Preparation,
): Promise<QualifiedSignature[]> {
  const earlier = await findQualifiedSignatures(queries, state.envelope);
  if (earlier.length === position) return earlier;
  throw new Refusal('document_changed', 'Someone else signed meanwhile. Prepare the signature again.');
}

async function prove({ tx }: EnvelopeChange, session: Session, appended: Appended): Promise<Proved> {
  const { id: signerId, envelopeId } = session.signer;
  const { preparation, sealedSha256, connection } = appended;
  const { position, fieldName, marks } = preparation;
  await signaturesBefore(tx, session, preparation);
  const certificate = publicPartOf(appended.checked);
  await tx
    .insertInto('qualifiedSignatures')
    .values({ signerId, envelopeId, position, fieldName, certificate, ...appended.file })
    .execute();
  await tx.deleteFrom('preparedSignatures').where('signerId', '=', signerId).execute();
  return { marks, sealedSha256, connection, proof: proofOf(session, appended) };
}

function publicPartOf({ certificate, icpBrasil }: CheckedCertificate): SignerCertificate {
  const { issuer, serialNumber } = certificate.summary;
  return { holder: holderOf(certificate).name, issuer, serial_number: serialNumber, icp_brasil: icpBrasil };
}

function proofOf({ signer }: Session, { preparation, checked, file }: Appended): Proved['proof'] {
  const { statedName, consent, fieldName } = preparation;
  const { sha256, notBefore, notAfter } = checked.certificate.summary;
  const certificate: CertificateProof = {
    ...publicPartOf(checked),
    sha256,
    not_before: notBefore,
    not_after: notAfter,
    root: checked.chain.at(-1)?.name ?? '',
    policy: AD_RB.oid,
    field: fieldName,
    appended_sha256: file.sha256,
  };
  return {
    stated_name: statedName ?? certificate.holder,
    achieved_level: 'qualified',
    checks: ['link', ...(statedName ? (['name_stated'] as const) : []), 'consent', 'certificate', 'cpf_matched'],
    cpf_required: true,
    document_last_four: signer.cpfLastFour,
    code_sent_to: null,
    consent,
    seen_signers: preparation.seenSigners,
    certificate,
  };
}
