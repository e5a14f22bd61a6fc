import type { CertificateProof } from '../../../../domain/signing/signer-certificate.js';
import type { SheetRow } from '../../../../pdf/index.js';
import { rowsOf, type Voice } from './voice.js';

/** The certificate that a signer signed with. */
export function certificateRows(
  certificate: CertificateProof,
  { words: { certificate: words }, time }: Voice,
): SheetRow[] {
  return rowsOf([
    [words.own, kindOf(certificate, words)],
    [words.holder, certificate.holder],
    [words.issuer, certificate.issuer],
    [words.serial, certificate.serial_number],
    [words.validity, words.period(time(certificate.not_before), time(certificate.not_after))],
  ]);
}

function kindOf(certificate: CertificateProof, words: Voice['words']['certificate']): string {
  if (certificate.gov_br) return words.govBr;
  if (!certificate.icp_brasil) return words.otherRoot(certificate.root);
  return certificate.signed_elsewhere ? words.icpBrasilElsewhere : words.icpBrasil;
}
