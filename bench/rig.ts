import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newInstallation } from '../test/support/installation.js';
import { provisionByCommand, spawnServer } from '../test/support/processes.js';
import { startReceiver } from '../test/support/receiver.js';
import { Driver, type SentEnvelope, WORKSPACE } from './driver.js';
import { startSmtpSink } from './smtp-sink.js';

function residentMegabytes(pid: number, line: string): number {
  return (Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(`${line}:\\s+(\\d+)`)?.[1]) * 1024) / 1e6;
}

/** The built server in a process of its own, with its default durability and logging, a mail server and a receiver. */
async function startRig(postgresUrl: string | null) {
  const [installation, smtp, receiver] = await Promise.all([
    newInstallation(postgresUrl),
    startSmtpSink(),
    startReceiver(),
  ]);
  const authorities = join(installation.dataDir, 'receiver.pem');
  writeFileSync(authorities, receiver.certificate);
  const env = {
    ...installation.env,
    CHANCELA_LOG_LEVEL: 'info',
    CHANCELA_SMTP_URL: smtp.url,
    CHANCELA_ALLOWED_NETWORKS: '127.0.0.1',
    NODE_EXTRA_CA_CERTS: authorities,
  };
  const { api_keys, unit_id } = await provisionByCommand(env, WORKSPACE);
  const server = await spawnServer(env, [], join(installation.dataDir, 'server.log'));
  const driver = new Driver(server.url.replace('localhost', '127.0.0.1'), api_keys[0].token);
  const arrivals: { type: string; delayMs: number }[] = [];
  const { url } = receiver.inbox((response, { body }) => {
    arrivals.push({ type: body.type, delayMs: Date.now() - Date.parse(body.created_at) });
    response.end();
  });
  await driver.call('POST', '/v1/webhooks', driver.headers, JSON.stringify({ name: 'bench', url, events: ['*'] }));
  return {
    env,
    url: server.url,
    unitId: unit_id,
    megabytes: (when: 'now' | 'peak') => residentMegabytes(server.pid, when === 'now' ? 'VmRSS' : 'VmHWM'),
    /** Of all the server's threads, since it started. */
    cpuSeconds() {
      const [user, system] = readFileSync(`/proc/${server.pid}/stat`, 'utf8').split(' ').slice(13, 15);
      return (Number(user) + Number(system)) / 100;
    },
    driver,
    arrivals,
    mails: smtp.received,
    /** Signing sooner would withdraw the invitations, and leave less work to measure. */
    invited: ({ signers }: SentEnvelope) => Promise.all(signers.map(({ email }) => smtp.firstMailTo(email))),
    certified: () => arrivals.filter(({ type }) => type === 'document.ready').length,
    async close() {
      await server.stop('SIGKILL');
      smtp.close();
      await Promise.all([receiver.close(), installation.remove()]);
    },
  };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

export async function withRig<Result>(
  postgresUrl: string | null,
  work: (rig: Rig) => Promise<Result>,
): Promise<Result> {
  const rig = await startRig(postgresUrl);
  return work(rig).finally(rig.close);
}
