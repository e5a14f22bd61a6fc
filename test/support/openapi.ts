import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect } from 'vitest';
import { openApiDocuments } from '../../src/http/openapi/documents.js';

// Clients must expect new fields. A test must not, or a field that is sent and not documented would pass.
const closed = (_key, value) =>
  value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value;

const DOCUMENTS = JSON.parse(JSON.stringify(openApiDocuments()), closed);

const ajv = addFormats(new Ajv({ strict: false }));
for (const [name, { components }] of Object.entries(DOCUMENTS)) ajv.addSchema({ components }, name);

const compiled = new WeakMap();

export function faultsAgainst(name: string, schema, value) {
  if (!schema.$ref && !compiled.has(schema))
    compiled.set(schema, ajv.compile({ ...schema, components: DOCUMENTS[name].components }));
  const validate = schema.$ref ? ajv.getSchema(name + schema.$ref) : compiled.get(schema);
  return validate(value) ? [] : validate.errors;
}

function operationFor(name: string, method: string, path: string) {
  const matches = (template: string) =>
    new RegExp(`^${template.replace('{integrationId}', '.*').replace(/{\w+}/g, '[^/]*')}/?(\\?|$)`).test(path);
  return Object.entries(DOCUMENTS[name].paths).find(([template]) => matches(template))?.[1][method.toLowerCase()];
}

/** Fails a test in which an API gives a status, a code, a type or a body that its OpenAPI document doesn't describe. */
export function conformanceTo(name: string, prefix = '') {
  return (method: string, path: string, { status, headers, body }) => {
    const call = `${method} ${path.slice(0, 200)} answered ${status}`;
    expect(headers.get('x-request-id'), call).toMatch(/^req_\w+$/);
    const operation = operationFor(name, method, prefix + path);
    if (!operation) return;
    const response = operation.responses[status];
    expect(response, call).toBeDefined();
    if (status >= 400) expect(response['x-codes'], call).toContain(body.error?.code ?? body.code);
    if (response.headers['Retry-After']) expect(headers.get('retry-after'), call).toMatch(/^\d+$/);
    if (!response.content) return;
    const [type] = headers.get('content-type').split(';');
    const content = response.content[type] ?? response.content[type.replace(/\/.*/, '/*')];
    expect(content, call).toBeDefined();
    if (content.schema) expect(faultsAgainst(name, content.schema, body), call).toEqual([]);
  };
}
