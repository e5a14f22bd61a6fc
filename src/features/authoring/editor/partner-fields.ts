// A partner's draft keeps the rules for its fields, and has no fields while its files cannot be read.
import type { MemberCaller } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import type { Context } from '../../context.js';
import { changeEnvelope, findEnvelope, findFields, findFiles, withPlainFields } from '../../envelopes/index.js';
import { noteChanged } from './edit-draft.js';
import { replaceFields } from './save-fields.js';

/** After a member changed the files. Where the rules do not fit them, the member places the fields or takes the grid. */
export async function placePartnerFields(context: Context, member: MemberCaller, envelopeId: string): Promise<void> {
  const { query } = context.db;
  const { envelope, signers } = await findEnvelope(query, member, envelopeId);
  if (!envelope.fieldRules || (await findFields(query, envelope)).length > 0) return;
  const draft = { envelope, signers, files: await findFiles(query, envelope), fields: [] };
  const { fields } = await withPlainFields(context, draft).catch((error: unknown) => {
    if (error instanceof Refusal) return draft;
    throw error;
  });
  if (fields.length === 0) return;
  await changeEnvelope(context, member, envelope.id, async (change) => {
    if (change.state.envelope.version !== envelope.version) return;
    await replaceFields(change.tx, envelope, fields);
    noteChanged(change, []);
  });
}
