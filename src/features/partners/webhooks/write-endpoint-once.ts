import { DAY } from '../../../domain/time.js';
import type { Tx } from '../../../platform/database/index.js';
import { sha256Hex } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';
import { type IdempotencyClaim, type Written, writeOnce } from '../../upkeep/index.js';
import type { Changed } from './change-webhook.js';
import { shown } from './find-webhooks.js';
import { findStanding } from './standing.js';

const SECRET_REPEATED_FOR = DAY;

/**
 * A repeated call gets the endpoint as it is now. It also gets the first call's secret, if that is recent and still in
 * use.
 */
export function writeEndpointOnce(
  { db, clock, secrets }: Context,
  claim: IdempotencyClaim | null,
  write: (tx: Tx) => Promise<Changed>,
): Promise<Written<Changed>> {
  return db.transact(async (tx) => {
    const now = clock.now();
    const { result: first, replayed } = await writeOnce(tx, claim, now, async () => {
      const { webhook, secret } = await write(tx);
      return { id: webhook.id, secretHash: secret && sha256Hex(secret), at: now.getTime() };
    });
    const webhook = await findStanding(tx, first.id);
    const secret = secrets.decrypt(webhook.encryptedSecret);
    const isCurrent = sha256Hex(secret) === first.secretHash && webhook.status !== 'revoked';
    const isRecent = now.getTime() - first.at <= SECRET_REPEATED_FOR;
    return { result: { webhook: shown(webhook), secret: isCurrent && isRecent ? secret : null }, replayed };
  });
}
