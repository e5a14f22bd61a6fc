import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { provisioningPlan } from '../../../src/features/operations/provisioning/plan-schema.js';

const page = readFileSync('docs/operate/provisioning.md', 'utf8');
const example = JSON.parse(page.match(/```json\n(.*?)```/s)[1]);

/** The dotted path of each value that a JSON Schema allows. A list adds nothing to the path. */
function keysOfSchema(schema, path = []) {
  const inner = schema.anyOf ?? schema.oneOf ?? (schema.items && [schema.items]);
  if (inner) return inner.filter(({ type }) => type !== 'null').flatMap((one) => keysOfSchema(one, path));
  if (!schema.properties) return [path.join('.')];
  return Object.entries(schema.properties).flatMap(([key, one]) => keysOfSchema(one, [...path, key]));
}

function keysOfValue(value, path = []) {
  if (Array.isArray(value)) return value.flatMap((one) => keysOfValue(one, path));
  if (value === null || typeof value !== 'object') return [path.join('.')];
  return Object.entries(value).flatMap(([key, one]) => keysOfValue(one, [...path, key]));
}

const keys = new Set(keysOfSchema(z.toJSONSchema(provisioningPlan, { io: 'input' })));

test("the provisioning page's example is accepted, and has every key", () => {
  expect(provisioningPlan.safeParse(example).error).toBeUndefined();
  expect(new Set(keysOfValue(example))).toEqual(keys);
});

test("the provisioning page's tables explain every key, and no other", () => {
  const explained = [...page.matchAll(/^## `(\w+)`\n(.*?)(?=^## )/gms)].flatMap(([, section, text]) =>
    [...text.matchAll(/^\| `([\w.]+)` \|/gm)].map(([, key]) => `${section}.${key}`),
  );
  expect(new Set(explained)).toEqual(keys);
});
