import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { addTrust } from '../../src/features/certificates/index.js';
import { readCertificates } from '../../src/pki/index.js';
import { noteSkip } from './prerequisites.js';
import type { Issued } from './test-authority.js';

export const certificateOf = ({ certificate }: Issued) => readCertificates(readFileSync(certificate))[0];

/** As `chancela trust add --other` does, with the authorities under the root. */
export function trustRootOf({ context }, { root, upper, issuing }) {
  return addTrust(context, [root, upper, issuing].map(certificateOf), { other: true });
}

/** Until the running test ends, and for this server alone: nobody but ITI can issue under the real roots. */
export function pinAsIcpBrasil({ context }, root: Issued) {
  context.rootPins = [certificateOf(root).summary.sha256];
  onTestFinished(() => void delete context.rootPins);
}

/** The same for gov.br, whose authorities are shipped and need no storing. */
export function pinAsGovBr({ context }, { root, upper, issuing }) {
  context.govBrPins = [root, upper, issuing].map(certificateOf);
  onTestFinished(() => void delete context.govBrPins);
}

/** A folder of ICP-Brasil's public certificates. It is not part of the project, so its tests skip without it. */
export function icpBrasilFolder() {
  const folder = resolve(process.env.TEST_ICP_BRASIL ?? '../shared/icp-brasil');
  if (existsSync(join(folder, 'ICP-Brasilv5.crt'))) return folder;
  console.warn("Skipped: set TEST_ICP_BRASIL to a folder of ICP-Brasil's public certificates");
  noteSkip("TEST_ICP_BRASIL, set to a folder of ICP-Brasil's public certificates");
  return null;
}
