import { randomBytes } from 'node:crypto';
import type { Webhook } from '../../../platform/database/index.js';
import type { Secrets } from '../../../platform/secrets.js';

export const SECRET_PREFIX = 'whsec_';

export interface NewSecret {
  secret: string;
  stored: Pick<Webhook, 'encryptedSecret' | 'secretLastFour'>;
}

export function newSecret(secrets: Secrets): NewSecret {
  const secret = SECRET_PREFIX + randomBytes(32).toString('hex');
  return { secret, stored: { encryptedSecret: secrets.encrypt(secret), secretLastFour: secret.slice(-4) } };
}
