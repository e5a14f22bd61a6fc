import { randomBytes, scrypt } from 'node:crypto';
import { equalSecrets } from './secrets.js';

// One of the equally strong scrypt settings that OWASP lists: 16 MiB, five times over.
const COST = { N: 16384, r: 8, p: 5 };

function derive(password: string, salt: string, cost: typeof COST): Promise<string> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize('NFKC'), salt, 32, cost, (error, key) =>
      error ? reject(error) : resolve(key.toString('hex')),
    );
  });
}

export async function hashPassword(password: string, cost = COST): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  return ['scrypt', cost.N, cost.r, cost.p, salt, await derive(password, salt, cost)].join('$');
}

export async function isRightPassword(password: string, stored: string): Promise<boolean> {
  const [, N, r, p, salt = '', hash = ''] = stored.split('$');
  return equalSecrets(hash, await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) }));
}
