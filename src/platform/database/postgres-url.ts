import { Outage } from '../outages.js';

const SETTING = 'CHANCELA_DATABASE_URL';

const ADVICE: [cause: RegExp, advice: string][] = [
  [
    /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/,
    `Add sslrootcert=FILE to ${SETTING}, with the PEM certificate of the database's authority.`,
  ],
  [/ERR_TLS_CERT_ALTNAME_INVALID/, `Name the host in ${SETTING} as its certificate does.`],
  [/does not support SSL/, `Turn TLS on in the database, or take sslmode out of ${SETTING}.`],
  [/no encryption/, `If the database demands TLS, add sslmode=verify-full to ${SETTING}.`],
];

/**
 * Every mode that asks for TLS checks the certificate and the host's name, unless the URL opts out. The driver does
 * that today with a long warning, and has announced that it will stop.
 */
export function withVerifiedTls(url: string): string {
  if (/[?&]uselibpqcompat=true(&|$)/.test(url)) return url;
  return url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/, 'verify-full');
}

/** One line that says what to mend. It never repeats the URL, which holds a password. */
export function cannotConnect(cause: NodeJS.ErrnoException): Outage {
  const { code, message } = cause;
  const advice = ADVICE.find(([pattern]) => pattern.test(`${code} ${message}`))?.[1] ?? `Check ${SETTING}.`;
  const reason = `${message || code}`.replace(/\s+/g, ' ').replace(/[. ]+$/, '');
  return new Outage(`Could not connect to PostgreSQL: ${reason}. ${advice}`, { cause });
}
