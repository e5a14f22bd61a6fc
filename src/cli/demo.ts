import { randomUUID, X509Certificate } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { startApp } from '../app.js';
import { readSettings } from '../config.js';
import { SAMPLE_TITLE, sampleContract } from '../features/authoring/index.js';
import type { Context } from '../features/context.js';
import { checksOf, verifyFile } from '../features/evidence/index.js';
import { provision } from '../features/operations/index.js';

const SIGNERS = [
  { name: 'Ana Souza', email: 'ana@example.com' },
  { name: 'João Conceição', email: 'joao@example.com' },
];

interface SentEnvelope {
  id: string;
  document: { sha256: string };
  signers: { name: string; signing_url: string }[];
}

export function demoCommand(): Command {
  return new Command('demo')
    .description('Send a sample contract on a throw-away server, sign it as both signers, and save the certified PDF')
    .option('--out <DIR>', 'where to save it (default: a new temporary folder)')
    .action(async ({ out }: { out?: string }) => {
      const folder = out ? resolve(out) : await mkdtemp(join(tmpdir(), 'chancela-demo-'));
      await mkdir(folder, { recursive: true });
      const dataDir = await mkdtemp(join(tmpdir(), 'chancela-demo-data-'));
      // None of the operator's settings, so that it can never touch their database or mail server.
      const app = await startApp(
        readSettings({ CHANCELA_DATA_DIR: dataDir, CHANCELA_PORT: '0', CHANCELA_LOG_LEVEL: 'error' }),
        'all',
      );
      try {
        console.log(await runDemo(app.context, folder));
      } finally {
        await app.close();
        await rm(dataDir, { recursive: true });
      }
    });
}

async function fetched(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`The server answered ${response.status}: ${await response.text()}`);
  return response;
}

/** Progress goes to standard error, so that standard output is the path alone. */
async function runDemo(context: Context, folder: string): Promise<string> {
  const server = context.settings.publicUrl;
  const { api_keys } = await provision(context, {
    workspace: { name: 'Empresa Exemplo' },
    owner: { name: 'Demo', email: 'demo@example.com', password: randomUUID() },
    api_keys: [{ name: 'demo' }],
  });
  const authorization = `Bearer ${api_keys[0]?.token}`;
  const envelope = await sendSample(server, authorization);
  console.error(`Sent "${SAMPLE_TITLE}" to ${SIGNERS.length} signers.`);

  for (const { name, signing_url } of envelope.signers) {
    const routes = signing_url.replace('/s/', '/api/signing/');
    const offer = {
      consent: true,
      document_sha256: envelope.document.sha256,
      name,
      signature: { kind: 'typed', text: name },
    };
    await fetched(`${routes}/view`, { method: 'POST' });
    await fetched(`${routes}/sign`, { method: 'POST', body: JSON.stringify(offer) });
    console.error(`${name} signed.`);
  }

  const certified = await fetched(`${server}/v1/envelopes/${envelope.id}/artifacts/signed`, {
    headers: { authorization },
  });
  const file = new Uint8Array(await certified.arrayBuffer());
  const authority = await (await fetched(`${server}/.well-known/chancela/ca.pem`)).text();
  const report = await verifyFile(context.pdf, {
    file,
    trusted: [new X509Certificate(authority).raw],
    now: new Date(),
  });
  if (report.verdict !== 'valid')
    throw new Error(`The certified PDF did not verify: ${JSON.stringify(checksOf(report))}`);
  const path = join(folder, 'contrato-certificado.pdf');
  await writeFile(path, file);
  await writeFile(join(folder, 'ca.pem'), authority);
  console.error('Verified the signature, the sealed file and the trail. The certified PDF, with ca.pem beside it:');
  return path;
}

async function sendSample(server: string, authorization: string): Promise<SentEnvelope> {
  const body = new FormData();
  body.set('title', SAMPLE_TITLE);
  body.set('signers', JSON.stringify(SIGNERS));
  body.set('file', new Blob([new Uint8Array(sampleContract())]), 'contrato.pdf');
  const headers = { authorization, 'idempotency-key': randomUUID() };
  return (await fetched(`${server}/v1/envelopes`, { method: 'POST', headers, body })).json();
}
