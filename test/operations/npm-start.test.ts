import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newInstallation } from '../support/installation.js';
import { PATIENTLY } from '../support/services.js';

test('a signal to npm start ends the server in good order', async () => {
  const installation = await newInstallation();
  onTestFinished(installation.remove);
  const env = { ...process.env, ...installation.env, CHANCELA_LOG_LEVEL: 'info' };
  // The suite has built it already.
  const npm = spawn('npm', ['start', '--ignore-scripts'], { env });
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (chunk) => (output += chunk));
  await vi.waitUntil(() => output.includes('is serving at'), PATIENTLY);
  npm.kill('SIGTERM');
  // The server holds the pipes until it ends.
  await once(npm, 'close');
  expect(output).toContain('Finishing the requests and jobs in hand');
});
