import { type Role, startApp } from '../../src/app.js';
import { readSettings } from '../../src/config.js';
import { provision } from '../../src/features/operations/index.js';
import { testClock } from '../support/clock.js';
import { provisioningFile, sharedPdfWorkers } from '../support/server.js';

/** A server in this process, on an installation that the test put together. */
export async function serveHere(env: Record<string, string>, role: Role = 'all') {
  const clock = testClock();
  const app = await startApp(readSettings(env), role, { clock, pdf: sharedPdfWorkers });
  return { ...app, clock, url: `http://localhost:${app.port}` };
}

export const newWorkspace = (context, changes = {}) => provision(context, provisioningFile(changes));

export async function keysIn(storage) {
  const keys: string[] = [];
  for await (const { storageKey } of storage.list()) keys.push(storageKey);
  return keys.sort();
}
