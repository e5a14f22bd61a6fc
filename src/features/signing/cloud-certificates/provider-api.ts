import { createHash } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '../../../domain/errors.js';
import { SECOND } from '../../../domain/time.js';
import { type Certificate, readCertificates } from '../../../pki/index.js';
import type { CloudProvider } from '../../../platform/cloud-providers.js';
import type { Context } from '../../context.js';

/** Where providers send the signer back. The operator registers it with each. */
export const CLOUD_RETURN_PATH = '/cloud-certificate';

const TIMEOUT_MS = 15 * SECOND;
const MAX_REPLY_BYTES = 1024 * 1024;
const SHA256 = '2.16.840.1.101.3.4.2.1';
const HASH_ID = '1';
// A `single_signature` would be spent if another signature landed meanwhile, and the signer asked to approve again.
const GRANT = { scope: 'signature_session', lifetime: '300' };

const TOKEN_FORMATS: Record<
  CloudProvider['tokenFormat'],
  { type: string; write(fields: Record<string, string>): string }
> = {
  form: { type: 'application/x-www-form-urlencoded', write: (fields) => String(new URLSearchParams(fields)) },
  json: { type: 'application/json', write: (fields) => JSON.stringify(fields) },
};

const tokenReply = z.object({ access_token: z.string().regex(/^[!-~]+$/) });
const certificatesReply = z.object({
  certificates: z.array(z.object({ alias: z.string(), certificate: z.string() })).nullish(),
});
const signatureReply = z.object({ signatures: z.tuple([z.object({ raw_signature: z.string().min(1) })]) });

export interface CloudCertificate {
  alias: string;
  /** The holder's first. */
  chain: [Certificate, ...Certificate[]];
}

interface Call<Reply> {
  endpoint: 'token' | 'certificate-discovery' | 'signature';
  headers: Record<string, string>;
  body?: string;
  read(reply: unknown): Reply;
}

/** The `error` of an OAuth refusal. The rest of the body is not logged: it may repeat a code or a CPF. */
const errorIn = (body: Buffer): string | undefined => /"error"\s*:\s*"(\w{1,40})"/.exec(String(body))?.[1];

async function call<Reply>({ outbound, log }: Context, provider: CloudProvider, asked: Call<Reply>): Promise<Reply> {
  const { endpoint, headers, body, read } = asked;
  const note = (cause: string): void => log.warn({ provider: provider.id, endpoint, cause }, 'A cloud provider failed');
  const unavailable = (cause: string): never => {
    note(cause);
    throw new Refusal('cloud_provider_unavailable', `${provider.name} gave no usable answer. Try again later.`);
  };
  const reply = await outbound
    .send({
      url: `${provider.url}/v0/oauth/${endpoint}`,
      method: body ? 'POST' : 'GET',
      headers: { accept: 'application/json', ...headers },
      body,
      timeoutMs: TIMEOUT_MS,
      maxBytes: MAX_REPLY_BYTES,
    })
    .catch((error: Error) => unavailable(error.message));
  if (reply.status !== 200) {
    const error = errorIn(reply.body);
    const cause = `HTTP status ${reply.status}${error ? `, ${error}` : ''}`;
    // A wrong client id or secret is the operator's to mend, and authorising again would not help the signer.
    const isAboutGrant = endpoint === 'token' ? !error?.endsWith('_client') : reply.status !== 400;
    if (![400, 401, 403].includes(reply.status) || !isAboutGrant) unavailable(cause);
    note(cause);
    throw new Refusal('cloud_authorization_invalid', `${provider.name} refused the authorisation. Ask for a new one.`);
  }
  try {
    return read(JSON.parse(String(reply.body)));
  } catch {
    return unavailable('Its reply is not in the expected form');
  }
}

const clientOf = ({ settings }: Context, { clientId }: CloudProvider): Record<string, string> => ({
  client_id: clientId,
  redirect_uri: `${settings.publicUrl}${CLOUD_RETURN_PATH}`,
});

export function authorizeUrl(
  context: Context,
  provider: CloudProvider,
  { state, verifier, cpf }: { state: string; verifier: string; cpf: string },
): string {
  const query = new URLSearchParams({
    response_type: 'code',
    ...clientOf(context, provider),
    ...GRANT,
    state,
    code_challenge: createHash('sha256').update(verifier).digest('base64url'),
    code_challenge_method: 'S256',
    login_hint: cpf,
  });
  return `${provider.url}/v0/oauth/authorize?${query}`;
}

/** What an authorisation lets us do. The access token lives only in here, for as long as one request. */
export interface CloudAccess {
  certificates(): Promise<CloudCertificate[]>;
  sign(certificate: CloudCertificate, bytes: Uint8Array): Promise<Buffer>;
}

function readChain(text: string): CloudCertificate['chain'] {
  const [holder, ...issuers] = readCertificates(Buffer.from(text, text.includes('-----') ? 'utf8' : 'base64'));
  if (!holder) throw new Error('It holds no certificate');
  return [holder, ...issuers];
}

export async function redeemCode(
  context: Context,
  provider: CloudProvider,
  { code, verifier }: { code: string; verifier: string },
): Promise<CloudAccess> {
  const fields = {
    grant_type: 'authorization_code',
    ...clientOf(context, provider),
    client_secret: provider.clientSecret,
    code,
    code_verifier: verifier,
  };
  const { type, write } = TOKEN_FORMATS[provider.tokenFormat];
  const authorization = await call(context, provider, {
    endpoint: 'token',
    headers: { 'content-type': type },
    body: write(fields),
    read: (reply) => `Bearer ${tokenReply.parse(reply).access_token}`,
  });
  return {
    certificates: () =>
      call(context, provider, {
        endpoint: 'certificate-discovery',
        headers: { authorization },
        read: (reply) =>
          (certificatesReply.parse(reply).certificates ?? []).map(({ alias, certificate }) => ({
            alias,
            chain: readChain(certificate),
          })),
      }),
    sign({ alias }, bytes) {
      const hash = createHash('sha256').update(bytes).digest(provider.hashEncoding);
      const hashes = [{ id: HASH_ID, alias: 'Chancela', hash, hash_algorithm: SHA256, signature_format: 'RAW' }];
      return call(context, provider, {
        endpoint: 'signature',
        headers: { authorization, 'content-type': 'application/json' },
        body: JSON.stringify({ certificate_alias: alias, hashes }),
        read: (reply) => Buffer.from(signatureReply.parse(reply).signatures[0].raw_signature, 'base64'),
      });
    },
  };
}
