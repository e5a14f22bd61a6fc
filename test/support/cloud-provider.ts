import { execFileSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Issued } from './test-authority.js';

const CLIENT = { id: 'chancela-test', secret: 'a secret & more' };
const SHA256 = '2.16.840.1.101.3.4.2.1';
const SCOPES = ['single_signature', 'multi_signature', 'signature_session'];
const HASH_FORMS = { base64: /^[A-Za-z\d+/]{43}=$/, hex: /^[\da-f]{64}$/ };

class Refused extends Error {
  constructor(
    readonly status: number,
    error: string,
  ) {
    super(error);
  }
}

function demand(condition: unknown, error = 'invalid_request', status = 400) {
  if (!condition) throw new Refused(status, error);
}

/** A keeper of cloud certificates that holds its callers to the OAuth 2 flow of ICP-Brasil's providers, with PKCE. */
export async function startCloudProvider(id = 'nuvem', hashEncoding: 'base64' | 'hex' = 'base64', takesJson = false) {
  const codes = new Map<string, Record<string, string>>();
  const tokens = new Map<string, { cpf: string; left: number }>();
  const provider = {
    /** By CPF. */
    accounts: new Map<string, Issued[]>(),
    /** The only address that it sends anyone back to. */
    redirectUri: '',
    /** By endpoint, a status or a body to answer with. */
    faults: new Map<string, number | object>(),
    /** Each call that it got, with the error that it answered. */
    calls: [] as { endpoint: string; text: string; error?: string }[],
    beforeSigning: async () => {},
  };

  /** Where the holder's "yes" and "no" lead. */
  function choicesFor(query: Record<string, string>) {
    demand(query.client_id === CLIENT.id, 'invalid_client');
    demand(query.redirect_uri === provider.redirectUri);
    demand(query.response_type === 'code' && query.state && SCOPES.includes(query.scope));
    demand(query.code_challenge_method === 'S256' && /^[\w-]{43}$/.test(query.code_challenge));
    demand(/^\d{11}$/.test(query.login_hint) && /^\d+$/.test(query.lifetime));
    const code = `${randomUUID()}+/=`;
    codes.set(code, query);
    const back = (answer) => `${query.redirect_uri}?${new URLSearchParams({ ...answer, state: query.state })}`;
    return { approve: back({ code }), deny: back({ error: 'access_denied' }) };
  }

  function sessionOf({ authorization = '' }) {
    const session = tokens.get(authorization.replace(/^Bearer /, ''));
    demand(session?.left > 0, 'invalid_token', 401);
    return { session, held: provider.accounts.get(session.cpf) ?? [] };
  }

  const endpoints = {
    'GET authorize'({ query }) {
      const { approve, deny } = choicesFor(query);
      return `<!doctype html><title>Nuvem</title><a href="${approve}">Autorizar</a> <a href="${deny}">Negar</a>`;
    },
    'POST token'({ headers, body }) {
      demand(headers['content-type'] === (takesJson ? 'application/json' : 'application/x-www-form-urlencoded'));
      const form = takesJson ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
      demand(form.client_id === CLIENT.id && form.client_secret === CLIENT.secret, 'invalid_client', 401);
      demand(form.grant_type === 'authorization_code', 'unsupported_grant_type');
      const asked = codes.get(form.code);
      codes.delete(form.code);
      demand(
        asked?.redirect_uri === form.redirect_uri && /^[\w.~-]{43,128}$/.test(form.code_verifier),
        'invalid_grant',
      );
      demand(
        createHash('sha256').update(form.code_verifier).digest('base64url') === asked?.code_challenge,
        'invalid_grant',
      );
      const token = randomUUID();
      tokens.set(token, { cpf: asked.login_hint, left: asked.scope === 'signature_session' ? 1000 : 1 });
      return {
        access_token: token,
        token_type: 'Bearer',
        expires_in: Number(asked.lifetime),
        scope: asked.scope,
        authorized_identification_type: 'CPF',
        authorized_identification: asked.login_hint,
      };
    },
    'GET certificate-discovery'({ headers }) {
      const certificates = sessionOf(headers).held.map(({ certificate }, place) => ({
        alias: `A3 ${place}`,
        certificate: readFileSync(certificate, 'utf8'),
      }));
      return certificates.length > 0 ? { status: 'S', certificates } : { status: 'N' };
    },
    async 'POST signature'({ headers, body }) {
      const { session, held } = sessionOf(headers);
      demand(headers['content-type'] === 'application/json');
      const { certificate_alias, hashes } = JSON.parse(body);
      const holder = held.find((_, place) => certificate_alias === `A3 ${place}`);
      demand(holder && hashes.length > 0);
      session.left--;
      await provider.beforeSigning();
      const signatures = hashes.map(({ id: hashId, alias, hash, hash_algorithm, signature_format }) => {
        demand(hashId && alias && hash_algorithm === SHA256 && signature_format === 'RAW');
        demand(HASH_FORMS[hashEncoding].test(hash));
        // Node cannot sign a digest that is already made.
        const signing = ['pkeyutl', '-sign', '-inkey', holder.key, '-pkeyopt', 'digest:sha256'];
        const value = execFileSync('openssl', signing, { input: Buffer.from(hash, hashEncoding) });
        return { id: hashId, raw_signature: value.toString('base64') };
      });
      return { certificate_alias, signatures };
    },
  };

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const endpoint = pathname.replace('/psc/v0/oauth/', '');
    const answer = endpoints[`${request.method} ${endpoint}`];
    if (!answer) return response.writeHead(404).end();
    const { headers } = request;
    const body = await text(request);
    const call: (typeof provider.calls)[0] = { endpoint, text: JSON.stringify([request.url, headers, body]) };
    provider.calls.push(call);
    try {
      const fault = provider.faults.get(endpoint);
      demand(typeof fault !== 'number', 'server_error', fault as number);
      const reply = fault ?? (await answer({ query: Object.fromEntries(searchParams), headers, body }));
      const isPage = typeof reply === 'string';
      response.writeHead(200, { 'content-type': isPage ? 'text/html' : 'application/json' });
      response.end(isPage ? reply : JSON.stringify(reply));
    } catch (error) {
      call.error = error.message;
      response.writeHead(error.status ?? 500).end(JSON.stringify({ error: error.message }));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const prefix = `CLOUD_${id.toUpperCase()}`;

  return Object.assign(provider, {
    secret: CLIENT.secret,
    settings: {
      [`${prefix}_URL`]: `http://${host}/psc`,
      [`${prefix}_CLIENT_ID`]: CLIENT.id,
      [`${prefix}_CLIENT_SECRET`]: CLIENT.secret,
    },
    /** What the provider sends back when the holder approves at that address. */
    approve(authorizeUrl: string) {
      const { approve } = choicesFor(Object.fromEntries(new URL(authorizeUrl).searchParams));
      return Object.fromEntries(new URL(approve).searchParams);
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}
