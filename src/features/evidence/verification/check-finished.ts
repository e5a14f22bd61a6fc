import { type Check, type SignatureReport, unproven } from '../../../pdf/index.js';

/** The reason of the signature that closes an append-only file ends like this in every language. */
const CLOSING_REASON = /evidence\.json: [0-9a-f]{64}$/;

/**
 * An append-only file cannot forbid later signatures, and a signature's stamp may be any picture, such as another
 * price. So once the envelope is finished, a stranger's stamp over its words leaves in doubt what was signed.
 */
export function checkFinished(signatures: SignatureReport[]): Check[] {
  const closing = signatures.find(({ reason }) => CLOSING_REASON.test(reason ?? ''));
  if (!closing) return [];
  return signatures
    .filter(({ signedBytes, signer }) => signedBytes > closing.signedBytes && signer?.sha256 !== closing.signer?.sha256)
    .flatMap(({ overWordsOn }) => overWordsOn)
    .map((page) =>
      unproven(
        'later_changes',
        `A signature added after the envelope was finished lies over words on page ${page}, which may no longer show what was signed.`,
      ),
    );
}
