import type { z } from 'zod';
import { Refusal } from '../errors.js';

export interface ShapeFault {
  path: string;
  message: string;
}

const TYPE_NAMES: Record<string, string> = {
  string: 'a string',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'an array',
  object: 'an object',
  record: 'an object',
};

function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is required';
  const unit = 'origin' in issue && { array: ' items', string: ' characters' }[String(issue.origin)];
  const verb = unit ? 'have' : 'be';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be one of: ${issue.values.join(', ')}`;
    case 'too_big':
      return `must ${verb} at most ${issue.maximum}${unit || ''}`;
    case 'too_small':
      return `must ${verb} at least ${issue.minimum}${unit || ''}`;
    default:
      return 'is not valid';
  }
}

function pathText(path: PropertyKey[]): string {
  const parts = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part).slice(0, 100)}`));
  return parts.join('').replace(/^\./, '');
}

export function unknownField(name: string, path: string = name): Refusal {
  const shown = path.slice(0, 200);
  return new Refusal('unknown_field', `${shown} is not a known field.`, {
    param: name.slice(0, 100),
    meta: { path: shown },
  });
}

/** Parses a request's input, or refuses it naming the first fault. `meta.faults` lists the others too. */
export function readShape<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: expectation });
  if (result.success) return result.data;
  const { issues } = result.error;
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys');
  if (unknown?.keys[0] !== undefined) throw unknownField(unknown.keys[0], pathText([...unknown.path, unknown.keys[0]]));
  const faults = issues.slice(0, 1000).map((issue): ShapeFault => {
    const path = pathText(issue.path);
    const cause = issue.code === 'invalid_key' ? `is a key that ${issue.issues[0]?.message}` : issue.message;
    return { path, message: `${path || 'The body'} ${cause}.` };
  });
  const [first] = faults;
  throw new Refusal('invalid_parameter', first?.message ?? '', { param: first?.path || undefined, meta: { faults } });
}
