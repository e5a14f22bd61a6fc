// This API ignores what it does not know. The integration log names it, so that a misspelling can be found.
import { z } from 'zod';
import { LIMITS } from '../../domain/limits.js';
import { phone } from '../contact-shape.js';
import { optional } from '../wire.js';

function unwrapped(schema: z.core.$ZodType): z.core.$ZodType {
  if (schema instanceof z.ZodPipe) return unwrapped(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
  const wraps = schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault;
  return wraps ? unwrapped(schema.unwrap()) : schema;
}

/** The fields that `schema` would drop, as `signers[].cpf`. It works on a body that is then refused, too. */
export function* unknownFields(schema: z.core.$ZodType, given: unknown, path = ''): Generator<string> {
  if (typeof given !== 'object' || given === null) return;
  const inner = unwrapped(schema);
  if (Array.isArray(given)) {
    if (inner instanceof z.ZodArray) for (const item of given) yield* unknownFields(inner.element, item, `${path}[]`);
  } else if (inner instanceof z.ZodObject) {
    for (const [name, value] of Object.entries(given)) {
      const named = path ? `${path}.${name}` : name;
      if (Object.hasOwn(inner.shape, name)) yield* unknownFields(inner.shape[name], value, named);
      else if (!inner.def.catchall) yield named;
    }
  }
}

const anyPhone = optional(phone);
const noValue = optional(z.never());

/** The fields of a creation that are known, and still have no effect. */
export function* unusedOfSigners(body: unknown, { attachments }: { attachments: boolean }): Generator<string> {
  const { signers } = Object(body);
  for (const signer of Array.isArray(signers) ? signers.slice(0, LIMITS.signers) : []) {
    if (!anyPhone.safeParse(signer?.phone).success) yield 'signers[].phone';
    if (!attachments && !noValue.safeParse(signer?.attachment_group_id).success) yield 'signers[].attachment_group_id';
  }
}

/** Those that only a template uses, or that a template settles. */
export function* unusedOfTemplates(body: unknown, byTemplate: boolean): Generator<string> {
  const { template_id, variables, signers } = Object(body);
  if (!byTemplate && !noValue.safeParse(template_id).success) yield 'template_id';
  if (!byTemplate && !noValue.safeParse(variables).success) yield 'variables';
  const name = byTemplate ? 'routing_order' : 'slot';
  const given = Array.isArray(signers) ? signers.slice(0, LIMITS.signers) : [];
  if (given.some((signer) => !noValue.safeParse(signer?.[name]).success)) yield `signers[].${name}`;
}
