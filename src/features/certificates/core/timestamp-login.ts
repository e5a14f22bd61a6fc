import { z } from 'zod';
import { after, MINUTE, SECOND } from '../../../domain/time.js';
import type { TimestampClient } from '../../../platform/settings.js';
import type { Context } from '../../context.js';
import { askAuthority } from './ask-authority.js';

const UNSTATED_LIFE_SECONDS = 3600;
const RENEW_AHEAD_MS = MINUTE;

const grant = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.coerce.number().positive().catch(UNSTATED_LIFE_SECONDS),
});

interface Login {
  authorization: string;
  renewAt: Date;
}

function readGrant(reply: Buffer): z.infer<typeof grant> {
  try {
    return grant.parse(JSON.parse(String(reply)));
  } catch {
    // The parser's own message would quote the reply, which may hold a token.
    throw new Error('Its reply holds no access token');
  }
}

/** OAuth 2's client credentials grant. */
async function logIn(context: Context, { tokenUrl, id, secret }: TimestampClient): Promise<Login> {
  const { access_token: token, expires_in: seconds } = await askAuthority(context, {
    url: tokenUrl,
    authorization: `Basic ${Buffer.from(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`).toString('base64')}`,
    post: { type: 'application/x-www-form-urlencoded', body: Buffer.from('grant_type=client_credentials') },
    read: readGrant,
  }).catch((error: Error) => {
    error.message = `The log-in failed at ${error.message}`;
    throw error;
  });
  return { authorization: `Bearer ${token}`, renewAt: after(context.clock.now(), seconds * SECOND - RENEW_AHEAD_MS) };
}

const logins = new WeakMap<TimestampClient, Promise<Login>>();

/** The header for the time-stamp authority. Callers share one token until it runs out or is the one `refused`. */
export async function bearerFor(context: Context, client: TimestampClient, refused?: string): Promise<string> {
  const held = logins.get(client);
  const login = await held?.catch(() => undefined);
  if (login && login.authorization !== refused && login.renewAt > context.clock.now()) return login.authorization;
  const renewed = logins.get(client);
  const next = renewed && renewed !== held ? renewed : logIn(context, client);
  logins.set(client, next);
  return (await next).authorization;
}
