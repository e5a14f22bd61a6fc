import { DateTime } from 'luxon';
import type { MemberCaller } from '../../../domain/access/caller.js';
import type { Queries } from '../../../platform/database/index.js';
import { visibleTo } from '../../envelopes/index.js';

const DAYS = 30;

export interface DayOfActivity {
  /** As 2027-01-31, in the workspace's zone. */
  day: string;
  sent: number;
  completed: number;
}

/** The last 30 days, ending today. Each is a short range of an index, and needs no date arithmetic in SQL. */
export async function activity(
  queries: Queries,
  member: MemberCaller,
  zone: string,
  now: Date,
): Promise<DayOfActivity[]> {
  async function count(column: 'sentAt' | 'completedAt', day: DateTime): Promise<number> {
    const { total } = await queries
      .selectFrom('envelopes')
      .select((row) => row.fn.countAll<number>().as('total'))
      .where(visibleTo(member))
      .where('test', '=', false)
      .where((row) => row.between(column, day.startOf('day').toJSDate(), day.endOf('day').toJSDate()))
      .executeTakeFirstOrThrow();
    return total;
  }
  const days: DayOfActivity[] = [];
  for (let back = DAYS - 1; back >= 0; back--) {
    const day = DateTime.fromJSDate(now, { zone }).minus({ days: back });
    const [sent, completed] = [await count('sentAt', day), await count('completedAt', day)];
    days.push({ day: day.toFormat('yyyy-MM-dd'), sent, completed });
  }
  return days;
}
