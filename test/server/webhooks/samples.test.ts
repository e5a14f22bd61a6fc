import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { MINUTE } from '../../../src/domain/time.js';
import { readReceiverSamples, testWebhook } from '../../../src/features/partners/index.js';
import { call } from '../../support/http.js';
import { lacks } from '../../support/prerequisites.js';
import { useReceiver } from '../../support/receiver.js';
import { useServer } from '../../support/server.js';
import { endpointOf, partnerOf } from './support.js';

const receiver = await useReceiver();
const server = await useServer(receiver.reachable());

// What the server really sends in each format: a ping signed six minutes ago, and then an event.
server.clock.advance(-6 * MINUTE);
const [subscribed, listening] = [receiver.inbox(), receiver.inbox()];
const { api, owner, create, subscription } = await partnerOf(server, subscribed.url, ['subscriber_added']);
const endpoint = await endpointOf(api, listening.url);
await testWebhook(server.context, owner, subscription.id);
await endpoint.ping();
server.clock.advance(6 * MINUTE);
await create({ signers: [{ name: 'João Conceição', email: 'joao@example.com', required_assurance_level: 'simple' }] });
await api.send({ title: 'Locação' });
await server.settle();

const FORMATS = [
  ['Integration', subscription.secret, subscribed.requests],
  ['Envelope', endpoint.secret, listening.requests],
] as const;

const COMMANDS = {
  'receiver.mjs': () => [process.execPath],
  'receiver.py': () => ['python3'],
  'receiver.php': (port) => ['php', '-S', `127.0.0.1:${port}`],
};
const MISSING = { 'receiver.py': lacks('python3'), 'receiver.php': lacks('php') };

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function startSample(file, secret) {
  const port = await freePort();
  const [program, ...args] = COMMANDS[file](port);
  const env = { ...process.env, PORT: port, WEBHOOK_SECRET: secret, TMPDIR: server.dataDir };
  const child = spawn(program, [...args, resolve('samples/webhooks', file)], { env });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const closed = once(child, 'close');
  return {
    async post({ headers, raw }) {
      const own = Object.fromEntries(Object.entries(headers).filter(([name]) => /^(x-|content-type)/.test(name)));
      return (await call('POST', `http://127.0.0.1:${port}/`, { headers: own, body: raw })).status;
    },
    async stop() {
      child.kill();
      await closed;
      return output;
    },
  };
}

for (const file of Object.keys(COMMANDS)) {
  test.skipIf(MISSING[file]).for(FORMATS)(
    `${file} checks the %s format`,
    async ([, secret, [stale, fresh]], { onTestFinished }) => {
      const sample = await startSample(file, secret);
      onTestFinished(sample.stop);
      expect(await vi.waitFor(() => sample.post({ headers: {}, raw: '{}' }), { timeout: 60_000 })).toBe(401);
      expect(await sample.post({ ...fresh, raw: `${fresh.raw} ` })).toBe(401);
      expect(await sample.post(stale)).toBe(401);
      expect([await sample.post(fresh), await sample.post(fresh)]).toEqual([204, 204]);
      expect((await sample.stop()).match(/received .*/g)).toEqual([`received ${fresh.event} ${fresh.id}`]);
    },
  );
}

test('the docs show the very samples that ship', async () => {
  const docs = readFileSync('docs/integrate/webhooks.md', 'utf8');
  const samples = await readReceiverSamples();
  expect(samples.map(({ language }) => language)).toEqual(['Node', 'Python', 'PHP', 'C#']);
  for (const { code } of samples) expect(docs).toContain(code);
});
