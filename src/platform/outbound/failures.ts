import { type TroubleCode, troubleText } from '../../domain/troubles.js';
import { AddressNotAllowed } from './address-guard.js';
import { IssuerMissing } from './incomplete-chains.js';

const MESSAGE_LENGTH = 300;

const CAUSES: [RegExp, TroubleCode][] = [
  [/^(ENOTFOUND|EAI_)/, 'unresolved'],
  [/^ECONNREFUSED$/, 'refused'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/, 'closed'],
  [/^(ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT|E(HOST|NET)UNREACH)$/, 'unreachable'],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, 'otherHost'],
  [/^CERT_HAS_EXPIRED$/, 'expired'],
  [/SELF_SIGNED|^UNABLE_TO_(VERIFY|GET_ISSUER)/, 'untrusted'],
  [/^(EPROTO|ERR_SSL_)/, 'handshake'],
];

/** The system's own messages are cryptic or empty, and some name addresses that only the operator should see. */
export function explained(error: NodeJS.ErrnoException): Error {
  if (error instanceof IssuerMissing) return error;
  if (error instanceof AddressNotAllowed) return new Error(error.message, { cause: error });
  const { code = '' } = error;
  const cause = CAUSES.find(([codes]) => codes.test(code))?.[1];
  const message = cause
    ? troubleText(cause, code)
    : troubleText('broken', (error.message || code).slice(0, MESSAGE_LENGTH));
  return new Error(message, { cause: error });
}
