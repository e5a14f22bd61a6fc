import { Agent, request } from 'undici';
import { troubleText } from '../../domain/troubles.js';
import type { Network } from '../networks.js';
import { assertLiteralAllowed, guardedLookup } from './address-guard.js';
import { explained } from './failures.js';
import { completingConnector } from './incomplete-chains.js';

const REDIRECTS = [301, 302, 303, 307, 308];

export interface OutboundRequest {
  url: string;
  method: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** For everything: connecting, sending and reading the reply. */
  timeoutMs: number;
  /** Reading stops here, and the reply is marked as truncated. */
  maxBytes: number;
  /**
   * For a host that may leave its issuers out of the TLS handshake: those found so far, in DER, the host's own first.
   * They earn no trust by being here. While they fall short of a trusted root, the call fails with `IssuerMissing`.
   */
  issuers?: Uint8Array[];
}

export interface OutboundReply {
  status: number;
  body: Buffer;
  truncated: boolean;
  /** Where a redirect points, as the host wrote it. */
  redirect?: string;
}

/** The one way to call another host over HTTP. It follows no redirect. A failure's message can be shown to a user. */
export interface Outbound {
  send(request: OutboundRequest): Promise<OutboundReply>;
  close(): Promise<void>;
}

/** `authorities` replaces the system's trusted certificate authorities. */
export function createOutbound(allowedNetworks: Network[], authorities?: string): Outbound {
  const lookup = guardedLookup(allowedNetworks);
  const shared = new Agent({ connect: { lookup, ca: authorities } });

  async function exchange(outgoing: OutboundRequest, dispatcher: Agent, signal: AbortSignal): Promise<OutboundReply> {
    const { url, method, body, maxBytes } = outgoing;
    assertLiteralAllowed(new URL(url), allowedNetworks);
    const headers = { 'user-agent': 'Chancela', ...outgoing.headers };
    const reply = await request(url, { method, headers, body, signal, dispatcher });
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of reply.body) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) break;
    }
    return {
      status: reply.statusCode,
      body: Buffer.concat(chunks, Math.min(size, maxBytes)),
      truncated: size > maxBytes,
      redirect: REDIRECTS.includes(reply.statusCode) ? reply.headers.location?.toString() : undefined,
    };
  }

  return {
    // The signal alone does not interrupt a connection that is still being made.
    send: (outgoing) =>
      new Promise((resolve, reject) => {
        const abort = new AbortController();
        const timer = setTimeout(() => {
          reject(new Error(troubleText('timeout', outgoing.timeoutMs / 1000)));
          abort.abort();
        }, outgoing.timeoutMs);
        const own =
          outgoing.issuers && new Agent({ connect: completingConnector(lookup, outgoing.issuers, authorities) });
        exchange(outgoing, own ?? shared, abort.signal)
          .then(resolve, (error: NodeJS.ErrnoException) => reject(explained(error)))
          .finally(() => {
            clearTimeout(timer);
            return own?.destroy();
          });
      }),
    close: () => shared.destroy(),
  };
}
