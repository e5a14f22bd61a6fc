import type { MemberCaller } from '../../../domain/access/caller.js';
import { keepMemory, withMemory } from '../../../platform/admission/index.js';
import { newId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { findWorkspace } from '../../workspaces/index.js';
import { readSpreadsheet } from '../spreadsheets/index.js';
import { assertUsable, findTemplate } from '../templates/index.js';
import { type BulkEdit, editBulkSend, findEditable } from './change-bulk-send.js';

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

// Cells are packed tightly in a file, and each becomes an object, in the reader's process and then in this one.
const BYTES_A_FILE_BYTE = 100;
const MOST_BYTES = 128 * 1024 * 1024;

/** The file itself is never stored: it holds CPFs, and storage is not encrypted. */
async function encryptedSheetsOf({ db, secrets }: Context, member: MemberCaller, { bytes }: Upload): Promise<string> {
  const { locale } = await findWorkspace(db.query, member.workspaceId);
  return withMemory(Math.min(BYTES_A_FILE_BYTE * bytes.length, MOST_BYTES), async () => {
    const text = JSON.stringify(await readSpreadsheet(bytes, locale));
    await keepMemory(3 * text.length);
    return secrets.encrypt(text);
  });
}

export async function createBulkSend(
  context: Context,
  member: MemberCaller,
  templateId: string,
  receive: () => Promise<Upload>,
): Promise<string> {
  const { db, clock } = context;
  const template = await findTemplate(db.query, member, templateId);
  await assertUsable(db.query, template, { ownFiles: true });
  const upload = await receive();
  const encryptedSheets = await encryptedSheetsOf(context, member, upload);
  const [id, now] = [newId(), clock.now()];
  await db.transact(async (tx) => {
    await tx
      .insertInto('bulkSends')
      .values({
        id,
        workspaceId: member.workspaceId,
        creatorId: member.id,
        fileName: upload.name,
        unitId: template.unitId,
        templateId: template.id,
        templateName: template.name,
        status: 'draft' as const,
        rowsCompared: false,
        version: 1,
        createdAt: now,
        updatedAt: now,
      })
      .execute();
    await tx.insertInto('bulkSources').values({ bulkSendId: id, encryptedSheets }).execute();
  });
  return id;
}

/** For a corrected file. The ZIP stays, and columns with the same headings are matched as before. */
export async function replaceSpreadsheet(
  context: Context,
  edit: BulkEdit,
  receive: () => Promise<Upload>,
): Promise<void> {
  await findEditable(context.db.query, edit);
  const upload = await receive();
  const encryptedSheets = await encryptedSheetsOf(context, edit.member, upload);
  await editBulkSend(context, edit, async (tx, { id, plan, ownFiles }) => {
    await tx.updateTable('bulkSources').set({ encryptedSheets }).where('bulkSendId', '=', id).execute();
    // The new file may name PDFs where the old one did not, so the template's files must be chosen again.
    return { fileName: upload.name, ownFiles: ownFiles || null, plan: plan && { ...plan, matching: {} } };
  });
}
