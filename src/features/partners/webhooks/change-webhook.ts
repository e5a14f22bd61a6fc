import { Refusal } from '../../../domain/errors.js';
import { changesTo, checkVersion } from '../../../domain/versions.js';
import type { Tx, Webhook } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { changeDetails, clearNotice, lockWorkspace } from '../../workspaces/index.js';
import { auditWebhook, noticeAbout, type WebhookAct } from './announce.js';
import { assertUrlFree, readEvents, readUrl } from './choices.js';
import { findWebhook, type Manager, type ShownWebhook, shown } from './find-webhooks.js';
import { newSecret } from './secret.js';

/** `version` is the one that a member read. The API has no such check. */
export interface Target {
  id: string;
  version?: number;
}

export interface WebhookChanges {
  name?: string;
  url?: string;
  events?: string[];
  /** Null puts the usual one back. */
  headerPrefix?: string | null;
  replaceSecret?: boolean;
  /** Replaces the secret with this one. */
  secret?: string | null;
  /** `active` turns it on, and `revoked` deletes it. */
  status?: 'active' | 'paused' | 'revoked';
}

export interface Changed {
  webhook: ShownWebhook;
  /** Only if it was replaced. */
  secret: string | null;
}

interface Part extends WebhookAct {
  values: Partial<Webhook>;
}

/** Edits, replaces the secret, turns on, pauses or deletes. Each of those that changes something is audited. */
export async function changeWebhook(
  context: Context,
  tx: Tx,
  manager: Manager,
  target: Target,
  changes: WebhookChanges,
): Promise<Changed> {
  if (changes.url !== undefined) await lockWorkspace(tx, manager.workspaceId);
  const before = await findWebhook(tx, manager, target.id, 'lock');
  if (target.version !== undefined) checkVersion(before, target.version);

  const now = context.clock.now();
  const replacement = changes.replaceSecret || changes.secret ? newSecret(context.secrets, changes.secret) : null;
  const parts = [
    await editOf(context, tx, before, changes),
    replacement && { verb: 'secret_replaced' as const, values: { ...replacement.stored, secretRotatedAt: now } },
    changes.status && changes.status !== before.status ? switchTo(changes.status, now) : null,
  ].filter((part) => part !== null);
  if (parts.length === 0) return { webhook: shown(before), secret: null };

  const values: Partial<Webhook> = Object.assign({}, ...parts.map((part) => part.values));
  if (values.urlHash) await assertUrlFree(tx, { ...before, ...values });
  const webhook = await tx
    .updateTable('webhooks')
    .set({ ...values, version: before.version + 1, updatedAt: now })
    .where('id', '=', before.id)
    .returningAll()
    .executeTakeFirstOrThrow();
  if (before.status === 'suspended' && values.status) await clearNotice(tx, noticeAbout(webhook));
  for (const part of parts) await auditWebhook(tx, manager, webhook, part, now);
  return { webhook: shown(webhook), secret: replacement?.secret ?? null };
}

async function editOf({ settings }: Context, tx: Tx, before: Webhook, changes: WebhookChanges): Promise<Part | null> {
  const { name, url, events, headerPrefix } = changes;
  if (headerPrefix && before.ownerKind === 'application') {
    throw new Refusal('invalid_parameter', "A subscription's headers cannot be renamed.", { param: 'headerPrefix' });
  }
  const values = changesTo(before, { name, url, headerPrefix, events: events && readEvents(events, before) });
  if (Object.keys(values).length === 0) return null;
  const place = values.url === undefined ? {} : readUrl(values.url, settings.allowedNetworks);
  return { verb: 'updated', facts: await changeDetails(tx, before, values), values: { ...values, ...place } };
}

function switchTo(status: NonNullable<WebhookChanges['status']>, now: Date): Part {
  if (status === 'active') {
    return { verb: 'turned_on', values: { status, failureCount: 0, turnedOffAt: null, turnedOffReason: null } };
  }
  return {
    verb: status === 'paused' ? 'paused' : 'deleted',
    values: { status, turnedOffAt: now, turnedOffReason: null },
  };
}
