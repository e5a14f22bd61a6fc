import { collectDefaultMetrics, Histogram, Registry } from 'prom-client';
import type { JobKind } from '../../../platform/jobs/index.js';
import type { Context } from '../../context.js';
import { backlogGauges } from './backlog-gauges.js';

export interface Metrics {
  contentType: string;
  /** `route` is a pattern, never a URL. */
  countRequest(labels: { method: string; route: string; status: number }, seconds: number): void;
  /** The same kind of job, with its runs counted and timed. */
  measured(kind: JobKind): JobKind;
  render(): Promise<string>;
}

const BUCKETS = [0.01, 0.05, 0.25, 1, 5, 30];

export function createMetrics(context: Context): Metrics {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const histogram = (name: string, help: string, labelNames: string[]): Histogram =>
    new Histogram({ name: `chancela_${name}`, help, labelNames, buckets: BUCKETS, registers: [registry] });
  const requests = histogram('request_seconds', 'Requests answered by this process', ['method', 'route', 'status']);
  const runs = histogram('job_seconds', 'Job runs in this process, by how they ended', ['kind', 'outcome']);
  const kinds: string[] = [];
  const refreshGauges = backlogGauges(context, registry, kinds);

  return {
    contentType: registry.contentType,
    countRequest: (labels, seconds) => requests.observe(labels, seconds),
    measured(kind) {
      kinds.push(kind.kind);
      return {
        ...kind,
        async run(job) {
          const end = runs.startTimer({ kind: kind.kind });
          const again = await kind.run(job).catch((error: unknown) => {
            end({ outcome: 'failed' });
            throw error;
          });
          end({ outcome: again ? 'put_off' : 'done' });
          return again;
        },
      };
    },
    render: () => refreshGauges().then(() => registry.metrics()),
  };
}
