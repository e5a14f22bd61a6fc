import { randomBytes } from 'node:crypto';
import type { ApplicationCaller } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import type { Application, Queries } from '../../../platform/database/index.js';
import { sha256Hex } from '../../../platform/secrets.js';

export interface AuthenticatedApplication extends ApplicationCaller, Application {
  apiAccess: boolean;
}

export function newApplicationKey(): { key: string; stored: Pick<Application, 'keyHash' | 'keyEnds'> } {
  const key = `mys_${randomBytes(4).toString('hex')}_${randomBytes(24).toString('hex')}`;
  return { key, stored: { keyHash: sha256Hex(key), keyEnds: `${key.slice(0, 12)}…${key.slice(-4)}` } };
}

/** Never cached, so that a change acts at once on every replica. `onKnown` also hears of keys that are then refused. */
export async function authenticateApplication(
  queries: Queries,
  key: string,
  now: Date,
  onKnown: (caller: ApplicationCaller) => void,
): Promise<AuthenticatedApplication> {
  const found = await queries
    .selectFrom('applications')
    .innerJoin('workspaces', 'workspaces.id', 'applications.workspaceId')
    .selectAll('applications')
    .select('apiAccess')
    .where('keyHash', '=', sha256Hex(key))
    .executeTakeFirst();
  const application = found && { kind: 'application' as const, ...found };
  if (application) onKnown(application);
  else await refuseIfReplaced(queries, key, onKnown);
  if (!application?.active) {
    throw new Refusal('api_key_invalid', 'The key is unknown, or its application is inactive or was deleted.');
  }
  if (application.keyExpiresAt && now > application.keyExpiresAt) {
    throw new Refusal('api_key_expired', `The key expired at ${application.keyExpiresAt.toISOString()}.`);
  }
  return application;
}

async function refuseIfReplaced(
  queries: Queries,
  key: string,
  onKnown: (caller: ApplicationCaller) => void,
): Promise<void> {
  const application = await queries
    .selectFrom('retiredTokens')
    .innerJoin('applications', 'applications.id', 'retiredTokens.credentialId')
    .select(['id', 'name', 'workspaceId'])
    .where('tokenHash', '=', sha256Hex(key))
    .executeTakeFirst();
  if (!application) return;
  onKnown({ kind: 'application', ...application });
  throw new Refusal('api_key_invalid', "This key was replaced. Use the application's new one.");
}
