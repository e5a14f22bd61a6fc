import { writeFileSync } from 'node:fs';
import { evidenceJsonSchema } from '../src/features/evidence/index.js';
import { openApiDocuments } from '../src/http/openapi/documents.js';
import { typesOf } from './client-types.js';

function write(name: string, schema: object): void {
  writeFileSync(`schemas/${name}.json`, `${JSON.stringify(schema, null, 2)}\n`);
}

write('evidence.schema', evidenceJsonSchema());
for (const [name, document] of Object.entries(openApiDocuments())) write(`openapi-${name}`, document);
writeFileSync('schemas/openapi-v1.d.ts', await typesOf(openApiDocuments().v1 ?? {}));
