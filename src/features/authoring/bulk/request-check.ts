import { setImmediate } from 'node:timers/promises';
import { DateTime } from 'luxon';
import { readRows, type SheetReading } from '../../../domain/bulk/read-rows.js';
import { BULK_LIMITS } from '../../../domain/bulk/sheet.js';
import { unmatched } from '../../../domain/bulk/targets.js';
import { goesByPhone } from '../../../domain/envelopes/channels.js';
import { Refusal } from '../../../domain/errors.js';
import { type BulkRow, inBatches } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { unreadable } from '../spreadsheets/index.js';
import { assertUsable } from '../templates/index.js';
import { queueBulkSend } from './bulk-jobs.js';
import { type BulkEdit, editBulkSend } from './change-bulk-send.js';
import { type Choices, readChoices } from './choices.js';

/** Reads the rows as matched, takes a copy of the template, and leaves to a job the checks that need a PDF. */
export async function requestCheck(context: Context, edit: BulkEdit, choices: Choices): Promise<void> {
  const { db, clock } = context;
  const { bulk, template, layout, plan, ownFiles } = await readChoices(context, edit, choices);
  await assertUsable(db.query, template, { ownFiles });
  assertMatched(layout, choices);
  if (ownFiles && !bulk.archiveStorageKey) {
    throw new Refusal('archive_required', 'A column names each row’s PDF, so the ZIP that holds them is needed.');
  }
  const rows = await rowsOf(context, bulk.id, layout);
  await editBulkSend(context, edit, async (tx) => {
    await tx.updateTable('bulkSources').set({ template }).where('bulkSendId', '=', bulk.id).execute();
    for (const batch of inBatches(rows)) await tx.insertInto('bulkRows').values(batch).execute();
    await queueBulkSend(tx, bulk.id, clock.now());
    return { status: 'checking', plan, ownFiles, unitId: template.unitId, templateName: template.name };
  });
}

function assertMatched({ targets, matching }: SheetReading, { channel }: Choices): void {
  const missing = unmatched(targets, matching, goesByPhone(channel)).map(({ key }) => key);
  if (missing.length > 0) {
    throw new Refusal('columns_unmatched', `These need a column: ${missing.join(', ')}`, {
      meta: { targets: missing },
    });
  }
}

async function rowsOf({ secrets, clock }: Context, bulkSendId: string, layout: SheetReading): Promise<BulkRow[]> {
  const rows: BulkRow[] = [];
  for (const { number, values, faults } of readRows(layout, DateTime.fromJSDate(clock.now()))) {
    const encryptedValues = secrets.encrypt(JSON.stringify(values));
    rows.push({
      bulkSendId,
      number,
      status: 'unchecked',
      encryptedValues,
      faults,
      fingerprint: null,
      contract: null,
      goesIfAlike: false,
      envelopeId: null,
    });
    if (rows.length % 100 === 0) await setImmediate();
  }
  if (rows.length === 0) throw unreadable('empty');
  if (rows.length > BULK_LIMITS.rows) throw unreadable('too_many_rows');
  return rows;
}
