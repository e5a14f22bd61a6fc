import { request } from '../../ui/request';
import { type Body, call, type Receipt, urls } from '../api';

/** What the signer agrees to. The name comes from the certificate. */
export type Offer = Omit<Body<'POST /qualified/prepare'>, 'certificates' | 'name'>;
type Grant = Omit<Body<'POST /qualified/cloud/sign'>, keyof Offer | 'name'>;

export const qualifiedApi = {
  prepare: (offer: Offer, certificates: string[]) => call('POST /qualified/prepare', { ...offer, certificates }),
  complete: (id: string, signature: string) => call('POST /qualified/complete', { id, signature }),
  authorize: (provider: string, cpf: string) =>
    call('POST /qualified/cloud/authorize', { provider, document_number: cpf }),
  signInCloud: (offer: Offer, grant: Grant) => call('POST /qualified/cloud/sign', { ...offer, ...grant }),
  takeFile: (offer: Body<'POST /external/start'>) => call('POST /external/start', offer),
  bringFile: (file: Blob) => request<Receipt>('PUT', urls.signed, file),
};
