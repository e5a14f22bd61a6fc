import type { Sender } from '../access/caller.js';
import { Refusal } from '../errors.js';
import type { Contact } from './channels.js';
import type { Envelope } from './envelope.js';

/** Whether the links that a call makes are in its answer, which the trail and the sheet then record. */
export function returnsLinksTo(sender: Sender, envelope: Envelope): boolean {
  return sender.kind === 'api_key' && !envelope.withholdsLinks;
}

/** With no invitation and no link in the answer, a signer would never hear of the envelope. */
export function assertLinkCanArrive(envelope: Envelope, { channel }: Contact, param: string): void {
  if (!envelope.withholdsLinks || channel !== 'none') return;
  const message = `${param} cannot be none with return_links=false, since nobody would get the signer's link.`;
  throw new Refusal('invalid_parameter', message, { param });
}
