import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { newInstallation } from '../support/installation.js';
import { startSmtp } from '../support/mail.js';
import { spawnServer } from '../support/processes.js';
import { startReceiver } from '../support/receiver.js';
import { freePort, startMinio } from '../support/services.js';
import { SAYS, startProxy } from '../support/tcp-proxy.js';

const OUTAGE_MS = 2000;
const PAST_LOCK_LIMIT_MS = 6000;

async function interrupt(...proxies) {
  for (const proxy of proxies) proxy.cut();
  await pause(OUTAGE_MS);
  for (const proxy of proxies) proxy.mend();
}

/** One server on SQLite and a folder. Another program takes the database's lock, and the folder's volume goes away. */
async function oneMachine({ dataDir }) {
  const pointFilesAt = (name: string) => {
    symlinkSync(join(dataDir, name), join(dataDir, 'link'));
    renameSync(join(dataDir, 'link'), join(dataDir, 'files'));
  };
  mkdirSync(join(dataDir, 'volume'));
  pointFilesAt('volume');
  return {
    env: {},
    replicas: [{ env: {}, database: null }],
    async database() {
      const rival = new Sqlite(join(dataDir, 'chancela.sqlite'), { timeout: 60_000 }).exec('begin immediate');
      await pause(PAST_LOCK_LIMIT_MS);
      rival.close();
    },
    async storage() {
      pointFilesAt('nowhere');
      await pause(OUTAGE_MS);
      pointFilesAt('volume');
    },
    silences: () => [],
    close: async () => {},
  };
}

/** Two replicas on PostgreSQL and MinIO, which they reach through proxies that can be cut. */
async function manyMachines({ env }) {
  const minio = await startMinio();
  const store = await startProxy(minio.env.CHANCELA_S3_URL);
  const databases = [await startProxy(env.CHANCELA_DATABASE_URL), await startProxy(env.CHANCELA_DATABASE_URL)];
  return {
    env: minio.env,
    replicas: databases.map((database) => ({
      database,
      env: { CHANCELA_DATABASE_URL: database.url, CHANCELA_S3_URL: store.url },
    })),
    database: () => interrupt(...databases),
    storage: () => interrupt(store),
    silences: () => [
      store.silenceAfter(/^PUT /),
      ...[[SAYS.jobPoll], [SAYS.envelopeLock], [/signer_signed/, SAYS.commit]].map((patterns) =>
        Promise.any(databases.map((database) => database.silenceAfter(...patterns))),
      ),
    ],
    close: () => Promise.all([minio.stop(), ...[store, ...databases].map((proxy) => proxy.close())]),
  };
}

/** The servers wait `patienceSeconds` for a dead one's leases, and for a silent mail server. */
export async function startCluster(postgres: string | null, patienceSeconds: number) {
  const installation = await newInstallation(postgres);
  const [smtp, receiver] = [await startSmtp(), await startReceiver()];
  const relay = await startProxy(smtp.url);
  const machines = await (postgres ? manyMachines : oneMachine)(installation);
  const [authority, logFile] = ['receiver.pem', 'servers.log'].map((name) => join(installation.dataDir, name));
  writeFileSync(authority, receiver.certificate);
  const env = {
    ...installation.env,
    ...machines.env,
    CHANCELA_SMTP_URL: `${relay.url}?socketTimeout=${patienceSeconds * 1000}`,
    CHANCELA_JOB_LEASE_SECONDS: String(patienceSeconds),
    CHANCELA_ALLOWED_NETWORKS: '127.0.0.1',
    CHANCELA_WEBHOOK_RETRY_SECONDS: '1,2,5,15',
    NODE_EXTRA_CA_CERTS: authority,
  };
  const replicas = await Promise.all(
    machines.replicas.map(async ({ env: own, database }) => {
      const port = await freePort();
      const start = () => spawnServer({ ...env, ...own, CHANCELA_PORT: String(port) }, [], logFile);
      let server = await start();
      return {
        url: `http://127.0.0.1:${port}`,
        database,
        /** Resolves to the exit status, which is null unless it had ended by itself. */
        kill: () => server.stop('SIGKILL'),
        async restart() {
          server = await start();
        },
      };
    }),
  );
  return {
    env,
    smtp,
    replicas,
    hooks: receiver.inbox(),
    interrupt: { database: machines.database, storage: machines.storage, mail: () => interrupt(relay) },
    /** Sets a connection to each service to go silent at a bad moment. */
    silences: () => [...machines.silences(), relay.silenceAfter(/^MAIL FROM/)],
    async close() {
      await Promise.all(replicas.map(({ kill }) => kill()));
      await Promise.all([machines.close(), relay.close(), smtp.stop(), receiver.close()]);
      await installation.remove();
    },
  };
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
