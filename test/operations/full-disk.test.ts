import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { examine } from '../../src/features/operations/index.js';
import { envelopeApi } from '../support/envelope-api.js';
import { call, outcome } from '../support/http.js';
import { signerAt } from '../support/signer.js';
import { newWorkspace, serveHere } from './support.js';

const DISK_BYTES = 16 * 1024 * 1024;

test('with the disk full requests get 503 and leave nothing, and it recovers without a restart', async ({ skip }) => {
  const disk = mkdtempSync(join(tmpdir(), 'chancela-disk-'));
  onTestFinished(() => rmSync(disk, { recursive: true }));
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_BYTES}`, 'tmpfs', disk]).status === 0;
  if (process.env.CI === 'true') expect(mounted).toBe(true);
  skip(!mounted, 'it needs the right to mount a tmpfs');
  onTestFinished(() => void execFileSync('umount', ['--lazy', disk]));
  const server = await serveHere({ CHANCELA_DATA_DIR: disk, CHANCELA_PORT: '0', CHANCELA_LOG_LEVEL: 'silent' });
  onTestFinished(server.close);
  const api = envelopeApi(server.url, (await newWorkspace(server.context)).api_keys[0].token);
  const { id, signers } = await api.send();
  const signer = signerAt(signers[0].signing_url);
  await server.jobs.settle();
  const ready = async () => (await call('GET', `${server.url}/readyz`)).status;

  expect(() => writeFileSync(join(disk, 'filler'), Buffer.alloc(DISK_BYTES))).toThrow('ENOSPC');
  expect([await api.create({}, 'the-second'), await signer.sign()].map(outcome)).toEqual(
    Array(2).fill('503 unavailable'),
  );
  expect(await ready()).toBe(503);

  rmSync(join(disk, 'filler'));
  expect(await ready()).toBe(200);
  expect((await api.read(id)).signers[0].status).not.toBe('signed');
  const second = await api.create({}, 'the-second');
  expect([second.status, second.headers.has('idempotent-replayed')]).toEqual([201, false]);
  expect([await signer.sign(), await api.artifact(id, 'signed')].map(outcome)).toEqual(['200', '200']);
  for await (const finding of examine(server.context, true)) expect(finding).not.toMatchObject({ level: 'fault' });
});
