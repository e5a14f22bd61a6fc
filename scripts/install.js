// Installs the dependencies unless the lock file is the one that was last installed, and for this version of Node.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

function run(command) {
  // JOBS lets the SQLite addon compile on every core where no prebuilt binary can be had.
  const env = { JOBS: 'max', ...process.env };
  process.exit(spawnSync(command, { stdio: 'inherit', shell: true, env }).status ?? 1);
}

/** In a process of its own, since an addon made for another Node may crash the one that loads it. */
function addonLoads() {
  return spawnSync(process.execPath, ['-e', "new (require('better-sqlite3'))(':memory:')"]).status === 0;
}

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
  run('npm ci --include=dev --no-audit --no-fund');
} else if (!addonLoads()) {
  console.error(`Building the SQLite addon for Node ${process.versions.node}.`);
  run('npm rebuild better-sqlite3');
}
