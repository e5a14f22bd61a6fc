import { Refusal, type RefusalCode } from '../../../domain/errors.js';
import type { ReturnFault, ReturnRefusal } from '../../../pdf/index.js';

const AGAIN = 'Sign the file that was handed out again';

const REFUSALS: Record<ReturnFault, [code: RefusalCode, advice: string]> = {
  not_signed: ['external_not_signed', 'Send the file that the signing program saved.'],
  weak_signature: ['external_not_signed', `${AGAIN}, with SHA-256 and a current certificate.`],
  wrong_time: ['external_not_signed', `${AGAIN}, on a device whose clock is right.`],
  other_document: ['external_other_document', `${AGAIN}, without printing, converting or saving it anew.`],
  altered: ['external_document_altered', `${AGAIN}, and change nothing else.`],
  broken_signature: ['external_document_altered', `${AGAIN}, and send it as the signing program saved it.`],
  several_signatures: ['external_document_altered', `${AGAIN}, only once.`],
  locked: ['external_document_altered', `${AGAIN}, without locking it.`],
  stamp_covers_text: ['external_document_altered', `${AGAIN}, with the stamp on blank paper.`],
  stamp_covers_field: ['external_document_altered', `${AGAIN}, in the signer's own field or on blank paper.`],
};

export function refusalOfReturned({ fault, detail, page }: ReturnRefusal): Refusal {
  const [code, advice] = REFUSALS[fault];
  return new Refusal(code, `${detail} ${advice}`, { meta: { cause: fault, ...(page && { page }) } });
}
