import { spawn } from 'node:child_process';
import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { noteSkip } from './prerequisites.js';

export const PATIENTLY = { timeout: 90_000, interval: 100 };

/** Below the ports that the system hands out, one of which another test could get before this one is put to use. */
export async function freePort(): Promise<number> {
  const port = randomInt(20_000, 32_768);
  const server = createServer();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    if (error.code === 'EADDRINUSE') return freePort();
    throw error;
  }
  await once(server.close(), 'close');
  return port;
}

/** For `skipIf`. Under CI it fails instead. */
export function lacksPostgres() {
  if (process.env.TEST_DATABASE_URL) return false;
  const advice = 'these tests need TEST_DATABASE_URL to name a PostgreSQL server';
  if (process.env.CI === 'true') throw new Error(advice);
  console.warn(`Skipped: ${advice}`);
  noteSkip('TEST_DATABASE_URL, set to a PostgreSQL server');
  return true;
}

/** A real S3 server on loopback with one empty bucket, and the settings that lead to it. */
export async function startMinio() {
  const folder = mkdtempSync(join(tmpdir(), 'chancela-minio-'));
  mkdirSync(join(folder, 'data/contracts'), { recursive: true });
  const [address, secret] = [`127.0.0.1:${await freePort()}`, randomBytes(12).toString('hex')];
  const offline = { MINIO_UPDATE: 'off', MINIO_BROWSER: 'off', HOME: folder, PATH: process.env.PATH };
  const child = spawn('minio', ['server', '--quiet', '--address', address, join(folder, 'data')], {
    env: { ...offline, MINIO_ROOT_USER: 'chancela', MINIO_ROOT_PASSWORD: secret },
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const isReady = () =>
    fetch(`http://${address}/minio/health/cluster`).then(
      ({ ok }) => ok,
      () => false,
    );
  await vi.waitUntil(isReady, PATIENTLY);
  return {
    env: {
      CHANCELA_S3_URL: `http://${address}/contracts`,
      AWS_ACCESS_KEY_ID: 'chancela',
      AWS_SECRET_ACCESS_KEY: secret,
    },
    async stop() {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
