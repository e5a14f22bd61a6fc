import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

// As when an upgrade replaces the files under a running server.
const PROGRAM = `
  import { writeFileSync } from 'node:fs';
  import sharp from 'sharp';
  import { createPdfWorkers } from './dist/server/pdf/workers.js';
  import { reduceToInk } from './dist/server/platform/images.js';

  for (const file of ['pdf/worker.js', 'domain/ink/ink-of.js'])
    writeFileSync('dist/server/' + file, 'throw new Error("Cannot load ' + file + '")');
  const paper = await sharp({ create: { width: 99, height: 99, channels: 3, background: 'gray' } }).png().toBuffer();
  const pdf = createPdfWorkers();
  for (const _ of ['first', 'again']) {
    await pdf.run('seal', async () => ({ files: [] })).catch((error) => console.log(error.message));
    await reduceToInk(paper, 100).catch((error) => console.log(error.cause.message));
  }
`;

test('work whose thread cannot load fails at once, with the cause', async () => {
  const root = mkdtempSync(join(tmpdir(), 'chancela-test-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const path of ['dist/server', 'package.json']) cpSync(path, join(root, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
  writeFileSync(join(root, 'program.js'), PROGRAM);
  const { stdout } = await promisify(execFile)(process.execPath, ['program.js'], { cwd: root, timeout: 100_000 });
  expect(stdout).toBe('Cannot load pdf/worker.js\nCannot load domain/ink/ink-of.js\n'.repeat(2));
});
