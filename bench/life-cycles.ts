import { contract } from './documents.js';
import { below, compared, figure, inParallel, percentile, type Row, timed, until } from './measure.js';
import type { Rig } from './rig.js';

const MAILS_EACH = 4;
const WEBHOOKS_EACH = 5;

/** From the first creation until the last mail and the last webhook have arrived. */
export async function runLifeCycles(rig: Rig, file: Buffer, count: number, width: number): Promise<void> {
  const [mails, webhooks] = [rig.mails() + count * MAILS_EACH, rig.arrivals.length + count * WEBHOOKS_EACH];
  await inParallel(count, width, async () => {
    const envelope = await rig.driver.create(file);
    await rig.invited(envelope);
    await rig.driver.signAll(envelope);
  });
  await until(() => rig.mails() >= mails && rig.arrivals.length >= webhooks);
}

export async function lifeCycleRows(rig: Rig, baselineRate: number | null): Promise<Row[]> {
  const file = await contract(1);
  await runLifeCycles(rig, file, 60, 8);
  const rate = (100 * 1000) / (await timed(() => runLifeCycles(rig, file, 100, 8)));
  const against = baselineRate ? `pdf-lib's PDFs, ${figure(baselineRate, '/s')}` : '';

  const before = rig.arrivals.length;
  for (let turn = 0; turn < 30; turn++) await runLifeCycles(rig, file, 1, 1);
  const delay = percentile(
    rig.arrivals.slice(before).map(({ delayMs }) => delayMs),
    0.95,
  );
  return [
    compared(
      'Whole life cycles',
      figure(rate, '/s'),
      against,
      rate / (baselineRate ?? Number.NaN),
      baselineRate ? { atLeast: 1 } : null,
    ),
    below('From the event to its webhook, p95', delay, 250, ' ms'),
  ];
}
