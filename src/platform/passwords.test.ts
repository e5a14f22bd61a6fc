import { expect, test } from 'vitest';
import { hashPassword, isRightPassword } from './passwords.js';

test('a password is hashed at the full cost, and only it opens that hash', async () => {
  const hash = await hashPassword('correct horse');
  expect(hash).toMatch(/^scrypt\$16384\$8\$5\$[0-9a-f]{32}\$[0-9a-f]{64}$/);
  expect([await isRightPassword('correct horse', hash), await isRightPassword('Correct horse', hash)]).toEqual([
    true,
    false,
  ]);
});
