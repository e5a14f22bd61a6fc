import type { CertificateProof } from '../../../../domain/signing/signer-certificate.js';
import type { SheetRow } from '../../../../pdf/index.js';
import { rowsOf, type Voice } from './voice.js';

/** The certificate that a signer signed with. */
export function certificateRows(
  certificate: CertificateProof,
  { words: { certificate: words }, time }: Voice,
): SheetRow[] {
  const kind = certificate.icp_brasil ? words.icpBrasil : words.otherRoot(certificate.root);
  return rowsOf([
    [words.own, kind],
    [words.holder, certificate.holder],
    [words.issuer, certificate.issuer],
    [words.serial, certificate.serial_number],
    [words.validity, words.period(time(certificate.not_before), time(certificate.not_after))],
  ]);
}
