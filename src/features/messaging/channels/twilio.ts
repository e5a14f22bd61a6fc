import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { equalSecrets } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';
import { type Account, reportsUrl } from './accounts.js';
import { MESSAGING_SERVICE } from './credentials.js';
import {
  type Call,
  clipped,
  type DeliveryReport,
  isPassingStatus,
  type Text,
  type TextFailure,
  type TextOutcome,
} from './text.js';
import { SMS_TEXTS } from './wording.js';

const PASSING = [20_429, 21_611, 30_001, 30_022, 30_036];
// The log-in, a suspended account, the sender's number, and the daily limits.
const OUR_ACCOUNT = [20_003, 20_005, 30_002, 21_212, 21_606, 21_659, 21_660, 30_023, 63_038];
const UNREACHABLE = [21_211, 21_610, 21_614, 30_003, 30_004, 30_005, 30_006, 30_008];
const FAILED = ['failed', 'undelivered'];

const created = z.object({
  sid: z.string().max(500),
  status: z.string(),
  error_code: z.number().nullish(),
  error_message: z.string().nullish(),
});
const error = z.object({ code: z.number(), message: z.string() });

/** Each part of a long SMS is paid for, so the names in it are cut short. */
export function smsWords(text: Text): string {
  const name = clipped(text.name.split(/\s/)[0] ?? '', 20);
  const short = { name, company: clipped(text.company, 30), title: clipped(text.title, 40) };
  return SMS_TEXTS[text.locale][text.purpose]({ ...text, ...short });
}

export function twilioCall(context: Context, account: Account<'sms'>, text: Text): Call {
  const { accountSid, sender, deliveryReports } = account.settings;
  const form = new URLSearchParams({ To: text.to, Body: smsWords(text) });
  form.set(MESSAGING_SERVICE.test(sender) ? 'MessagingServiceSid' : 'From', sender);
  if (deliveryReports) form.set('StatusCallback', reportsUrl(context, account));
  return {
    url: `${context.settings.twilioApiUrl}/2010-04-01/Accounts/${accountSid}/Messages.json`,
    headers: {
      authorization: `Basic ${btoa(`${accountSid}:${account.secrets.authToken}`)}`,
      'content-type': 'application/x-www-form-urlencoded',
    },
    body: form.toString(),
    read: outcomeOf,
  };
}

/** The same code means the same in a reply and in a callback. */
function faultOf(code: number | null | undefined, httpStatus = 200): TextFailure['fault'] {
  if (!code || UNREACHABLE.includes(code)) return 'recipient';
  return [...PASSING, ...OUR_ACCOUNT].includes(code) || isPassingStatus(httpStatus) ? 'passing' : 'account';
}

function outcomeOf(httpStatus: number, body: unknown): TextOutcome | null {
  const message = httpStatus < 300 ? created.safeParse(body).data : undefined;
  if (message && FAILED.includes(message.status)) {
    const reply = [message.error_code, message.error_message ?? message.status].filter(Boolean).join(' ');
    return { sent: false, fault: faultOf(message.error_code), reply };
  }
  if (message) return { sent: true, providerId: message.sid, reply: `Accepted as ${message.sid}` };
  const refusal = error.safeParse(body).data;
  if (!refusal) return null;
  return { sent: false, fault: faultOf(refusal.code, httpStatus), reply: `${refusal.code} ${refusal.message}` };
}

export function isSignedByTwilio(
  context: Context,
  account: Account<'sms'>,
  form: URLSearchParams,
  signature: string,
): boolean {
  const sorted = new URLSearchParams(form);
  sorted.sort();
  const signed = reportsUrl(context, account) + [...sorted].flat().join('');
  return equalSecrets(signature, createHmac('sha1', account.secrets.authToken).update(signed).digest('base64'));
}

export function twilioReports(form: URLSearchParams): DeliveryReport[] {
  const [providerId, status, code] = [form.get('MessageSid'), form.get('MessageStatus') ?? '', form.get('ErrorCode')];
  if (providerId && status === 'delivered') return [{ providerId, failure: null }];
  if (!providerId || !FAILED.includes(status)) return [];
  const reply = `${code ?? ''} Not delivered (${status})`.trim();
  return [{ providerId, failure: { fault: faultOf(Number(code)), reply } }];
}
