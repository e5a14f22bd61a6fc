import { Gauge, type Registry } from 'prom-client';
import { SECOND } from '../../../domain/time.js';
import type { Queries } from '../../../platform/database/index.js';
import { readBacklog } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';

const UNFINISHED = { deliveries: ['pending', 'failed', 'dead'], messages: ['queued', 'failed'] } as const;

/** What the database says of the whole installation. Gives the function that reads it afresh. */
export function backlogGauges({ db, clock, log }: Context, registry: Registry, kinds: string[]): () => Promise<void> {
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `chancela_${name}`, help, labelNames, registers: [registry] });
  const up = gauge('database_up', 'Whether the database answered this scrape');
  const jobs = gauge('jobs', 'Jobs in the queue', 'kind', 'state');
  const age = gauge('oldest_due_job_seconds', 'How long the oldest due job has been due', 'kind');
  const unfinished = {
    deliveries: gauge('deliveries', 'Webhook deliveries that have not arrived', 'status'),
    messages: gauge('mails', "Workspaces' mails that were not sent", 'status'),
  };

  async function refresh(): Promise<void> {
    const now = clock.now();
    const backlog = await readBacklog(db.query, now);
    for (const kind of kinds) {
      const found = backlog.find((row) => row.kind === kind);
      for (const state of ['due', 'later', 'parked'] as const) jobs.set({ kind, state }, found?.[state] ?? 0);
      age.set({ kind }, (now.getTime() - (found?.dueSince ?? now).getTime()) / SECOND);
    }
    for (const table of ['deliveries', 'messages'] as const) {
      for (const status of UNFINISHED[table]) unfinished[table].set({ status }, await count(db.query, table, status));
    }
  }

  return () =>
    refresh().then(
      () => up.set(1),
      (err) => {
        log.error({ err }, 'The backlog could not be measured');
        for (const stale of [jobs, age, ...Object.values(unfinished)]) stale.reset();
        up.set(0);
      },
    );
}

async function count<Table extends keyof typeof UNFINISHED>(
  queries: Queries,
  table: Table,
  status: (typeof UNFINISHED)[Table][number],
): Promise<number> {
  const { total } = await queries
    .selectFrom(table as 'deliveries')
    .select(({ fn }) => fn.countAll<number>().as('total'))
    // Naming the workspaces lets the query use the index, and so skip every row with another status.
    .where('workspaceId', 'in', queries.selectFrom('workspaces').select('id'))
    .where('status', '=', status as 'failed')
    .executeTakeFirstOrThrow();
  return total;
}
