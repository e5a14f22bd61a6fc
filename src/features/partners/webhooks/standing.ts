import type { SelectQueryBuilder } from 'kysely';
import { Refusal } from '../../../domain/errors.js';
import { troubleText } from '../../../domain/troubles.js';
import type { Queries, Tables, Webhook } from '../../../platform/database/index.js';

/** A webhook, with what became of the application or key that owns it. */
export interface Standing extends Webhook {
  applicationActive: boolean | null;
  applicationDeletedAt: Date | null;
  keyRevokedAt: Date | null;
  keyIsTest: boolean | null;
}

type Standings = SelectQueryBuilder<Tables, 'webhooks' | 'applications' | 'apiKeys', Standing>;

export function selectStandings(queries: Queries): Standings {
  return queries
    .selectFrom('webhooks')
    .leftJoin('applications', 'applications.id', 'webhooks.ownerId')
    .leftJoin('apiKeys', 'apiKeys.id', 'webhooks.ownerId')
    .selectAll('webhooks')
    .select([
      'applications.active as applicationActive',
      'applications.deletedAt as applicationDeletedAt',
      'apiKeys.revokedAt as keyRevokedAt',
      'apiKeys.test as keyIsTest',
    ]) as unknown as Standings;
}

/** For an id that came from a row which the caller may see. */
export function findStanding(queries: Queries, webhookId: string): Promise<Standing> {
  return selectStandings(queries).where('webhooks.id', '=', webhookId).executeTakeFirstOrThrow();
}

/** Why nothing will ever be sent to it again, or null. */
export function whyGone({ status, applicationDeletedAt, keyRevokedAt }: Standing): string | null {
  if (status === 'revoked') return troubleText('webhookDeleted');
  if (applicationDeletedAt) return troubleText('applicationDeleted');
  return keyRevokedAt && troubleText('keyRevoked');
}

/** Why nothing may be sent to it now, or null. */
export function whyOff(webhook: Standing): string | null {
  const gone = whyGone(webhook);
  if (gone) return gone;
  if (webhook.applicationActive === false) return troubleText('applicationOff');
  return webhook.status === 'active' ? null : troubleText('webhookOff', webhook.status);
}

export function assertOn(webhook: Standing): void {
  const off = whyOff(webhook);
  if (off) throw new Refusal('webhook_turned_off', whyGone(webhook) ?? `${off} Turn it on first.`);
}
