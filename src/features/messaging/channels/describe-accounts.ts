import { LOCALES, type Locale } from '../../../domain/envelopes/envelope.js';
import type { Context } from '../../context.js';
import { type Account, findAccount, reportsUrl } from './accounts.js';
import { DEFAULT_TEMPLATE_PREFIX } from './credentials.js';
import { PURPOSES, type Purpose } from './text.js';
import { latestTrials, type ShownTrial } from './trials.js';
import { templateName, verifyTokenOf } from './whatsapp.js';
import { type Template, WHATSAPP_TEMPLATES } from './wording.js';

type Standing = Pick<Account, 'version' | 'updatedAt'> & { trials: ShownTrial[] };

export interface AccountsDescription {
  whatsapp:
    | (Standing & Account<'whatsapp'>['settings'] & { hasAppSecret: boolean; reportsUrl: string; verifyToken: string })
    | null;
  sms: (Standing & Account<'sms'>['settings']) | null;
  defaultTemplatePrefix: string;
  /** What Meta has to approve. `url` is that of the button. */
  templates: (Template & { purpose: Purpose; locale: Locale; name: string; url: string | null })[];
}

/** All but the secrets. */
export async function describeAccounts(context: Context, workspaceId: string): Promise<AccountsDescription> {
  const whatsapp = await findAccount(context, workspaceId, 'whatsapp');
  const sms = await findAccount(context, workspaceId, 'sms');
  const prefix = whatsapp?.settings.templatePrefix ?? DEFAULT_TEMPLATE_PREFIX;
  const templates = LOCALES.flatMap((locale) =>
    PURPOSES.map((purpose) => {
      const template = WHATSAPP_TEMPLATES[locale][purpose];
      const url = template.button && purpose !== 'code' ? `${context.settings.publicUrl}/s/{{1}}` : null;
      return { ...template, purpose, locale, name: templateName(prefix, purpose), url };
    }),
  );
  return {
    whatsapp: whatsapp && {
      ...whatsapp.settings,
      ...(await standingOf(context, whatsapp)),
      hasAppSecret: Boolean(whatsapp.secrets.appSecret),
      reportsUrl: reportsUrl(context, whatsapp),
      verifyToken: verifyTokenOf(context, whatsapp),
    },
    sms: sms && { ...sms.settings, ...(await standingOf(context, sms)) },
    defaultTemplatePrefix: DEFAULT_TEMPLATE_PREFIX,
    templates,
  };
}

async function standingOf({ db }: Context, { id, version, updatedAt }: Account): Promise<Standing> {
  return { version, updatedAt, trials: await latestTrials(db.query, id) };
}
