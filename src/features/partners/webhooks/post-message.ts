import { SECOND } from '../../../domain/time.js';
import { troubleText } from '../../../domain/troubles.js';
import type { DeliveryAttempt, Webhook } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { formatOf, type Message } from './formats/index.js';

const REPLY_BYTES = 4096;

export type Outcome = Pick<DeliveryAttempt, 'httpStatus' | 'durationMs' | 'error'>;
export type Attempt = Outcome & Pick<DeliveryAttempt, 'at'> & { url: string };

function faultOf(status: number): string | null {
  if (status >= 200 && status < 300) return null;
  return troubleText(status >= 300 && status < 400 ? 'redirect' : 'http', status);
}

/** Signs with the time and the secret of this moment. Whatever the receiver does is an outcome, not an error. */
export async function postMessage(context: Context, webhook: Webhook, message: Message): Promise<Attempt> {
  const { clock, secrets, outbound, settings } = context;
  const at = clock.now();
  const timestamp = String(Math.floor(at.getTime() / SECOND));
  const secret = secrets.decrypt(webhook.encryptedSecret);
  const signed = formatOf(webhook).headers(message, timestamp, secret, webhook.headerPrefix ?? undefined);
  const started = performance.now();
  const result = await outbound
    .send({
      url: webhook.url,
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...signed },
      body: message.body,
      timeoutMs: settings.webhookTimeoutSeconds * SECOND,
      maxBytes: REPLY_BYTES,
    })
    .then(
      ({ status }) => ({ httpStatus: status, error: faultOf(status) }),
      (error: Error) => ({ httpStatus: null, error: error.message }),
    );
  return { at, url: webhook.url, ...result, durationMs: Math.round(performance.now() - started) };
}
