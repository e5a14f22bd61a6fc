import { z } from 'zod';
import { Refusal } from '../../../domain/errors.js';
import { MINUTE } from '../../../domain/time.js';
import { equalSecrets } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';

// What must outlast the signer's visit to the provider. It is encrypted and kept by their browser, so that a code is of
// use only where its authorisation began, and any replica can go on from it.

const LIFETIME_MS = 15 * MINUTE;

const ticketShape = z.object({
  signerId: z.string(),
  providerId: z.string(),
  state: z.string(),
  verifier: z.string(),
  until: z.number(),
});

type Ticket = Omit<z.infer<typeof ticketShape>, 'until'>;

export function issueTicket({ secrets, clock }: Context, ticket: Ticket): string {
  return secrets.encrypt(JSON.stringify({ ...ticket, until: clock.now().getTime() + LIFETIME_MS }));
}

export function readTicket({ secrets, clock }: Context, sealed: string, signerId: string, state: string): Ticket {
  const refuse = (cause: string): never => {
    throw new Refusal('cloud_authorization_invalid', `${cause} Ask for a new authorisation.`);
  };
  let ticket: z.infer<typeof ticketShape>;
  try {
    ticket = ticketShape.parse(JSON.parse(secrets.decrypt(sealed)));
  } catch {
    return refuse('The ticket was not issued here.');
  }
  if (ticket.signerId !== signerId) refuse("The ticket is another signer's.");
  if (!equalSecrets(ticket.state, state)) refuse('The state is not the one that was sent to the provider.');
  if (ticket.until < clock.now().getTime()) refuse('The ticket has expired.');
  return ticket;
}
