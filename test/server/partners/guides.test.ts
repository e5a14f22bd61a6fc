import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { SCOPES } from '../../../src/domain/access/scopes.js';
import { setOpenToApi } from '../../../src/features/authoring/index.js';
import { lacks } from '../../support/prerequisites.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { makeTemplate } from '../../support/templates.js';
import { FAST } from './helpers.js';

const server = await useServer();
const pdf = await samplePdf({ pages: 2 });

const textOf = (guide: string) => readFileSync(`docs/${guide}.md`, 'utf8');
const examplesIn = (guide: string) => [...textOf(guide).matchAll(/^```sh\n(.*?)^```/gms)].map(([, text]) => text);
const LANGUAGES = ['integrate', 'integrate/pt-BR'];

test.each(['envelope-api', 'integration-api'])('%s has as many examples and sections in both languages', (name) => {
  const [english, portuguese] = LANGUAGES.map((folder) => ({
    examples: examplesIn(`${folder}/${name}`).length,
    sections: textOf(`${folder}/${name}`).match(/^## /gm).length,
  }));
  expect(english.examples).toBeGreaterThan(0);
  expect(portuguese).toEqual(english);
});

/** Runs a guide's shell examples in order, as a reader would, and stops at the first that is refused. */
async function follow(guide: string, key: string) {
  const folder = join(server.dataDir, guide.replaceAll('/', '-'));
  mkdirSync(folder);
  writeFileSync(join(folder, 'contrato.pdf'), pdf);
  const script = ['set -euo pipefail', 'curl() { command curl -sS --fail-with-body "$@"; }', ...examplesIn(guide)].join(
    '\n',
  );
  const env = { PATH: process.env.PATH, CHANCELA_URL: server.url, CHANCELA_KEY: key };
  await promisify(execFile)('bash', ['-c', script], { cwd: folder, env });
  return (name: string) => readFileSync(join(folder, name));
}

describe.skipIf(lacks('curl', 'jq'))('the examples work', () => {
  test.each(LANGUAGES)('in the guide to the Envelope API in %s', async (folder) => {
    const { api } = await server.workspace({ api_keys: [{ name: 'erp', scopes: [...SCOPES], ...FAST }] });
    const saved = await follow(`${folder}/envelope-api`, api.token);
    expect(saved('Contrato-de-locacao-original.pdf').equals(pdf)).toBe(true);
    const { data } = (await api.get('/envelopes')).body;
    expect(data.map(({ status }) => status)).toEqual(['sent', 'sent']);
    expect(JSON.parse(String(saved('found.json'))).data).toMatchObject([{ title: 'Pedido 10457' }]);
  });

  test('in the guide to test keys', async () => {
    const { api: sandbox } = await server.workspace({ api_keys: [{ name: 'ci', test: true }] });
    const saved = await follow('integrate/test-keys', sandbox.token);
    const { id } = JSON.parse(String(saved('envelope.json')));
    expect(saved('signed.pdf').equals((await sandbox.artifact(id, 'signed')).bytes)).toBe(true);
  });

  test('in the guide to templates', async () => {
    const { api: erp, owner: member, unit_id } = await server.workspace();
    const { id, version, name } = await makeTemplate(server.context, member, unit_id);
    await setOpenToApi(server.context, { member, id, version }, true);
    const saved = await follow('use/templates', erp.token);
    expect(JSON.parse(String(saved('envelope.json')))).toMatchObject({ title: name, status: 'sent' });
  });

  test.each(LANGUAGES)('in the guide to the Integration API in %s', async (folder) => {
    const { partner } = await server.workspace({ applications: [{ name: 'OS' }] });
    const saved = await follow(`${folder}/integration-api`, partner.key);
    expect(JSON.parse(String(saved('found.json'))).data).toMatchObject([
      { integration_id: 'OS/10458', files: [{ name: 'contrato.pdf' }] },
    ]);
    expect(saved('sealed.pdf').equals(pdf)).toBe(true);
    const { body } = await partner.get('/documents/by-integration-id/OS%2F10457');
    expect(body).toMatchObject({ status: 'canceled', sent_at: expect.any(String) });
  });
});
