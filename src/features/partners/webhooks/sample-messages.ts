import type { Happening } from '../../../domain/envelopes/events.js';
import type { Format } from './formats/format.js';
import { FORMATS } from './formats/index.js';
import { SECRET_PREFIX } from './secret.js';

const DELIVERY_ID = '01a2c3f4-6b1a-7c55-9d20-3f8e5a7b1c90';
const SECRET = SECRET_PREFIX + '0'.repeat(64);
const SIGNER = { id: '01a2c3e1-0f42-7a18-b6d3-52c9e0a4f7d1', name: 'Ana Souza', status: 'signed' };

// Only what the formats read.
const SIGNING = {
  at: new Date('2027-01-05T14:03:11.482Z'),
  event: { type: 'signer_signed', signerId: SIGNER.id, data: {} },
  envelope: {
    id: '01a2c3e1-0f40-7e6b-8a47-c1d05b93e2a6',
    title: 'Contrato de prestação de serviços',
    status: 'partially_signed',
    creationKey: 'OS-10457',
    verificationCode: '7KQ2-M9XD-4TRB-8HNW',
    metadata: {},
  },
  signers: [SIGNER],
} as unknown as Happening;

export interface SampleMessage {
  headers: Record<string, string>;
  body: string;
}

function sampleIn(format: Format): SampleMessage {
  const [event = ''] = format.eventsOf.signer_signed ?? [];
  const body = JSON.stringify(format.body(DELIVERY_ID, event, SIGNING));
  const timestamp = String(Math.floor(SIGNING.at.getTime() / 1000));
  const signed = format.headers({ id: DELIVERY_ID, event, body }, timestamp, SECRET);
  return { headers: { 'Content-Type': 'application/json', ...signed }, body };
}

/** One signing in each format, made by the code that makes the real ones. */
export function sampleMessages(): Record<keyof typeof FORMATS, SampleMessage> {
  return { integration: sampleIn(FORMATS.integration), envelope: sampleIn(FORMATS.envelope) };
}
