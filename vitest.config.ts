import { defineConfig } from 'vitest/config';

// With TEST_DATABASE_URL set, the server's tests run a second time, on that PostgreSQL.
const postgresUrl = process.env.TEST_DATABASE_URL;
// Loading the server takes seconds, so test files share their process's modules. Each has its own installation.
const common = { isolate: false, experimental: { fsModuleCache: true }, testTimeout: 120_000, hookTimeout: 120_000 };
const project = (name: string, files: { include: string[]; exclude?: string[] }, postgres = '') => ({
  test: { name, ...files, env: { TEST_ON_POSTGRES: postgres }, ...common },
});

const SERVER = 'test/server/**/*.test.ts';
const QUICK = ['{src,web}/**/*.test.ts', SERVER, 'test/browser/signing/readme.test.ts'];

export default defineConfig({
  test: {
    globalSetup: ['test/support/global-setup.ts'],
    // One more than two cores, since many tests wait for a browser, a lease or another process.
    maxWorkers: 3,
    projects: [
      project('quick', { include: QUICK }),
      project('slow', { include: ['test/**/*.test.ts'], exclude: QUICK }),
      ...(postgresUrl ? [project('postgres', { include: [SERVER] }, postgresUrl)] : []),
    ],
  },
});
