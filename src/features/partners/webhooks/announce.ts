import type { Caller } from '../../../domain/access/caller.js';
import type { Details, Tx, Webhook } from '../../../platform/database/index.js';
import { type NewNotice, recordAudit, type VerbOf } from '../../workspaces/index.js';

export interface WebhookAct {
  verb: VerbOf<'webhook'>;
  facts?: Details;
}

/** Only the URL's host is given, since its path or query may hold the receiver's own token. */
function describe({ name, url, ownerKind, ownerId }: Webhook): Details {
  const { host } = new URL(url);
  return { name: name ?? host, host, owner_kind: ownerKind, owner_id: ownerId };
}

export function auditWebhook(tx: Tx, caller: Caller, webhook: Webhook, act: WebhookAct, now: Date): Promise<void> {
  const { workspaceId, id: subjectId } = webhook;
  const details = { ...describe(webhook), ...act.facts };
  return recordAudit(tx, caller, { workspaceId, action: `webhook.${act.verb}`, subjectId, details }, now);
}

export function noticeAbout(webhook: Webhook, facts: Details = {}): NewNotice {
  const details = { ...describe(webhook), ...facts };
  return { workspaceId: webhook.workspaceId, kind: 'webhook_turned_off', subjectId: webhook.id, details };
}
