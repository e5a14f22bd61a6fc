import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildServer } from '../../scripts/build-server.js';

export default async function setUp() {
  // Worker threads and spawned servers run the compiled code, so it must match the source under test.
  await buildServer();
  const folder = mkdtempSync(join(tmpdir(), 'chancela-skipped-'));
  const list = join(folder, 'list');
  writeFileSync(list, '');
  process.env.TEST_SKIPPED_LIST = list;
  // Vitest calls this after its own summary, so these are the run's last lines.
  return () => {
    const needs = new Set(readFileSync(list, 'utf8').split('\n').filter(Boolean).sort());
    rmSync(folder, { recursive: true });
    if (needs.size > 0) console.log(['Some tests were skipped. They need:', ...needs].join('\n  '));
  };
}
