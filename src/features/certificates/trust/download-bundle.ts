import { Refusal } from '../../../domain/errors.js';
import { MINUTE, SECOND } from '../../../domain/time.js';
import { Certificate, readCertificates } from '../../../pki/index.js';
import { IssuerMissing, type Outbound, type OutboundReply } from '../../../platform/outbound/index.js';
import type { Context } from '../../context.js';
import { type Authorities, MAX_BUNDLE_BYTES, readAuthorities } from './read-authorities.js';

export const ITI_BUNDLE_URL = 'https://acraiz.icpbrasil.gov.br/credenciadas/CertificadosAC-ICP-Brasil/ACcompactado.zip';

const MAX_MISSING_ISSUERS = 4;
const ISSUER_LIMITS = { timeoutMs: 15 * SECOND, maxBytes: 256 * 1024 };

/** From the first address in the certificate that has it. */
async function publishedIssuer(outbound: Outbound, der: Uint8Array): Promise<Certificate | undefined> {
  const certificate = new Certificate(der);
  for (const url of certificate.issuerUrls) {
    const issuer = await outbound
      .send({ url, method: 'GET', ...ISSUER_LIMITS })
      .then(({ body }) => readCertificates(body).find((each) => certificate.isIssuedBy(each)))
      .catch(() => undefined);
    if (issuer) return issuer;
  }
  return undefined;
}

/** ITI's host is reported to leave its issuers out of the TLS handshake. Like a browser, we fetch them and try again. */
async function download(outbound: Outbound, url: string, issuers: Uint8Array[] = []): Promise<OutboundReply> {
  try {
    return await outbound.send({ url, method: 'GET', timeoutMs: 2 * MINUTE, maxBytes: MAX_BUNDLE_BYTES, issuers });
  } catch (error) {
    if (!(error instanceof IssuerMissing) || issuers.length === MAX_MISSING_ISSUERS) throw error;
    const issuer = await publishedIssuer(outbound, issuers.at(-1) ?? error.certificate);
    if (!issuer || issuer.isRoot) throw error;
    return download(outbound, url, [...issuers, issuer.der]);
  }
}

/** The download need not be trusted: each certificate in it must still chain to a pinned root. */
export async function downloadBundle({ outbound }: Pick<Context, 'outbound'>, url: string): Promise<Authorities> {
  const fail = (cause: string): never => {
    const advice = 'You can download it another way and give it to "chancela trust add".';
    throw new Refusal(
      'unavailable',
      `The bundle could not be downloaded from ${new URL(url).host}. ${cause} ${advice}`,
    );
  };
  const reply = await download(outbound, url).catch((error: Error) => fail(error.message));
  if (reply.status !== 200) fail(`It answered with HTTP status ${reply.status}.`);
  if (reply.truncated) fail(`It is larger than ${MAX_BUNDLE_BYTES} bytes.`);
  return readAuthorities(reply.body, 'The download');
}
