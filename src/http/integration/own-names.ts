// An ERP may send `metadata` or `template_id` with a meaning of its own, which must not stop its document.
import { z } from 'zod';
import { isGiven, numberAsText, optional } from '../wire.js';
import { hasItems } from './read-body.js';

const isMap = (given: unknown): given is object => typeof given === 'object' && given !== null && !Array.isArray(given);

const asText = (value: unknown): unknown => (typeof value === 'boolean' ? String(value) : numberAsText(value));

export function readableMetadata(given: unknown): Record<string, unknown> | null {
  if (!isMap(given)) return null;
  const entries = Object.entries(given).map(([name, value]) => [name, asText(value)]);
  return Object.fromEntries(entries.filter(([, value]) => typeof value === 'string'));
}

// PHP writes an empty map as [].
const nothing = optional(z.tuple([]));

/** What `readableMetadata` leaves out, for the log. */
export function* unusedOfMetadata(body: unknown): Generator<string> {
  const { metadata } = Object(body);
  if (isMap(metadata)) {
    for (const [name, value] of Object.entries(metadata))
      if (isGiven(value) && typeof asText(value) !== 'string') yield `metadata.${name}`;
  } else if (!nothing.safeParse(metadata).success) yield 'metadata';
}

const withTemplateId = z.object({ template_id: optional(z.unknown()) });

/** Beside files, an id that no template here could have is the ERP's own. */
export function namesTemplate(body: unknown): boolean {
  const id = withTemplateId.safeParse(body).data?.template_id;
  return isGiven(id) && (z.guid().safeParse(id).success || !hasItems(body, 'files'));
}
