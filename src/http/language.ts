import type { FastifyRequest } from 'fastify';
import type { Locale } from '../domain/envelopes/envelope.js';
import { localeOf } from '../domain/input/input.js';

/** The first of the browser's languages that the product speaks. Browsers list them in order of preference. */
export function browserLocale({ headers }: FastifyRequest): Locale | null {
  return headers['accept-language']?.split(',').map(localeOf).find(Boolean) ?? null;
}
