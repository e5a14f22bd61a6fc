import { STATUS_CODES } from 'node:http';
import type { z } from 'zod';
import type { RefusalCode } from '../../domain/errors.js';
import { id } from '../wire.js';
import { Components, nameIn, propertiesOf, withoutNull } from './components.js';
import { MEANINGS } from './meanings.js';
import type {
  Api,
  Content,
  DescribedRoute,
  ErrorCode,
  OpenApiDocument,
  Operation,
  Parameter,
  Response,
} from './types.js';

const REQUEST_ID = {
  'X-Request-Id': {
    description: "What the console's integration log finds the request by.",
    schema: { type: 'string' },
  },
} as const;
const RETRY_AFTER = { 'Retry-After': { description: 'Seconds to wait.', schema: { type: 'integer' } } } as const;

export function openApiDocument(api: Api): OpenApiDocument {
  const components = new Components();
  const paths: OpenApiDocument['paths'] = {};
  for (const route of api.routes) {
    const wildcard = Object.keys(route.params ?? {}).at(-1);
    const path = route.path.replace('*', `:${wildcard}`).replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(api, route, path, components) };
  }
  const { schemas } = components;
  for (const [name, example] of Object.entries(api.examples)) schemas[name] = { ...schemas[name], examples: [example] };
  return {
    openapi: '3.1.0',
    info: api.info,
    servers: api.servers.map((url) => ({ url })),
    paths,
    components: { schemas, securitySchemes: { key: api.security } },
    'x-error-codes': errorCodes(api, [...api.routes.flatMap(({ refusals }) => refusals), 'route_not_found']),
  };
}

function errorCodes({ errors }: Api, refusals: RefusalCode[]): ErrorCode[] {
  return [...new Set(refusals)]
    .map((code) => ({ code: errors.code(code), status: errors.status(code), description: MEANINGS[code] ?? '' }))
    .sort((one, other) => one.status - other.status);
}

function operationOf(api: Api, route: DescribedRoute, path: string, components: Components): Operation {
  const { operationId, summary, description } = route;
  return {
    operationId,
    summary,
    description,
    tags: [route.tag ?? path.match(/[a-z]{2,}/)?.[0].replace(/^./, (first) => first.toUpperCase()) ?? ''],
    security: [{ key: route.scopes ?? [] }],
    parameters: [...parametersOf(route, path, components), ...(route.headers ?? [])],
    requestBody: route.body && {
      required: !route.body.safeParse({}).success,
      content: bodyContent(route.body, route.bodyType, components),
    },
    responses: { ...successesOf(route, components), ...refusalsOf(api, route, components) },
  };
}

function parametersOf({ params, query }: DescribedRoute, path: string, components: Components): Parameter[] {
  const inPath = [...path.matchAll(/{(\w+)}/g)].map(([, name = '']): Parameter => {
    const { description, ...schema } = components.describe(params?.[name] ?? id);
    return { name, in: 'path', required: true, description, schema };
  });
  const inQuery = propertiesOf(query ? components.describe(query) : {}).map(([name, given, required]): Parameter => {
    const { description, ...schema } = withoutNull(given);
    const bracketed = schema.type === 'object' && ({ style: 'deepObject', explode: true } as const);
    return { name, in: 'query', required, ...bracketed, description, schema };
  });
  return [...inPath, ...inQuery];
}

function bodyContent(body: z.ZodType, type: string | undefined, components: Components): Content {
  const schema = components.describe(body);
  if (!type) return { 'application/json': { schema } };
  const jsonParts = propertiesOf(components.schemas[nameIn(schema) ?? ''] ?? schema)
    .filter(([, part]) => withoutNull(part).type !== 'string')
    .map(([name]) => [name, { contentType: 'application/json' }]);
  return { [type]: { schema, encoding: Object.fromEntries(jsonParts) } };
}

function successesOf(route: DescribedRoute, components: Components): Record<string, Response> {
  const { status = 200, answer, answerTypes, replay } = route;
  const content = answer
    ? { 'application/json': { schema: components.describe(answer) } }
    : answerTypes && Object.fromEntries(answerTypes.map((type) => [type, {}]));
  const success: Response = { description: STATUS_CODES[status] ?? '', headers: REQUEST_ID, content };
  const marks = Object.entries(replay?.headers ?? {}).map(([name, description]) => [
    name,
    { description, schema: { type: 'string', const: 'true' } },
  ]);
  const replayed = { ...success, headers: { ...REQUEST_ID, ...Object.fromEntries(marks) } };
  if (!replay?.status) return { [status]: replayed };
  return { [status]: success, [replay.status]: { ...replayed, description: 'A repeat of an earlier call' } };
}

function refusalsOf(api: Api, route: DescribedRoute, components: Components): Record<string, Response> {
  const content = { 'application/json': { schema: components.describe(api.errors.shape) } };
  const refusals = errorCodes(api, route.refusals);
  const responses = refusals.map(({ status }): [number, Response] => {
    const codes = refusals.filter((refusal) => refusal.status === status).map(({ code }) => code);
    const headers = status === 429 || status === 503 ? { ...REQUEST_ID, ...RETRY_AFTER } : REQUEST_ID;
    return [status, { description: codes.map((code) => `\`${code}\``).join(', '), headers, content, 'x-codes': codes }];
  });
  return Object.fromEntries(responses);
}
