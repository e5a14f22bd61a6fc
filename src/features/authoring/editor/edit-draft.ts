import type { Envelope } from '../../../domain/envelopes/envelope.js';
import { Refusal } from '../../../domain/errors.js';
import type { Context } from '../../context.js';
import { type Edit, type EnvelopeChange, editEnvelope } from '../../envelopes/index.js';

export function assertEditable({ status, trashedAt }: Envelope): void {
  if (status !== 'draft') throw new Refusal('invalid_state', `The envelope is ${status}. Only a draft can be edited.`);
  if (trashedAt) throw new Refusal('invalid_state', 'The draft is in the trash. Restore it before editing it.');
}

export function editDraft(
  context: Context,
  edit: Edit,
  work: (change: EnvelopeChange) => Promise<void>,
): Promise<void> {
  return editEnvelope(context, edit, (change) => {
    assertEditable(change.state.envelope);
    return work(change);
  });
}

/** For a change to rows other than the envelope's and its signers', which must raise the version all the same. */
export function noteChanged(change: EnvelopeChange, changed: string[], changes: Partial<Envelope> = {}): void {
  change.apply({
    state: { ...change.state, envelope: { ...change.state.envelope, ...changes } },
    events: changed.length > 0 ? [{ type: 'envelope_updated', data: { changed } }] : [],
  });
}
