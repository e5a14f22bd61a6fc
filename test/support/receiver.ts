import { createHmac, generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import forge from 'node-forge';
import { afterAll, vi } from 'vitest';

const LOOPBACK_NAMES = [
  { type: 2, value: 'localhost' },
  { type: 7, ip: '127.0.0.1' },
];

export function selfSigned(altNames: object[] = LOOPBACK_NAMES) {
  const pair = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const key = pair.privateKey.export({ type: 'pkcs1', format: 'pem' }) as string;
  const certificate = forge.pki.createCertificate();
  const name = [{ name: 'commonName', value: 'Test receiver' }];
  certificate.publicKey = forge.pki.publicKeyFromPem(pair.publicKey.export({ type: 'spki', format: 'pem' }));
  certificate.validity.notBefore = new Date(Date.now() - 86_400_000);
  certificate.validity.notAfter = new Date(Date.now() + 86_400_000);
  certificate.setSubject(name);
  certificate.setIssuer(name);
  certificate.setExtensions([{ name: 'subjectAltName', altNames }]);
  certificate.sign(forge.pki.privateKeyFromPem(key), forge.md.sha256.create());
  return { key, cert: forge.pki.certificateToPem(certificate) };
}

export interface Received {
  headers: IncomingHttpHeaders;
  raw: Buffer;
  body: ReturnType<typeof JSON.parse>;
  /** The event and the delivery id, from the headers of either format. */
  event: string;
  id: string;
}

export type Behaviour = (response: ServerResponse, received: Received) => void;

export const answers =
  (status: number, headers = {}): Behaviour =>
  (response) =>
    response.writeHead(status, headers).end();

export const hangs: Behaviour = () => {};

/** Checks either format's own signature, as its receivers are told to. */
export function isSignedWith(secret: string, { headers, raw }: Received) {
  const prefix = headers['x-mysign-signature'] ? 'x-mysign' : 'x-chancela';
  const digest = createHmac('sha256', secret)
    .update(`${headers[`${prefix}-timestamp`]}.`)
    .update(raw)
    .digest('hex');
  return headers[`${prefix}-signature`] === `sha256=${digest}`;
}

function newInbox(url: string, behaviour: Behaviour) {
  const requests: Received[] = [];
  return {
    url,
    requests,
    /** May be replaced at any time. */
    behaviour,
    events: () => requests.map(({ event }) => event),
    /** For when `settle` is of no use: the server is another process, or some receiver hangs. */
    waitFor: (count: number) => vi.waitUntil(() => requests.length >= count, { timeout: 110_000, interval: 10 }),
  };
}

export type Inbox = ReturnType<typeof newInbox>;

/** A real HTTPS server on loopback, with a certificate made for the occasion. */
export async function startReceiver() {
  const identity = selfSigned();
  const inboxes = new Map<string, Inbox>();
  let connections = 0;
  const server = createServer(identity, (request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => {
      const inbox = inboxes.get(request.url.split('?')[0]);
      if (!inbox) return void response.writeHead(404).end();
      const { headers } = request;
      const raw = Buffer.concat(chunks);
      const event = String(headers['x-mysign-event'] ?? headers['x-chancela-event-type']);
      const id = String(headers['x-mysign-delivery'] ?? headers['x-chancela-event-id']);
      const received = { headers, raw, body: JSON.parse(raw.toString()), event, id };
      inbox.requests.push(received);
      inbox.behaviour(response, received);
    });
  });
  server.on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    /** In PEM. A spawned server trusts it through a file named in NODE_EXTRA_CA_CERTS. */
    certificate: identity.cert,
    /** The options with which `useServer` trusts this receiver and may reach it. */
    reachable: (settings: Record<string, string> = {}) => ({
      authorities: identity.cert,
      settings: { ALLOWED_NETWORKS: '127.0.0.1', ...settings },
    }),
    connections: () => connections,
    /** A URL of its own, which keeps what is posted to it. */
    inbox(behaviour = answers(200)) {
      const path = `/hooks/${inboxes.size + 1}`;
      const inbox = newInbox(`https://127.0.0.1:${port}${path}`, behaviour);
      inboxes.set(path, inbox);
      return inbox;
    },
    /** Ends the requests that hang. */
    dropConnections: () => server.closeAllConnections(),
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

export async function useReceiver() {
  const receiver = await startReceiver();
  afterAll(receiver.close);
  return receiver;
}
