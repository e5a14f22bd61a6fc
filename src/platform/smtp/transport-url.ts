import { MINUTE, SECOND } from '../../domain/time.js';
import { isLoopbackUrl } from '../networks.js';

export interface SmtpPlan {
  /** With the options that nodemailer reads from it. */
  url: string;
  /** How long the server may stay silent before it has the whole mail. */
  replyMs: number;
  /** How long it may then take to say that it has it. Giving up sooner would send the mail twice (RFC 5321, 4.5.3.2.6). */
  acknowledgeMs: number;
}

/** The operator's URL, with our defaults for whatever it leaves out. */
export function planSmtp(smtpUrl: string): SmtpPlan {
  const url = new URL(smtpUrl);
  const options = url.searchParams;
  const isLocal = isLoopbackUrl(smtpUrl);
  const replyMs = Number(options.get('socketTimeout')) || 30 * SECOND;
  const acknowledgeMs = Number(options.get('dataTimeout')) || 10 * MINUTE;
  const defaults = {
    pool: true,
    // The queue decides how many mails are in flight, and when to try again.
    maxConnections: 100,
    maxRequeues: 0,
    connectionTimeout: 15 * SECOND,
    greetingTimeout: 15 * SECOND,
    idleTimeout: 30 * SECOND,
    // A relay on the same machine has no name that a certificate could vouch for.
    'tls.rejectUnauthorized': !isLocal,
  };
  for (const [name, value] of Object.entries(defaults)) if (!options.has(name)) options.set(name, String(value));
  options.set('socketTimeout', String(replyMs));
  if (url.protocol === 'smtp:' && !isLocal && options.get('requireTLS') !== 'false') options.set('requireTLS', 'true');
  return { url: url.href, replyMs, acknowledgeMs };
}
