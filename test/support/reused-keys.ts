// Each workspace that certifies gets an RSA key, which takes longer to make than most tests take to run.
// So the servers in this process take turns with a few. Spawned servers make their own.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { promisify } from 'node:util';

const KEYS = 8;
const real = crypto.generateKeyPair;
const generate = promisify(real);
const made = new Map();
let turn = 0;

function reuse(type, options) {
  if (type !== 'rsa') return generate(type, options);
  const name = JSON.stringify([turn++ % KEYS, options]);
  if (!made.has(name)) made.set(name, generate(type, options));
  return made.get(name);
}

// This file runs again before each test file.
if (!real.reusesKeys) {
  crypto.generateKeyPair = Object.assign(real.bind(crypto), { [promisify.custom]: reuse, reusesKeys: true });
  syncBuiltinESMExports();
}
