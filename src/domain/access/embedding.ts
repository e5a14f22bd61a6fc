import type { Signer } from '../envelopes/envelope.js';
import type { ParamAt } from '../envelopes/parties.js';
import { Refusal } from '../errors.js';

export const MOST_EMBED_ORIGINS = 20;

// All that a content security policy can name. A URL's host may also hold `*`, `;` and `,`, which mean more there.
const HOST = /^[a-z0-9-]+(\.[a-z0-9-]+)*$/;
const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3})$/;

export type OriginFault = 'unreadable' | 'wildcard' | 'not_https';

function webUrl(text: string): URL | null {
  try {
    const url = new URL(text);
    return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : null;
  } catch {
    return null;
  }
}

/** The origin of a site as people type or paste it: with no scheme, in capitals, or as the address of a page. */
export function readOrigin(typed: string): { origin: string } | { fault: OriginFault } {
  const text = typed.trim();
  const hasScheme = /^[a-z]+:\/\//i.test(text);
  const url = webUrl(hasScheme ? text : `https://${text}`);
  if (/^([a-z]+:\/\/)?[^/?#]*\*/i.test(text)) return { fault: 'wildcard' };
  if (!url || /\s/.test(text) || !HOST.test(url.hostname) || url.hostname.length > 253) return { fault: 'unreadable' };
  const isLocal = LOOPBACK.test(url.hostname);
  if (!isLocal && !url.hostname.includes('.')) return { fault: 'unreadable' };
  if (isLocal && !hasScheme) return { origin: new URL(`http://${text}`).origin };
  return url.protocol === 'https:' || isLocal ? { origin: url.origin } : { fault: 'not_https' };
}

/** The URL as a browser will read it, if that is on a listed origin. */
export function redirectWithin(origins: string[], given: string | null): string | null {
  const url = given ? webUrl(given) : null;
  return url && origins.includes(url.origin) ? url.href : null;
}

export function assertRedirectsListed(
  signers: Pick<Signer, 'redirectUrl'>[],
  origins: string[],
  paramAt: ParamAt,
): void {
  const index = signers.findIndex(({ redirectUrl }) => redirectUrl && !redirectWithin(origins, redirectUrl));
  if (index < 0) return;
  const param = `${paramAt(index)}.redirect_url`;
  const cause =
    origins.length > 0
      ? `must be a whole URL on an origin that the workspace lists: ${origins.join(', ')}`
      : 'needs its origin listed in the console, under Settings, Embedding. The workspace lists none';
  throw new Refusal('redirect_url_not_allowed', `${param} ${cause}.`, { param, meta: { origins } });
}
