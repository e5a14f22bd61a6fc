import { X509Certificate } from 'node:crypto';
import type { LookupFunction } from 'node:net';
import { rootCertificates, TLSSocket } from 'node:tls';
import { buildConnector } from 'undici';
import { troubleText } from '../../domain/troubles.js';

const NO_ISSUER = /^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/;

/** The handshake was refused, since the host's certificate does not lead to a trusted root. */
export class IssuerMissing extends Error {
  constructor(
    code: string,
    /** The host's, in DER. Nothing vouches for it. */
    readonly certificate: Uint8Array,
  ) {
    super(troubleText('untrusted', code));
  }
}

/** TLS would take a self-signed one as a root, so only those that descend from a trusted root are passed to it. */
function withDescendants(roots: readonly string[], issuers: Uint8Array[]): string[] {
  const known = roots.map((pem) => new X509Certificate(pem));
  for (const der of issuers.toReversed()) {
    const issuer = new X509Certificate(der);
    if (known.some((each) => issuer.checkIssued(each) && issuer.verify(each.publicKey))) known.push(issuer);
  }
  return known.map(String);
}

/** Verifies the host as usual, with `issuers` to fill the gaps in the chain that it sends. */
export function completingConnector(
  lookup: LookupFunction,
  issuers: Uint8Array[],
  authorities?: string,
): buildConnector.connector {
  const roots = authorities ? [authorities] : rootCertificates;
  const connect = buildConnector({ lookup, ca: issuers.length > 0 ? withDescendants(roots, issuers) : authorities });
  return (options, done) => {
    let presented: Buffer | undefined;
    const socket: unknown = connect(options, (...outcome) => {
      const code = (outcome[0] as NodeJS.ErrnoException | null)?.code ?? '';
      if (presented && NO_ISSUER.test(code)) done(new IssuerMissing(code, presented), null);
      else done(...outcome);
    });
    // This runs before Node's own listener, which closes the socket of a host that it refuses.
    if (!(socket instanceof TLSSocket)) return;
    socket.prependOnceListener('secure', () => {
      presented = socket.getPeerCertificate().raw;
    });
  };
}
