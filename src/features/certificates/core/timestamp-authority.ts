import { randomBytes } from 'node:crypto';
import { DAY } from '../../../domain/time.js';
import {
  type Certificate,
  hasIcpBrasilProfile,
  readTimestampReply,
  type Timestamp,
  timestampRequest,
} from '../../../pki/index.js';
import type { Context } from '../../context.js';
import { readTrustStore, trustedChainOf } from '../trust/index.js';
import { AuthorityFailure, askAuthority } from './ask-authority.js';
import { cacheFor } from './cache.js';
import { bearerFor } from './timestamp-login.js';
import { completeChain } from './validation-data.js';

const UNAUTHORIZED = 401;

/** An RFC 3161 time stamp over a SHA-256 digest. */
export async function fetchTimestamp(context: Context, url: string, digest: Uint8Array): Promise<Timestamp> {
  const { tsaClient: client, tsaPolicy } = context.settings;
  const request = timestampRequest(digest, tsaPolicy);
  const post = { type: 'application/timestamp-query', body: request.body };
  const ask = (authorization?: string): Promise<Timestamp> =>
    askAuthority(context, { url, post, authorization, read: (reply) => readTimestampReply(reply, request) });
  if (!client) return ask();
  const bearer = await bearerFor(context, client);
  // A token can end early, as when another replica logs in.
  return ask(bearer).catch(async (error: AuthorityFailure) => {
    if (error.status !== UNAUTHORIZED) throw error;
    return ask(await bearerFor(context, client, bearer));
  });
}

/** Only a chain to a pinned root counts. */
export async function isIcpBrasilStamp(context: Context, { authority, chain }: Timestamp): Promise<boolean> {
  const store = await readTrustStore(context);
  const trusted = trustedChainOf(store, authority, chain);
  if (trusted || !hasIcpBrasilProfile(authority)) return trusted?.icpBrasil === true;
  return trustedChainOf(store, authority, await completeChain(context, chain))?.icpBrasil === true;
}

const samples = cacheFor<Timestamp>();

/** The authority of the settings, for one piece of work. */
export class TimestampAuthority {
  /** One URL may sign with different certificates from one call to the next. */
  private readonly seen = new Map<string, { chain: Certificate[]; isIcpBrasil?: boolean }>();

  private constructor(
    private readonly context: Context,
    private readonly url: string,
  ) {}

  static of(context: Context): TimestampAuthority | null {
    return context.settings.tsaUrl ? new TimestampAuthority(context, context.settings.tsaUrl) : null;
  }

  get host(): string {
    return new URL(this.url).host;
  }

  /** Of the stamps that it has given to this work. */
  get chains(): Certificate[][] {
    return [...this.seen.values()].map(({ chain }) => chain);
  }

  /** An authority's certificates come only inside a time stamp, so we ask for one a day just to learn them. */
  sample(): Promise<Timestamp> {
    const { context, url } = this;
    const today = String(Math.floor(context.clock.now().getTime() / DAY));
    return samples(context, url, today, () => fetchTimestamp(context, url, randomBytes(32)));
  }

  /** What is signed under an ICP-Brasil policy takes only an ICP-Brasil stamp. */
  async suits({ underPolicy }: { underPolicy: boolean }): Promise<boolean> {
    return !underPolicy || isIcpBrasilStamp(this.context, await this.sample());
  }

  async stamp(digest: Uint8Array, { underPolicy }: { underPolicy: boolean }): Promise<Uint8Array> {
    const timestamp = await fetchTimestamp(this.context, this.url, digest);
    const { authority, chain, token } = timestamp;
    const stamper = this.seen.get(authority.x509.fingerprint256) ?? { chain };
    if (underPolicy) {
      stamper.isIcpBrasil ??= await isIcpBrasilStamp(this.context, timestamp);
      if (!stamper.isIcpBrasil) throw new AuthorityFailure(`${this.host}: “${authority.name}” is not of ICP-Brasil`);
    }
    this.seen.set(authority.x509.fingerprint256, stamper);
    return token;
  }
}
