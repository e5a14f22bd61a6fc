import type { Webhook } from '../../../../platform/database/index.js';
import { envelopeFormat } from './envelope-format.js';
import type { Format } from './format.js';
import { integrationFormat } from './integration-format.js';

export { ENDPOINT_EVENTS, EVERY_EVENT } from './envelope-format.js';
export type { Message } from './format.js';
export { SUBSCRIPTION_EVENTS } from './integration-format.js';

export const FORMATS = { integration: integrationFormat, envelope: envelopeFormat };

export function formatOf({ ownerKind }: Pick<Webhook, 'ownerKind'>): Format {
  return ownerKind === 'application' ? integrationFormat : envelopeFormat;
}
