import type { Expression, ExpressionBuilder, SelectQueryBuilder, SqlBool } from 'kysely';
import type { KeyCaller, MemberCaller } from '../../../domain/access/caller.js';
import { readVerificationCode } from '../../../domain/envelopes/verification-code.js';
import { Refusal } from '../../../domain/errors.js';
import {
  type Delivery,
  type DeliveryAttempt,
  newestFirst,
  type Page,
  type Paged,
  type Paging,
  type Queries,
  readPage,
  type Tables,
  type Webhook,
} from '../../../platform/database/index.js';
import { readId } from '../../../platform/ids.js';
import { findWebhook, type Manager, managedBy } from './find-webhooks.js';

export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed', 'dead'] as const;

export interface DeliveryFilter {
  id?: string;
  webhookId?: string;
  applicationId?: string;
  envelopeId?: string;
  /** As a partner quotes it: a delivery's id, or an envelope's id, verification code or `integration_id`. */
  reference?: string;
  event?: string;
  status?: Delivery['status'];
}

/** A delivery with whose it is, which stays readable after the webhook or its application is deleted. */
export interface ShownDelivery extends Delivery, Pick<Webhook, 'ownerKind' | 'ownerId'> {
  /** Where another attempt would go. */
  webhookUrl: string;
  webhookName: string | null;
}

export interface DetailedDelivery extends ShownDelivery {
  history: DeliveryAttempt[];
}

type Deliveries = SelectQueryBuilder<Tables, 'deliveries' | 'webhooks', ShownDelivery>;

function referredToBy(
  row: ExpressionBuilder<Tables, 'deliveries'>,
  { workspaceId }: Manager,
  text: string,
): Expression<SqlBool> {
  const applications = row
    .selectFrom('applications')
    .select('applications.id')
    .where('applications.workspaceId', '=', workspaceId);
  const envelopes = row
    .selectFrom('envelopes')
    .select('envelopes.id')
    .where((envelope) =>
      envelope.or([
        envelope('envelopes.id', '=', readId(text)),
        envelope('verificationCode', '=', readVerificationCode(text) ?? ''),
        envelope('creationKey', '=', text).and('creatorId', 'in', applications),
      ]),
    );
  return row('deliveries.id', '=', readId(text)).or('deliveries.envelopeId', 'in', envelopes);
}

export function selectDeliveries(queries: Queries, manager: Manager, filter: DeliveryFilter): Deliveries {
  const idIn = (text?: string): string | undefined => (text === undefined ? undefined : readId(text));
  return queries
    .selectFrom('deliveries')
    .innerJoin('webhooks', 'webhooks.id', 'deliveries.webhookId')
    .selectAll('deliveries')
    .select(['webhooks.url as webhookUrl', 'webhooks.ownerKind', 'webhooks.ownerId', 'webhooks.name as webhookName'])
    .where(managedBy(manager))
    .where((row) => (filter.reference ? referredToBy(row, manager, filter.reference) : row.and([])))
    .where((row) =>
      row.and({
        'deliveries.workspaceId': manager.workspaceId,
        'deliveries.id': idIn(filter.id),
        'deliveries.webhookId': idIn(filter.webhookId),
        'deliveries.envelopeId': idIn(filter.envelopeId),
        'deliveries.event': filter.event,
        'deliveries.status': filter.status,
        'webhooks.ownerId': idIn(filter.applicationId),
      }),
    );
}

/** Newest first. */
export function listDeliveries(
  queries: Queries,
  member: MemberCaller,
  filter: DeliveryFilter = {},
  page = 1,
): Promise<Paged<ShownDelivery>> {
  return readPage(selectDeliveries(queries, member, filter).orderBy('deliveries.id', 'desc'), page);
}

export async function listEndpointDeliveries(
  queries: Queries,
  key: KeyCaller,
  filter: Pick<DeliveryFilter, 'status'> & { webhookId: string },
  paging: Paging,
): Promise<Page<DetailedDelivery>> {
  await findWebhook(queries, key, filter.webhookId);
  const found = await newestFirst(selectDeliveries(queries, key, filter), 'deliveries.id', paging);
  return { ...found, items: await withHistory(queries, found.items) };
}

export type DeliveryTarget = Pick<DeliveryFilter, 'webhookId'> & { id: string };

export async function readDelivery(
  queries: Queries,
  manager: Manager,
  target: DeliveryTarget,
): Promise<DetailedDelivery> {
  const [delivery] = await withHistory(queries, await selectDeliveries(queries, manager, target).execute());
  if (!delivery) throw new Refusal('webhook_not_found', 'There is no such delivery.');
  return delivery;
}

async function withHistory(queries: Queries, deliveries: ShownDelivery[]): Promise<DetailedDelivery[]> {
  if (deliveries.length === 0) return [];
  const ids = deliveries.map(({ id }) => id);
  const attempts = await queries
    .selectFrom('deliveryAttempts')
    .selectAll()
    .where('deliveryId', 'in', ids)
    .orderBy('number')
    .execute();
  return deliveries.map((one) => ({ ...one, history: attempts.filter(({ deliveryId }) => deliveryId === one.id) }));
}
