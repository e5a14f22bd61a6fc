import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { buildClientTypes } from '../../scripts/build-client.js';
import { typesOf } from '../../scripts/client-types.js';
import { pageTexts, pdfsig } from '../support/pdf-judges.js';
import { lacks } from '../support/prerequisites.js';
import { useReceiver } from '../support/receiver.js';
import { samplePdf } from '../support/sample-pdfs.js';
import { useServer } from '../support/server.js';
import { freePort } from '../support/services.js';

const receiver = await useReceiver();
const server = await useServer(receiver.reachable());
const { api } = await server.workspace({ api_keys: [{ name: 'trial', test: true, rate_limit_per_second: 1000 }] });

await buildClientTypes();
// A partner's project. Its copy of the package has neither the server nor any dependency, so the client can load none.
const project = join(server.dataDir, 'project');
for (const path of ['package.json', 'dist/server/client', 'dist/client', 'schemas']) {
  cpSync(path, join(project, 'node_modules/chancela', path), { recursive: true });
}
const node = (args, env = {}) => promisify(execFile)(process.execPath, args, { cwd: project, env });

test.skipIf(lacks('pdftotext', 'pdfsig'))(
  "the guide's script saves the PDF that its simulated signers signed",
  async () => {
    const script = readFileSync('samples/client/first-envelope.mjs', 'utf8');
    expect(readFileSync('docs/integrate/client.md', 'utf8')).toContain(script);
    expect(script.trimEnd().split('\n').length).toBeLessThanOrEqual(20);
    writeFileSync(join(project, 'first-envelope.mjs'), script);
    writeFileSync(join(project, 'contrato.pdf'), await samplePdf());

    const port = await freePort();
    const tunnel = receiver.inbox(async (response, { headers, raw }) => {
      const passed = Object.entries(headers).filter(([name]) => name.startsWith('x-'));
      const answer = await fetch(`http://127.0.0.1:${port}`, { method: 'POST', headers: passed, body: raw });
      response.writeHead(answer.status).end();
    });
    const env = { CHANCELA_URL: server.url, CHANCELA_KEY: api.token, WEBHOOK_URL: tunnel.url, PORT: port };
    await node(['first-envelope.mjs'], env);

    expect(tunnel.requests.map(({ body }) => body)).toMatchObject([{ type: 'document.ready', test: true }]);
    const pdf = readFileSync(join(project, 'signed.pdf'));
    expect((await pageTexts(pdf))[0]).toMatch(/Contrato de teste.*Ana.*Bruno/);
    expect(await pdfsig(pdf)).toMatchObject([{ valid: true, coversWholeFile: true }]);
    expect((await api.get('/webhooks')).body.data).toEqual([]);
  },
);

test("a partner's compiler takes right calls and refuses wrong ones", async () => {
  mkdirSync(join(project, 'node_modules/@types'));
  symlinkSync(resolve('node_modules/@types/node'), join(project, 'node_modules/@types/node'));
  writeFileSync(
    join(project, 'use.mts'),
    `import { Chancela, type Envelope, verifyWebhook } from 'chancela/client';
    const chancela = new Chancela({ url: '', apiKey: '' });
    const signers = [{ name: 'Ana', email: 'ana@example.com' }];
    const field = { type: 'signature', anchor: { text: 'Ana' }, width: 0.2, height: 0.1, signer_index: 0 } as const;
    const made: Envelope = await chancela.createEnvelope({
      title: 'Contrato', file: Buffer.alloc(1), signers, fields: [field], initials_on_every_page: true,
    });
    for await (const { signers } of chancela.listEnvelopes({ status: 'sent' })) signers[0].name.trim();
    const { type, event } = verifyWebhook({ body: '', headers: new Headers(), secret: '' });
    if (type === 'document.ready') event.data.envelope_id.trim();
    // @ts-expect-error
    made.titel;
    // @ts-expect-error
    chancela.createEnvelope({ signers, placement: 'grid' });
    // @ts-expect-error
    chancela.simulateSigner(made.id, made.id, { action: 'forge' });
    // @ts-expect-error
    chancela.downloadArtifact(made.id, 'certified');`,
  );
  const options = ['--strict', '--noEmit', '--skipLibCheck', '--module', 'nodenext', '--lib', 'es2023'];
  const { stdout } = await node([resolve('node_modules/typescript/bin/tsc'), ...options, 'use.mts']).catch(
    (error) => error,
  );
  expect(stdout).toBe('');
});

test('the types are those of the OpenAPI document, which `npm run openapi` rewrites', async () => {
  const document = JSON.parse(readFileSync('schemas/openapi-v1.json', 'utf8'));
  expect(readFileSync('schemas/openapi-v1.d.ts', 'utf8')).toBe(await typesOf(document));
});
