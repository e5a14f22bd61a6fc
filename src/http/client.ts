import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import type { Connection } from '../domain/access/caller.js';
import { isLoopback, isWithin, type Network } from '../platform/networks.js';

/** Who is really calling, once trusted proxies are seen through. */
export interface Client extends Connection {
  secure: boolean;
  /** It sent forwarding headers and is not a trusted proxy. */
  untrustedProxy: boolean;
}

declare module 'fastify' {
  interface FastifyRequest {
    client: Client;
  }
}

export interface Peer {
  remoteAddress?: string;
  remotePort?: number;
  encrypted?: boolean;
}

type Hop = Pick<Connection, 'address' | 'port'>;

const FORWARDING_HEADERS = [
  'forwarded',
  'x-forwarded-for',
  'x-forwarded-proto',
  'x-forwarded-host',
  'x-forwarded-port',
  'x-real-ip',
];

function plain(address: string): string {
  return address.replace(/^::ffff:(?=\d+\.)/i, '').replace(/%.*/, '');
}

/** `203.0.113.7`, `203.0.113.7:51234`, `2001:db8::7` or `[2001:db8::7]:51234`. */
function readHop(text: string): Hop | null {
  const [, host, port] = text.match(/^\[(.+)\](?::(\d{1,5}))?$/) ?? text.match(/^([\d.]+):(\d{1,5})$/) ?? ['', text];
  return host && isIP(host) ? { address: plain(host), port: port ? Number(port) : null } : null;
}

function listIn(header: string | string[] | undefined): string[] {
  return String(header ?? '')
    .split(',')
    .map((item) => item.trim());
}

export function clientOf(peer: Peer, headers: IncomingHttpHeaders, trustedProxies: Network[]): Client {
  let hop: Hop = { address: plain(peer.remoteAddress ?? '0.0.0.0'), port: peer.remotePort ?? null };
  const forwarded = FORWARDING_HEADERS.some((name) => name in headers);
  const trusted = forwarded && isWithin(hop.address, trustedProxies);
  const protocol = trusted ? listIn(headers['x-forwarded-proto']).at(-1)?.toLowerCase() : '';
  const secure = protocol ? protocol === 'https' : peer.encrypted === true || (!forwarded && isLoopback(hop.address));
  let isPeer = true;
  // Each proxy adds whom it heard from at the end. Whatever lies before the first stranger, the stranger wrote.
  for (const text of trusted ? listIn(headers['x-forwarded-for']).reverse() : []) {
    const earlier = readHop(text);
    if (!earlier || !isWithin(hop.address, trustedProxies)) break;
    hop = earlier;
    isPeer = false;
  }
  // A listed proxy that names no one leaves only its own address too.
  const relayed = forwarded && isPeer;
  const userAgent = headers['user-agent']?.slice(0, 400).replace(/\p{Cc}/gu, ' ') || null;
  return { ...hop, userAgent, relayed, secure, untrustedProxy: forwarded && !trusted };
}
