import { TEST_AUTHORITY } from '../../../domain/envelopes/test-mode.js';
import type { Check, SignatureReport } from '../../../pdf/index.js';
import type { Evidence } from './check-evidence.js';

/** Whatever is trusted, a test envelope's file proves nothing. Its issuer tells even where the evidence is not at hand. */
export function checkTest(evidence: Evidence | null, signatures: SignatureReport[]): Check[] {
  const isTest =
    evidence?.envelope.test === true || signatures.some(({ signer }) => signer?.issuer.includes(TEST_AUTHORITY));
  return isTest
    ? [{ name: 'test', result: 'unproven', detail: 'It was made with a test key, and has no legal value.' }]
    : [];
}
