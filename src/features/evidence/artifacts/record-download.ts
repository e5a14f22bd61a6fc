import type { Caller } from '../../../domain/access/caller.js';
import type { Envelope } from '../../../domain/envelopes/envelope.js';
import type { Context } from '../../context.js';
import { changeEnvelope } from '../../envelopes/index.js';
import { recordAudit } from '../../workspaces/index.js';

const ACTIONS = { artifact_downloaded: 'envelope.downloaded', artifact_url_issued: 'envelope.url_issued' } as const;

/** Every download joins the trail. Those of members, keys and applications join the workspace's audit log too. */
export function recordDownload(
  context: Context,
  caller: Caller,
  { id, workspaceId, verificationCode }: Envelope,
  kind: string,
  type: keyof typeof ACTIONS = 'artifact_downloaded',
): Promise<void> {
  return changeEnvelope(context, caller, id, async (change) => {
    change.record({ type, data: { kind } });
    // The audit log outlives the envelope's erasure, so it must not name a signer.
    if (caller.kind === 'signer' || caller.kind === 'system') return;
    const details = { name: verificationCode, artifact: kind };
    await recordAudit(change.tx, caller, { workspaceId, action: ACTIONS[type], subjectId: id, details }, change.now);
  });
}
