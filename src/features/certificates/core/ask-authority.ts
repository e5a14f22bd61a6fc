import { SECOND } from '../../../domain/time.js';
import type { Outbound, OutboundReply, OutboundRequest } from '../../../platform/outbound/index.js';
import type { Context } from '../../context.js';

const TIMEOUT_MS = 15 * SECOND;
const MAX_REPLY_BYTES = 256 * 1024;
const MAX_REDIRECTS = 3;

/** A time-stamp or certificate authority gave no usable answer. The message names it and the cause. */
export class AuthorityFailure extends Error {
  /** The HTTP status, if it answered. */
  status?: number;
}

export interface Question<Answer> {
  url: string;
  post?: { type: string; body: Uint8Array };
  /** The header, in place of a log-in in the URL. */
  authorization?: string;
  maxBytes?: number;
  timeoutMs?: number;
  /** Throws when the reply is not what was asked for. */
  read(reply: Buffer): Answer;
}

/** Paid authorities ask for a log-in, which the operator writes into the URL. */
function authorizationIn({ username, password }: URL): Record<string, string> {
  if (!username) return {};
  const login = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return { authorization: `Basic ${Buffer.from(login).toString('base64')}` };
}

/**
 * Follows redirects, since the site that a certificate names may have moved. That is safe: what it publishes is signed.
 */
async function download(outbound: Outbound, request: OutboundRequest, redirects = 0): Promise<OutboundReply> {
  const reply = await outbound.send(request);
  if (!reply.redirect || redirects === MAX_REDIRECTS) return reply;
  return download(outbound, { ...request, url: new URL(reply.redirect, request.url).href, headers: {} }, redirects + 1);
}

const underWay = new WeakMap<Outbound, Map<string, Promise<OutboundReply>>>();

/**
 * Callers at the same moment share one download, since a list can weigh tens of megabytes. Nothing is cached
 * afterwards.
 */
function sharedDownload(outbound: Outbound, request: OutboundRequest): Promise<OutboundReply> {
  const downloads = underWay.get(outbound) ?? new Map<string, Promise<OutboundReply>>();
  const reply = downloads.get(request.url) ?? download(outbound, request).finally(() => downloads.delete(request.url));
  underWay.set(outbound, downloads.set(request.url, reply));
  return reply;
}

export async function askAuthority<Answer>(
  { outbound }: Pick<Context, 'outbound'>,
  { url, post, authorization, read, maxBytes = MAX_REPLY_BYTES, timeoutMs = TIMEOUT_MS }: Question<Answer>,
): Promise<Answer> {
  const address = new URL(url);
  let status: number | undefined;
  try {
    const request: OutboundRequest = {
      url: `${address.origin}${address.pathname}${address.search}`,
      method: post ? 'POST' : 'GET',
      headers: {
        ...(authorization ? { authorization } : authorizationIn(address)),
        ...(post && { 'content-type': post.type }),
      },
      body: post?.body,
      timeoutMs,
      maxBytes,
    };
    const reply = await (post ? outbound.send(request) : sharedDownload(outbound, request));
    status = reply.status;
    if (status !== 200) throw new Error(`It answered with HTTP status ${status}`);
    if (reply.truncated) throw new Error(`Its reply is larger than ${maxBytes} bytes`);
    return read(reply.body);
  } catch (error) {
    throw Object.assign(new AuthorityFailure(`${address.host}: ${(error as Error).message}`), { status });
  }
}
