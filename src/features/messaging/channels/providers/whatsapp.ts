// Meta's Cloud API. A business may only start a conversation with a template that Meta has approved.
import { createHmac } from 'node:crypto';
import { z } from 'zod';
import * as input from '../../../../domain/input/input.js';
import { troubleText } from '../../../../domain/troubles.js';
import { equalSecrets } from '../../../../platform/secrets.js';
import type { Context } from '../../../context.js';
import {
  type Call,
  clipped,
  type DeliveryReport,
  isPassingStatus,
  jsonIn,
  type Text,
  type TextFailure,
  type TextOutcome,
} from '../text.js';
import { type Credentials, type Provider, reportsUrl, secret } from './provider.js';
import { DEFAULT_TEMPLATE_PREFIX, templateName, WHATSAPP_TEMPLATES } from './whatsapp-templates.js';

const settings = z.object({
  phoneNumberId: input.line(64).regex(/^\d{5,32}$/, 'must be the id that Meta gives the number, in digits'),
  templatePrefix: input.line(64).regex(/^[a-z0-9_]+$/, 'must have only lower-case letters, digits and _'),
  englishTemplates: z.boolean(),
});
// The app secret signs Meta's reports, which are refused without it.
const secrets = z.object({ accessToken: secret, appSecret: secret.optional() });
type Account = Credentials<typeof settings, typeof secrets>;

interface WebhookSetUp {
  hasAppSecret: boolean;
  reportsUrl: string;
  verifyToken: string;
}

export const whatsApp: Provider<typeof settings, typeof secrets, WebhookSetUp> = {
  settings,
  secrets,
  defaults: { templatePrefix: DEFAULT_TEMPLATE_PREFIX, englishTemplates: false },
  shown: (context, account) => ({
    hasAppSecret: Boolean(account.secrets.appSecret),
    reportsUrl: reportsUrl(context, account),
    verifyToken: verifyTokenOf(context, account),
  }),
  words: whatsAppWords,
  call: whatsAppCall,
  getsReports: (account) => Boolean(account.secrets.appSecret),
  reportsIn: (_, account, { body, header }) =>
    isSignedByMeta(account, body, header('x-hub-signature-256')) ? whatsAppReports(jsonIn(body)) : null,
  verifyToken: verifyTokenOf,
};

const PASSING = [2, 4, 80_007, 130_429, 131_000, 131_016, 131_056, 131_057, 133_004];
// The token, its permissions, a blocked or unregistered number, payment, and the limit on a number's sending.
const OUR_ACCOUNT = [0, 3, 10, 190, 200, 368, 131_005, 131_031, 131_042, 131_045, 131_048, 133_010];
const UNREACHABLE = [130_472, 131_026, 131_047, 131_049];
const DELIVERED = ['delivered', 'read'];

const accepted = z.object({ messages: z.tuple([z.object({ id: z.string().max(500) })]) });
const error = z.object({
  code: z.number(),
  message: z.string().nullish(),
  title: z.string().nullish(),
  error_data: z.object({ details: z.string().nullish() }).nullish(),
});
const status = z.object({ id: z.string(), status: z.string(), errors: z.array(error).optional() });
const change = z.object({ value: z.object({ statuses: z.array(status).default([]) }) });
const report = z.object({ entry: z.array(z.object({ changes: z.array(change).default([]) })) });

function valuesOf({ purpose, name, company, title, secret }: Text): string[] {
  // Every template puts a stop after the name.
  const greeted = clipped(name, 100).replace(/\.$/, '');
  return purpose === 'code' ? [secret] : [greeted, clipped(company, 100), clipped(title, 255)];
}

function whatsAppWords(text: Text): string {
  const values = valuesOf(text);
  const { body, button } = WHATSAPP_TEMPLATES[text.locale][text.purpose];
  const filled = body.replace(/\{\{(\d)\}\}/g, (_, place) => values[place - 1] ?? '');
  return button ? `${filled}\n\n${button}:\n${text.secret}` : filled;
}

function whatsAppCall(context: Context, { settings, secrets }: Account, text: Text): Call {
  const parameters = (values: string[]): object[] => values.map((value) => ({ type: 'text', text: value }));
  // The button's address is fixed in the template, up to the link's token.
  const suffix = text.secret.slice(text.secret.lastIndexOf('/') + 1);
  const template = {
    name: templateName(settings.templatePrefix, text.purpose),
    language: { code: text.locale === 'en' && settings.englishTemplates ? 'en' : 'pt_BR' },
    components: [
      { type: 'body', parameters: parameters(valuesOf(text)) },
      ...(suffix ? [{ type: 'button', sub_type: 'url', index: '0', parameters: parameters([suffix]) }] : []),
    ],
  };
  return {
    url: `${context.settings.providerUrls.whatsapp}/${settings.phoneNumberId}/messages`,
    headers: { authorization: `Bearer ${secrets.accessToken}`, 'content-type': 'application/json' },
    body: JSON.stringify({ messaging_product: 'whatsapp', to: text.to, type: 'template', template }),
    read: outcomeOf,
  };
}

function explained({ code, message, title, error_data: data }: z.infer<typeof error>): string {
  return [`${code} ${message ?? title ?? ''}`.trim(), data?.details].filter(Boolean).join(': ');
}

/** Any code may come in the reply or later by webhook, and means the same in both. */
function faultOf(code: number | undefined, httpStatus = 200): TextFailure['fault'] {
  if (code === undefined || UNREACHABLE.includes(code)) return 'recipient';
  return [...PASSING, ...OUR_ACCOUNT].includes(code) || isPassingStatus(httpStatus) ? 'passing' : 'account';
}

function outcomeOf(httpStatus: number, body: unknown): TextOutcome | null {
  const providerId = accepted.safeParse(body).data?.messages[0].id;
  if (providerId && httpStatus < 300) return { sent: true, providerId, reply: `Accepted as ${providerId}` };
  const refusal = z.object({ error }).safeParse(body).data?.error;
  if (!refusal) return null;
  return { sent: false, fault: faultOf(refusal.code, httpStatus), reply: explained(refusal) };
}

/** What Meta must quote when the webhook is set up. */
function verifyTokenOf({ secrets }: Context, { id }: Account): string {
  return secrets.keyedHash('whatsapp webhook', id).slice(0, 32);
}

function isSignedByMeta({ secrets: { appSecret } }: Account, body: Buffer, signature: string): boolean {
  if (!appSecret) return false;
  return equalSecrets(signature, `sha256=${createHmac('sha256', appSecret).update(body).digest('hex')}`);
}

function whatsAppReports(body: unknown): DeliveryReport[] {
  const changes = report.safeParse(body).data?.entry.flatMap((entry) => entry.changes) ?? [];
  return changes
    .flatMap(({ value }) => value.statuses)
    .flatMap(({ id: providerId, status, errors = [] }): DeliveryReport[] => {
      if (status !== 'failed') return DELIVERED.includes(status) ? [{ providerId, failure: null }] : [];
      const reply = errors.map(explained).join('; ') || troubleText('undelivered');
      return [{ providerId, failure: { fault: faultOf(errors[0]?.code), reply } }];
    });
}
