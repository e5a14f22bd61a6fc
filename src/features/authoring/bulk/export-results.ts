import type { Readable } from 'node:stream';
import { DateTime } from 'luxon';
import type { MemberCaller } from '../../../domain/access/caller.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import { csvStream } from '../../../platform/csv.js';
import type { BulkSend } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { findWorkspace } from '../../workspaces/index.js';
import { findBulkSend, selectRows } from './find-bulk-send.js';
import { worstOf } from './invitations.js';
import { type ShownRow, showRows } from './list-rows.js';
import { WORDING } from './wording.js';
import type { Wording } from './wording-shape.js';

const ROWS_AT_A_TIME = 200;

/** One line for each row of the spreadsheet: its envelope as it is now, or why it has none. It holds no CPF. */
export async function exportResults(
  context: Context,
  member: MemberCaller,
  id: string,
  locale: Locale,
): Promise<{ fileName: string; content: Readable }> {
  const bulk = await findBulkSend(context.db.query, member, id);
  const { fileName, ...layout } = WORDING[locale].csv;
  return {
    fileName: `${bulk.fileName.replace(/\.\w+$/, '')} - ${fileName}`,
    content: csvStream(linesOf(context, member, bulk, locale), layout),
  };
}

/** "Sent" is said only of a row whose invitations have left. */
function resultOf({ status, invitations }: Pick<ShownRow, 'status' | 'invitations'>, words: Wording): string {
  if (status !== 'sent') return words.rowStatuses[status];
  const worst = worstOf(invitations);
  if (!worst) return words.outOfSight;
  return worst === 'sent' || worst === 'opened' ? words.rowStatuses.sent : words.invitations[worst];
}

async function* linesOf(
  context: Context,
  member: MemberCaller,
  bulk: BulkSend,
  locale: Locale,
): AsyncIterable<unknown[]> {
  const { db, settings } = context;
  const words = WORDING[locale];
  const { timezone: zone } = await findWorkspace(db.query, bulk.workspaceId);
  const next = selectRows(db.query, bulk).limit(ROWS_AT_A_TIME);
  let rows = await next.execute();
  for (let last = rows.at(-1); last; last = rows.at(-1)) {
    for (const { number, status, signers, envelope, invitations, faults } of await showRows(
      context,
      member,
      bulk,
      rows,
      locale,
    )) {
      const places = faults.map(({ column, heading }) =>
        [column && `${column}${number}`, heading && `(${heading})`].filter(Boolean).join(' '),
      );
      yield [
        number,
        resultOf({ status, invitations }, words),
        signers.map(({ name }) => name).join(', '),
        signers.map(({ contact }) => contact).join(', '),
        faults.map(({ text }, index) => (places[index] ? `${places[index]}: ${text}` : text)).join(' '),
        envelope?.title,
        envelope && words.envelopeStatuses[envelope.status],
        envelope?.sentAt && DateTime.fromJSDate(envelope.sentAt, { zone }).toFormat('yyyy-MM-dd HH:mm:ss'),
        envelope?.verificationCode,
        envelope && `${settings.publicUrl}/envelopes/${envelope.id}`,
        invitations.map(({ name, text }) => `${name}: ${text}.`).join(' '),
      ];
    }
    rows = await next.where('number', '>', last.number).execute();
  }
}
