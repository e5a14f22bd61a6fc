import type { MemberCaller } from '../../../domain/access/caller.js';
import { assertInFuture, defaultDeadline } from '../../../domain/envelopes/deadlines.js';
import type { Seal } from '../../../domain/envelopes/envelope.js';
import type { Context } from '../../context.js';
import { assertFinished, findEnvelope, findFields, findFiles, PendingFiles, sealDraft } from '../../envelopes/index.js';
import { withPdfMemory } from '../../upkeep/index.js';
import { findWorkspace } from '../../workspaces/index.js';
import { type DraftFilling, fillingIn, findDraftPrintout } from '../printouts/index.js';
import { assertEditable } from './edit-draft.js';

interface Rehearsal {
  seal: Seal;
  expiresAt: Date;
  /** Each `{{…}}` that the signers would see. */
  leftovers: { text: string; page: number }[];
  filling: DraftFilling | null;
}

/** What sending the draft now would do with its files and deadline, or the refusal that it would meet. Keeps nothing. */
export async function rehearseSending(context: Context, member: MemberCaller, envelopeId: string): Promise<Rehearsal> {
  const { query } = context.db;
  const { envelope, signers } = await findEnvelope(query, member, envelopeId);
  assertEditable(envelope);
  await assertFinished(query, envelope.id);
  const workspace = await findWorkspace(query, member.workspaceId);
  const now = context.clock.now();
  const expiresAt = envelope.expiresAt
    ? assertInFuture(envelope.expiresAt, now)
    : defaultDeadline(now, workspace.defaultDeadlineDays, workspace.timezone);
  const parts = { files: await findFiles(query, envelope), fields: await findFields(query, envelope) };
  const pending = new PendingFiles(context.storage);
  const { seal, file } = await sealDraft(context, workspace, { envelope, signers, ...parts }, pending);
  const leftovers = await withPdfMemory(file.size, () =>
    context.pdf.run('findLeftovers', async () => ({ file: await context.storage.read(file), pages: seal.pages })),
  ).finally(() => pending.discard());
  const printout = await findDraftPrintout(query, envelope);
  return { seal, expiresAt, leftovers, filling: printout ? fillingIn(context.secrets, printout, signers) : null };
}
