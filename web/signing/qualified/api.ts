import { request } from '../../ui/request';
import { type Receipt, type SignRequest, token } from '../api';

/** What the signer agrees to. The name comes from the certificate. */
export type Offer = Pick<
  SignRequest,
  'consent' | 'consent_version' | 'locale' | 'document_sha256' | 'signature' | 'values' | 'seen_signers'
>;

const base = `/api/signing/${token}/qualified`;

export const qualifiedApi = {
  prepare: (offer: Offer, certificates: string[]): Promise<{ id: string; to_be_signed: string }> =>
    request('POST', `${base}/prepare`, { ...offer, certificates }),
  complete: (id: string, signature: string): Promise<Receipt> => request('POST', `${base}/complete`, { id, signature }),
  authorize: (provider: string, cpf: string): Promise<{ authorize_url: string; ticket: string }> =>
    request('POST', `${base}/cloud/authorize`, { provider, document_number: cpf }),
  signInCloud: (offer: Offer, grant: { ticket: string; code: string; state: string }): Promise<Receipt> =>
    request('POST', `${base}/cloud/sign`, { ...offer, ...grant }),
};
