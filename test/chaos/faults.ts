import { createHash } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import type { Cluster } from './cluster.js';

const SERVICES = ['database', 'storage', 'mail'] as const;
// The worst instant to die is just after one of these has committed.
const TURNING_POINTS = ['envelope_completed', 'envelope_sent', 'envelope_certified'];

export function seeded(seed: string) {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

/** Each fault comes with a wave of new envelopes, so that a fast machine meets as many under load as a slow one. */
export async function causeFaults(
  cluster: Cluster,
  { envelopes, kills, outages, silences },
  random: () => number,
  clients,
) {
  const caused = { kills: 0, killsAtCommit: 0, outages: 0, silences: 0, crashes: 0 };

  /** Whichever replica first commits `word` is killed at that instant. Null if the clients finish before any does. */
  async function ambush(word: string) {
    const sprung = new Promise<Cluster['replicas'][number]>((found) => {
      for (const replica of cluster.replicas) {
        replica.database.atCommitOf(word, () => {
          for (const { database } of cluster.replicas) database.standDown();
          void replica.kill();
          caused.killsAtCommit++;
          found(replica);
        });
      }
    });
    const victim = await Promise.race([sprung, clients.idle().then(() => null)]);
    for (const { database } of cluster.replicas) database.standDown();
    return victim;
  }

  async function kill(number: number) {
    const [anyReplica, delay] = [cluster.replicas[Math.floor(random() * cluster.replicas.length)], random() * 200];
    const isAimed = anyReplica.database && number % 2 === 0;
    const aimed = isAimed ? await ambush(TURNING_POINTS[(number / 2) % TURNING_POINTS.length]) : await pause(delay);
    const replica = aimed || anyReplica;
    if ((await replica.kill()) === null) caused.kills++;
    else caused.crashes++;
    await replica.restart();
  }

  /** No kill comes to the rescue: the server itself must drop each connection. */
  async function silence(wave: () => Promise<void>) {
    const silenced = cluster.silences();
    await wave();
    for (const { dropped } of await Promise.all(silenced)) await dropped.then(() => caused.silences++);
  }

  const during = (cause) => (wave) => wave().then(cause);
  const faults = [
    ...Array.from({ length: kills }, (_, number) => during(() => kill(number))),
    ...SERVICES.flatMap((service) =>
      Array(outages).fill(during(() => cluster.interrupt[service]().then(() => caused.outages++))),
    ),
    ...Array(silences - 1).fill(silence),
  ]
    .map((cause, index) => ({ cause, place: index === 0 ? 0 : random() }))
    .sort((one, other) => one.place - other.place)
    .map(({ cause }) => cause)
    // Last, so that it shares its long wait with the leases of the last kill.
    .concat(silence);

  for (const [index, cause] of faults.entries())
    await cause(() => clients.wave(Math.round(((index + 1) / faults.length) * envelopes)));
  return caused;
}
