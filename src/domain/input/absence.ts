// What forms and older systems send for a value that they don't have.
import { z } from 'zod';
import { visible } from './visible.js';

const LONGEST_PLACEHOLDER = 64;
const placeholders = z.registry<{ matches(text: string): boolean }>();

/** An input mask that nobody typed in, such as `  /  /    ` or `(__) _____-____`. */
export function isEmptyMask(text: string): boolean {
  return /^(\+55)?[\s_./:()\p{Pd}]*$/u.test(text);
}

/** Says what else means "none" where this kind of value is optional. In free text, the same characters are text. */
export function withPlaceholder<Schema extends z.ZodType>(schema: Schema, matches: (text: string) => boolean): Schema {
  placeholders.add(schema, { matches });
  return schema;
}

export function meansAbsent(schema: z.core.$ZodType, value: unknown): boolean {
  if (typeof value !== 'string') return false;
  const text = visible(value).trim();
  if (text === '') return true;
  if (text.length > LONGEST_PLACEHOLDER) return false;
  return placeholders.get(schema)?.matches(text) ?? (schema instanceof z.ZodPipe && meansAbsent(schema.out, text));
}
