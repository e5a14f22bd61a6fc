import { type Caller, SYSTEM } from '../../../domain/access/caller.js';
import type { ApiKey, Tx, Webhook } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import { lockWorkspace } from '../../workspaces/index.js';
import { findApplication } from '../applications/index.js';
import { auditWebhook } from './announce.js';
import { assertUrlFree, readEvents, readUrl } from './choices.js';
import { type Manager, type ShownWebhook, shown } from './find-webhooks.js';
import { newSecret } from './secret.js';

export interface NewEndpoint {
  name: string;
  url: string;
  events: string[];
  secret?: string | null;
  headerPrefix?: string | null;
}

export interface NewSubscription {
  workspaceId: string;
  applicationId: string;
  url: string;
  events: string[];
  secret?: string | null;
}

/** The only time that the secret is seen. */
export interface Created {
  webhook: ShownWebhook;
  secret: string;
}

export function createEndpoint(context: Context, tx: Tx, manager: Manager, given: NewEndpoint): Promise<Created> {
  const { workspaceId } = manager;
  const owner =
    manager.kind === 'api_key'
      ? ({ ownerKind: 'api_key', ownerId: manager.id } as const)
      : ({ ownerKind: 'console', ownerId: workspaceId } as const);
  return insertWebhook(context, tx, manager, { ...given, workspaceId, ...owner });
}

/** For the operator, who makes a key and its endpoints together. */
export function createKeyEndpoint(context: Context, tx: Tx, key: ApiKey, given: NewEndpoint): Promise<Created> {
  const owner = { workspaceId: key.workspaceId, ownerKind: 'api_key', ownerId: key.id } as const;
  return insertWebhook(context, tx, SYSTEM, { ...given, ...owner });
}

export async function createSubscription(
  context: Context,
  tx: Tx,
  caller: Caller,
  { workspaceId, applicationId, url, events, secret }: NewSubscription,
): Promise<Created> {
  const application = await findApplication(tx, { workspaceId }, applicationId);
  const owner = { workspaceId, ownerKind: 'application', ownerId: application.id } as const;
  return insertWebhook(context, tx, caller, { ...owner, name: null, url, events, secret });
}

type Wanted = Pick<Webhook, 'workspaceId' | 'ownerKind' | 'ownerId' | 'name'> & Omit<NewEndpoint, 'name'>;

async function insertWebhook(context: Context, tx: Tx, caller: Caller, wanted: Wanted): Promise<Created> {
  const { workspaceId, ownerKind, ownerId, name } = wanted;
  const now = context.clock.now();
  const { secret, stored } = newSecret(context.secrets, wanted.secret);
  const row = {
    id: newId(),
    workspaceId,
    ownerKind,
    ownerId,
    name,
    ...readUrl(wanted.url, context.settings.allowedNetworks),
    events: readEvents(wanted.events, wanted),
    headerPrefix: wanted.headerPrefix,
    ...stored,
    secretRotatedAt: now,
  };
  await lockWorkspace(tx, workspaceId);
  await assertUrlFree(tx, row);
  const webhook = await tx
    .insertInto('webhooks')
    .values({ ...row, status: 'active', failureCount: 0, version: 1, createdAt: now, updatedAt: now })
    .returningAll()
    .executeTakeFirstOrThrow();
  await auditWebhook(tx, caller, webhook, { verb: 'created', facts: { events: webhook.events } }, now);
  return { webhook: shown(webhook), secret };
}
