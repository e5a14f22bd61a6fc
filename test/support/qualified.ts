import { afterAll } from 'vitest';
import { outcome, succeeded } from './http.js';
import { certificatesOf, signAs, startIcpAuthority } from './icp-authority.js';
import type { TestServer } from './server.js';
import { signerAt } from './signer.js';
import type { Issued } from './test-authority.js';
import { trustRootOf } from './trust.js';

export const CPFS = { ana: '11144477735', bruno: '39053344705' };
export const QUALIFIED_ON = { workspace: { qualified_signatures: true } };

/** A signer of the Envelope API who must use their certificate. */
export const qualified = (person: object, cpf: string) => ({
  ...person,
  document_number: cpf,
  assurance_level: 'qualified',
});

/** For the top of a test file: an authority that the server trusts, as the operator's `--other` root. */
export async function useTrustedAuthority(server: TestServer) {
  const icp = await startIcpAuthority();
  afterAll(icp.close);
  await trustRootOf(server, icp);
  return icp;
}

/** One who must sign at gov.br or with a certificate. */
export const withOwnCertificate = (person: object, cpf: string) => ({
  ...person,
  document_number: cpf,
  assurance_level: 'advanced',
  sign_with: 'own_certificate',
});

/** The routes by which a signer takes the file and brings it back. */
export function elsewhereAt(link: string) {
  const routes = signerAt(link);
  async function start(changes: Record<string, unknown> = {}) {
    const json = { consent: true, document_sha256: succeeded(await routes.get()).envelope.sha256, ...changes };
    return routes.post('/external/start', { json });
  }
  return {
    ...routes,
    start,
    take: async () => Buffer.from(await (await fetch(succeeded(await start()).url)).arrayBuffer()),
    bring: (body: Uint8Array) => routes.put('/external/signed', { body }),
    standing: async () => succeeded(await routes.get()).external,
  };
}

/** The two routes, as a desktop program with `who`'s token calls them. */
export function holderAt(link: string, who: Issued) {
  const routes = signerAt(link);
  async function prepare(changes: Record<string, unknown> = {}) {
    const { envelope, signer } = succeeded(await routes.get());
    const offer = { consent: true, document_sha256: envelope.sha256, signature: { kind: 'typed', text: signer.name } };
    return routes.post('/qualified/prepare', { json: { certificates: certificatesOf(who), ...offer, ...changes } });
  }
  const complete = ({ id, to_be_signed }, signature = signAs(who, to_be_signed)) =>
    routes.post('/qualified/complete', { json: { id, signature } });
  return {
    ...routes,
    prepare,
    complete,
    /** Starts again whenever another signature lands first. Gives the receipt. */
    async signWithCertificate(changes: Record<string, unknown> = {}) {
      for (;;) {
        const answer = await complete(succeeded(await prepare(changes)));
        if (outcome(answer) !== '409 document_changed') return succeeded(answer);
      }
    },
  };
}
