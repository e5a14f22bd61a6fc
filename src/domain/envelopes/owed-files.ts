// The ways to reach someone who has signed, and who owes a file in place of a rejected attachment.

import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../errors.js';
import type { Attachment } from '../signing/attachments.js';
import { type Contact, destinationOf, invitationTo, presentContact, reachOf } from './channels.js';
import type { EnvelopeState, Signer } from './envelope.js';
import type { Step } from './events.js';
import { signerIn, withSigner } from './life-cycle.js';
import { assertReachable } from './parties.js';
import { assertNotClosed } from './statuses.js';

export function owesFile({ id, status }: Signer, attachments: Attachment[]): boolean {
  return status === 'signed' && attachments.some((one) => one.signerId === id && one.status === 'rejected');
}

export function owingSigner(state: EnvelopeState, signerId: string, attachments: Attachment[], now: Date): Signer {
  const signer = signerIn(state, signerId);
  assertNotClosed(state.envelope, now);
  if (!owesFile(signer, attachments)) throw new Refusal('invalid_state', 'This signer owes no file after signing.');
  return signer;
}

/** The signer's own address stays as it is, since the evidence of their signature is made from it. */
export function readdress(state: EnvelopeState, signer: Signer, forwardTo: Contact): Step {
  assertReachable([forwardTo], () => '');
  if (isDeepStrictEqual(destinationOf(forwardTo), destinationOf(presentContact(signer)))) return { state, events: [] };
  return {
    state: withSigner(state, signer.id, { forwardTo }),
    events: [
      { type: 'signer_readdressed', signerId: signer.id, data: reachOf(forwardTo) },
      { type: 'upload_link_renewed', signerId: signer.id, data: invitationTo(forwardTo, false) },
    ],
  };
}
