import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { call } from './http.js';

/** Stands before a time-stamp authority, and lets through only the latest token that it gave for client credentials. */
export async function startGateway(tsaUrl: string) {
  let issued = 0;
  let token: string | undefined;
  const server = createServer(async (request, response) => {
    const { authorization, 'content-type': type } = request.headers;
    const body = await buffer(request);
    if (request.url === '/stamps') {
      if (!token || authorization !== `Bearer ${token}`) return response.writeHead(401).end();
      return response.end((await call('POST', tsaUrl, { body })).bytes);
    }
    if (type !== 'application/x-www-form-urlencoded' || String(body) !== 'grant_type=client_credentials')
      return response.writeHead(400).end();
    if (authorization !== `Basic ${btoa('acme:segredo')}`) return response.writeHead(401).end();
    token = `token-${++issued}`;
    return response.end(JSON.stringify({ access_token: token, token_type: 'Bearer', expires_in: 3600 }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    settings: {
      TSA_URL: `${url}/stamps`,
      TSA_TOKEN_URL: `${url}/token`,
      TSA_CLIENT_ID: 'acme',
      TSA_CLIENT_SECRET: 'segredo',
    },
    issued: () => issued,
    forgetToken() {
      token = undefined;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
