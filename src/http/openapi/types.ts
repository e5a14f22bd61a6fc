import type { z } from 'zod';
import type { RefusalCode } from '../../domain/errors.js';
import type { Documented, Route } from '../route.js';

export type JsonSchema = z.core.JSONSchema.JSONSchema;
export type Content = Record<string, { schema?: JsonSchema; encoding?: Record<string, { contentType: string }> }>;

export interface Parameter {
  name: string;
  in: 'path' | 'query' | 'header';
  required: boolean;
  style?: 'deepObject';
  explode?: true;
  description?: string;
  schema: JsonSchema;
}

export interface Response {
  description: string;
  headers: Record<string, { description: string; schema: JsonSchema }>;
  content?: Content;
  'x-codes'?: string[];
}

export interface Operation {
  operationId: string;
  summary: string;
  description?: string;
  tags: string[];
  security: Record<string, string[]>[];
  parameters: Parameter[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, Response>;
}

export type SecurityScheme = { description: string } & (
  | { type: 'http'; scheme: 'bearer' }
  | { type: 'apiKey'; in: 'header'; name: string }
);

export interface ErrorCode {
  code: string;
  status: number;
  description: string;
}

/** As much of OpenAPI 3.1 as these APIs use. */
export interface OpenApiDocument {
  openapi: string;
  info: { title: string; version: string; description: string };
  servers: { url: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, JsonSchema>; securitySchemes: { key: SecurityScheme } };
  'x-error-codes': ErrorCode[];
}

/** A route, with what its door adds to it. */
export interface DescribedRoute extends Omit<Route<unknown>, 'handle'>, Documented {
  scopes?: string[];
  headers?: Parameter[];
}

/** All that a door says of itself. */
export interface Api {
  info: OpenApiDocument['info'];
  servers: readonly string[];
  security: SecurityScheme;
  routes: DescribedRoute[];
  errors: { shape: z.ZodType; code(code: RefusalCode): string; status(code: RefusalCode): number };
  /** By the name of the schema that each is an example of. */
  examples: Record<string, unknown>;
}
