import { settingsFrom } from '../../../domain/envelopes/signer-settings.js';
import { LIMITS } from '../../../domain/limits.js';
import type { Slot, TemplateFile } from '../../../domain/templates/templates.js';
import { slotsLackedBy } from '../../../domain/templates/word-outline.js';
import { newId } from '../../../platform/ids.js';

/** Adds the slots that the Word files name. One that decides whether a passage is kept is optional. */
export function withWordSlots(slots: Slot[], files: TemplateFile[]): Slot[] {
  const lastTurn = Math.max(0, ...slots.map(({ routingOrder }) => routingOrder));
  const added = slotsLackedBy({ slots, files }).map(({ name, optional }, index) => ({
    ...settingsFrom({}),
    id: newId(),
    name,
    optional,
    routingOrder: lastTurn + index + 1,
    person: null,
  }));
  return [...slots, ...added].slice(0, LIMITS.signers);
}
