import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { TLSSocket } from 'node:tls';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readSettings } from '../../src/config.js';
import { openDatabase } from '../../src/platform/database/index.js';
import { createLog } from '../../src/platform/log.js';
import { newInstallation } from '../support/installation.js';
import { chancela } from '../support/processes.js';
import { selfSigned } from '../support/receiver.js';
import { freePort, lacksPostgres } from '../support/services.js';

/** Answers PostgreSQL's request for TLS with this identity, and passes the rest on in the clear. */
async function startTlsFront({ hostname, port }: URL, identity) {
  const server = createServer((socket) =>
    socket.once('data', () => {
      socket.write('S');
      const [near, far] = [new TLSSocket(socket, { isServer: true, ...identity }), connect(Number(port), hostname)];
      for (const end of [near, far]) end.on('error', () => {}).on('close', () => [near.destroy(), far.destroy()]);
      near.pipe(far).pipe(near);
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

describe.skipIf(lacksPostgres())('a database whose certificate is from a private authority', () => {
  let [installation, fronts, authorities] = [];
  const envWith = (changes) => ({
    ...installation.env,
    CHANCELA_DATABASE_URL: Object.assign(new URL(installation.env.CHANCELA_DATABASE_URL), changes).href,
  });
  const through = (front: string, search: string) => ({
    hostname: '127.0.0.1',
    port: (fronts[front].address() as AddressInfo).port,
    search,
  });
  const open = (changes) =>
    openDatabase(readSettings(envWith(changes)), createLog('silent')).then(
      (db) => db.close().then(() => 'opened'),
      ({ message }) => message,
    );

  beforeAll(async () => {
    installation = await newInstallation(process.env.TEST_DATABASE_URL);
    [fronts, authorities] = [{}, {}];
    const misnamed = selfSigned([{ type: 2, value: 'other.example' }]);
    for (const [name, identity] of Object.entries({ proper: selfSigned(), misnamed })) {
      fronts[name] = await startTlsFront(new URL(installation.env.CHANCELA_DATABASE_URL), identity);
      authorities[name] = join(installation.dataDir, `${name}.pem`);
      writeFileSync(authorities[name], identity.cert);
    }
  });

  afterAll(async () => {
    for (const front of Object.values(fronts)) front.close();
    await installation.remove();
  });

  test('stops the start with one line that says what to set', async () => {
    const { code, stderr } = await chancela(['serve'], envWith(through('proper', 'sslmode=require')));
    expect(code).toBe(1);
    expect(stderr).toMatch(/^chancela: Could not connect to PostgreSQL: self.signed.*Add sslrootcert=FILE.*\n$/);
  });

  test('opens with sslrootcert, which must be its own authority and vouch for its name', async () => {
    const trusting = (front, authority, mode = 'require') =>
      open(through(front, `sslmode=${mode}&sslrootcert=${authorities[authority]}`));
    expect(await trusting('proper', 'proper')).toBe('opened');
    expect(await trusting('proper', 'misnamed')).toContain('Add sslrootcert=FILE');
    expect(await trusting('misnamed', 'misnamed')).toContain('Name the host in CHANCELA_DATABASE_URL');
    expect(await trusting('misnamed', 'misnamed', 'verify-ca&uselibpqcompat=true')).toBe('opened');
  });

  test('any other failure to connect is one line too, without the password', async () => {
    const failures = [
      [{ port: String(await freePort()), hostname: '127.0.0.1', password: 'hunter2' }, 'ECONNREFUSED'],
      [{ pathname: 'no_such_database' }, 'does not exist'],
      [{ username: 'nobody_at_all' }, 'nobody_at_all'],
      [through('proper', 'sslrootcert=missing.pem'), 'missing.pem'],
    ];
    for (const [changes, cause] of failures) {
      const line = await open(changes);
      expect(line).toMatch(new RegExp(`^Could not connect to PostgreSQL: .*${cause}.*Check CHANCELA_DATABASE_URL.$`));
      expect(line).not.toContain('hunter2');
    }
  });
});
