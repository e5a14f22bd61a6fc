// How a partner filters its envelopes, which both APIs read alike.
import type { z } from 'zod';
import { readInstant } from '../domain/envelopes/deadlines.js';
import { Refusal } from '../domain/errors.js';
import * as input from '../domain/input/input.js';
import type { EnvelopeFilter } from '../features/envelopes/index.js';
import { metadataShape } from './metadata-shape.js';
import { pagingQuery } from './paging.js';
import { optional } from './wire.js';

const instant = (relation: string): z.ZodOptional<z.ZodType<string | null | undefined>> =>
  optional(input.instantText).describe(
    `Only those created ${relation} this ISO 8601 time. Without an offset it is read in the workspace's zone, and a date is the start of that day.`,
  );

export const listQuery = {
  ...pagingQuery,
  created_after: instant('after'),
  created_before: instant('before'),
  metadata: metadataShape
    .optional()
    .describe('Written `metadata[name]=value`. Only those that have each entry given, with exactly that value.'),
};

/** The router hands over text that it could not decode as it came, which would match nothing and look like an answer. */
function assertDecodes(url: string): void {
  try {
    decodeURIComponent(url);
  } catch {
    throw new Refusal('invalid_parameter', 'metadata must be percent-encoded as UTF-8.', { param: 'metadata' });
  }
}

export function filterOf(query: z.output<z.ZodObject<typeof listQuery>>, url: string, zone: string): EnvelopeFilter {
  if (query.metadata) assertDecodes(url);
  // A + that was not percent-encoded arrives as a space.
  const boundOf = (param: 'created_after' | 'created_before'): Date | null => {
    const text = query[param]?.replace(/(?<=:\d\d(?:\.\d+)?) (?=\d\d(:?\d\d)?$)/, '+');
    return text ? readInstant(text, zone, 'start', param) : null;
  };
  return { createdAfter: boundOf('created_after'), createdBefore: boundOf('created_before'), metadata: query.metadata };
}

/** Gathers each `metadata[name]` of a query into one object. */
export function withMetadata(query: unknown): unknown {
  const parameters = Object.entries(query as object);
  const isEntry = ([name]: [string, unknown]): boolean => /^metadata\[.*\]$/s.test(name);
  const entries = parameters.filter(isEntry).map(([name, value]) => [name.slice('metadata['.length, -1), value]);
  const others = Object.fromEntries(parameters.filter((parameter) => !isEntry(parameter)));
  return { ...(entries.length > 0 && { metadata: Object.fromEntries(entries) }), ...others };
}
