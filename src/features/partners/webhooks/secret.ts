import { randomBytes } from 'node:crypto';
import type { Webhook } from '../../../platform/database/index.js';
import type { Secrets } from '../../../platform/secrets.js';

export const SECRET_PREFIX = 'whsec_';

export interface NewSecret {
  secret: string;
  stored: Pick<Webhook, 'encryptedSecret' | 'secretLastFour'>;
}

/** `given` is one that the receiver already holds. */
export function newSecret(secrets: Secrets, given?: string | null): NewSecret {
  const secret = given ?? SECRET_PREFIX + randomBytes(32).toString('hex');
  return {
    secret,
    stored: { encryptedSecret: secrets.encrypt(secret), secretLastFour: [...secret].slice(-4).join('') },
  };
}
