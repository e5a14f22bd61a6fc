import type { Observer } from '../../../domain/envelopes/envelope.js';
import { update } from '../../../domain/envelopes/mending.js';
import { assertNotClosed } from '../../../domain/envelopes/statuses.js';
import { Refusal } from '../../../domain/errors.js';
import type { Context } from '../../context.js';
import { type Edit, editEnvelope } from '../core/index.js';

/** For an envelope that is out. A draft has these among its details. */
export function changeNotifications(
  context: Context,
  edit: Edit,
  changes: { reminderDays: number; observers: Observer[] },
): Promise<void> {
  return editEnvelope(context, edit, (change) => {
    assertNotClosed(change.state.envelope, change.now);
    if (!change.state.envelope.sentAt) throw new Refusal('invalid_state', 'The envelope has not been sent.');
    change.apply(update(change.state, changes));
  });
}
