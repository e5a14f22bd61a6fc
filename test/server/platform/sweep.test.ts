import { existsSync, utimesSync, writeFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { after, DAY, HOUR } from '../../../src/domain/time.js';
import { useServer } from '../../support/server.js';
import { PATIENTLY } from '../../support/services.js';

const server = await useServer();
await server.settle();

test('the sweep removes a file left half-written a day ago, and none being written, whatever the clock says', async () => {
  const { storage } = server.context;
  const upload = new PassThrough();
  const saving = storage.save(upload);
  const beingWritten = await vi.waitUntil(() => server.storedFiles()[0], PATIENTLY);
  const [abandoned, diedAt] = [
    beingWritten.replace(/.{12}\.draft$/, '000000000000.draft'),
    after(new Date(), -DAY - HOUR),
  ];
  writeFileSync(abandoned, '%PDF-');
  utimesSync(abandoned, diedAt, diedAt);

  server.clock.advance(32 * DAY);
  await server.settle();
  upload.end('contract');
  expect(String(await storage.read(await saving))).toBe('contract');
  expect(existsSync(abandoned)).toBe(false);
});
