import { Refusal } from '../../../domain/errors.js';
import { MINUTE } from '../../../domain/time.js';
import type { Context } from '../../context.js';
import { type Authorities, MAX_BUNDLE_BYTES, readAuthorities } from './read-authorities.js';

export const ITI_BUNDLE_URL = 'https://acraiz.icpbrasil.gov.br/credenciadas/CertificadosAC-ICP-Brasil/ACcompactado.zip';

/** The download need not be trusted: each certificate in it must still chain to a pinned root. */
export async function downloadBundle({ outbound }: Pick<Context, 'outbound'>, url: string): Promise<Authorities> {
  const fail = (cause: string): never => {
    const advice = 'You can download it another way and give it to "chancela trust add".';
    throw new Refusal(
      'unavailable',
      `The bundle could not be downloaded from ${new URL(url).host}. ${cause} ${advice}`,
    );
  };
  const reply = await outbound
    .send({ url, method: 'GET', timeoutMs: 2 * MINUTE, maxBytes: MAX_BUNDLE_BYTES })
    .catch((error: Error) => fail(error.message));
  if (reply.status !== 200) fail(`It answered with HTTP status ${reply.status}.`);
  if (reply.truncated) fail(`It is larger than ${MAX_BUNDLE_BYTES} bytes.`);
  return readAuthorities(reply.body, 'The download');
}
