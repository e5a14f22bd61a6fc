import type { PDF } from '@libpdf/core';
import { ObjectIdentifier, type Sequence } from 'asn1js';
import { Certificate } from '../../pki/certificate.js';
import { attributeOf, weaknessOf } from '../../pki/check-cms.js';
import { OID } from '../../pki/oids.js';
import type { Cms } from '../../pki/read-cms.js';
import { bufferOf } from '../document/values.js';
import { loadPdf } from '../load.js';
import { claimedTime, resolverOf, type SignatureField, signatureFields } from '../signature/find-signatures.js';
import { failed, passed, unproven } from './check.js';
import { checkIntegrity, type Integrity } from './integrity.js';
import { certificationLevel } from './locks.js';
import { evidenceIn, type Revision, readRevisions, signedLength, storedCertificates, storedData } from './revisions.js';
import { chainsTo, checkCertificate, checkTimestamp, type SigningTime, type TrustBasis } from './trust.js';
import type { Check, Inspection, InspectionInput, SignatureReport } from './types.js';

type Examined = SignatureField & Integrity;

function trustBasis(
  pdf: PDF,
  signatures: Examined[],
  trusted: Certificate[],
  stored: Certificate[],
  { icpBrasilRoots = [], govBrRoots = [], now }: InspectionInput,
): TrustBasis {
  const carried = signatures.flatMap(({ cms, timestamp }) => [
    ...(cms?.certificates ?? []),
    ...(timestamp?.chain ?? []),
  ]);
  const pool = [...new Map([...carried, ...stored].map((each) => [each.x509.fingerprint256, each])).values()];
  const anchors = [...trusted, ...pool.filter(({ summary }) => icpBrasilRoots.includes(summary.sha256))];
  return {
    anchors,
    icpBrasilRoots,
    govBrRoots,
    pool,
    crl: storedData(pdf, 'CRLs'),
    ocsp: storedData(pdf, 'OCSPs'),
    now,
  };
}

/** By the signature's own time stamp or, failing that, the first one on a later signature, which covers it. */
function signingTime(pdf: PDF, signature: Examined, later: Examined[], basis: TrustBasis): SigningTime {
  const stamps = [signature, ...later].map((each) => each.timestamp);
  const trusted = stamps.find((stamp) => stamp && checkTimestamp(stamp, basis).result === 'passed');
  if (trusted) return { at: trusted.time, proven: true };
  return { at: signature.timestamp?.time ?? claimedTime(pdf, signature.value) ?? basis.now, proven: false };
}

const isIntact = ({ checks }: Examined): boolean => checks.every(({ result }) => result !== 'failed');

function checkTrust(pdf: PDF, signature: Examined, later: Examined[], basis: TrustBasis): Check[] {
  const { cms, timestamp, isDocumentTimestamp } = signature;
  if (!cms?.signer || !isIntact(signature)) return [];
  const stamp = timestamp ? [checkTimestamp(timestamp, basis)] : [];
  const weakness = weaknessOf(cms, cms.signer);
  const strength = weakness ? [unproven('strength', `It was made with ${weakness}, and so could be forged.`)] : [];
  if (isDocumentTimestamp) return [...strength, ...stamp];
  return [...strength, ...stamp, ...checkCertificate(cms.signer, signingTime(pdf, signature, later, basis), basis)];
}

function checkLaterChanges(since: Revision[], isLast: boolean): Check {
  const places = [...new Set(since.flatMap((revision) => revision.changesAfter))];
  if (places.length > 0) return failed('later_changes', `Changed after signing: ${places.join('; ')}.`);
  const added = `Nothing ${isLast ? '' : 'but signatures or validation data '}was added afterwards.`;
  const pages = [...new Set(since.flatMap((revision) => revision.signedOnAfter))];
  const shown = pages.length > 0 ? [`Later signatures show on ${pages.join(', ')}.`] : [];
  const covered = [...new Set(since.flatMap((revision) => revision.coveredAfter))];
  const warnings = covered.map((page) => `One lies over words on page ${page}: compare it with the earlier version.`);
  return passed('later_changes', [added, ...shown, ...warnings].join(' '));
}

export function policyOf({ signerInfo }: Cms): string | null {
  const [id] = attributeOf<Sequence>(signerInfo.signedAttrs, OID.signaturePolicy)?.valueBlock.value ?? [];
  return id instanceof ObjectIdentifier ? id.getValue() : null;
}

function describe(pdf: PDF, signature: Examined, basis: TrustBasis): Omit<SignatureReport, 'checks' | 'overWordsOn'> {
  const { fieldName, value, cms, timestamp, isDocumentTimestamp } = signature;
  const ordinaryKind = certificationLevel(pdf, signature) === null ? 'signature' : 'certification';
  return {
    field: fieldName,
    kind: isDocumentTimestamp ? 'document_timestamp' : ordinaryKind,
    signer: cms?.signer?.summary ?? null,
    icpBrasil: cms?.signer !== undefined && isIntact(signature) && chainsTo(basis.icpBrasilRoots, cms.signer, basis),
    govBr: cms?.signer !== undefined && isIntact(signature) && chainsTo(basis.govBrRoots, cms.signer, basis),
    policy: cms ? policyOf(cms) : null,
    reason: value.getString('Reason', resolverOf(pdf))?.asString() || null,
    claimedAt: claimedTime(pdf, value)?.toISOString() ?? null,
    timestamp: timestamp ? { at: timestamp.time.toISOString(), authority: timestamp.authority.name } : null,
    signedBytes: signedLength(signature),
  };
}

async function open(file: Buffer): Promise<PDF> {
  const pdf = await loadPdf(file).catch((error: unknown) => {
    if (!file.includes('/Encrypt')) throw error;
  });
  if (!pdf?.isAuthenticated) throw new Error('It needs a password to open');
  return pdf;
}

/** Judges every signature of any PDF, from the file and the trusted certificates alone. Throws if it is unreadable. */
export async function inspectSignatures(input: InspectionInput): Promise<Inspection> {
  const file = bufferOf(input.file);
  const pdf = await open(file);
  const anchors = input.trusted.map((bytes) => new Certificate(bytes));
  const intermediates = (input.intermediates ?? []).map((bytes) => new Certificate(bytes));
  const stored = [...storedCertificates(pdf), ...intermediates];
  const known = [...anchors, ...stored];
  const examined = signatureFields(pdf).map((field) => ({ ...field, ...checkIntegrity(file, field, known) }));
  const revisions = await readRevisions(file, pdf, examined);
  const basis = trustBasis(pdf, examined, anchors, stored, input);
  const signatures = examined.map((signature, place) => ({
    ...describe(pdf, signature, basis),
    overWordsOn: revisions[place - 1]?.coveredAfter ?? [],
    checks: [
      ...signature.checks,
      ...checkTrust(pdf, signature, examined.slice(place + 1), basis),
      checkLaterChanges(revisions.slice(place), signedLength(signature) === file.length),
    ],
  }));
  const first = revisions.find((revision) => revision.evidence);
  const evidence = { shown: evidenceIn(pdf), signed: first?.evidence ?? null, isSheet: first?.isFirst ?? false };
  return { signatures, evidence };
}
