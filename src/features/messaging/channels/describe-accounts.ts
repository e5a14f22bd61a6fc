import { PHONE_CHANNELS, type PhoneChannel } from '../../../domain/envelopes/channels.js';
import { LOCALES, type Locale } from '../../../domain/envelopes/envelope.js';
import type { Context } from '../../context.js';
import { type Account, findAccount } from './accounts.js';
import { type ProviderOf, providerOf } from './providers/index.js';
import {
  DEFAULT_TEMPLATE_PREFIX,
  type Template,
  templateName,
  WHATSAPP_TEMPLATES,
} from './providers/whatsapp-templates.js';
import { PURPOSES, type Purpose } from './text.js';
import { latestTrials, type ShownTrial } from './trials.js';

type Standing = Pick<Account, 'version' | 'updatedAt'> & { trials: ShownTrial[] };

type ShownAccounts = {
  [Channel in PhoneChannel]:
    | (Standing & Account<Channel>['settings'] & ReturnType<ProviderOf<Channel>['shown']>)
    | null;
};

export interface AccountsDescription extends ShownAccounts {
  defaultTemplatePrefix: string;
  /** What Meta has to approve. `url` is that of the button. */
  templates: (Template & { purpose: Purpose; locale: Locale; name: string; url: string | null })[];
}

/** All but the secrets. */
export async function describeAccounts(context: Context, workspaceId: string): Promise<AccountsDescription> {
  const shown = PHONE_CHANNELS.map(async (channel) => [channel, await showAccount(context, workspaceId, channel)]);
  const accounts: ShownAccounts = Object.fromEntries(await Promise.all(shown));
  const prefix = accounts.whatsapp?.templatePrefix ?? DEFAULT_TEMPLATE_PREFIX;
  const templates = LOCALES.flatMap((locale) =>
    PURPOSES.map((purpose) => {
      const template = WHATSAPP_TEMPLATES[locale][purpose];
      const url = template.button && purpose !== 'code' ? `${context.settings.publicUrl}/s/{{1}}` : null;
      return { ...template, purpose, locale, name: templateName(prefix, purpose), url };
    }),
  );
  return { ...accounts, defaultTemplatePrefix: DEFAULT_TEMPLATE_PREFIX, templates };
}

async function showAccount(context: Context, workspaceId: string, channel: PhoneChannel): Promise<Standing | null> {
  const account = await findAccount(context, workspaceId, channel);
  if (!account) return null;
  const { id, settings, version, updatedAt } = account;
  const trials = await latestTrials(context.db.query, id);
  return { ...settings, ...providerOf(channel).shown(context, account), version, updatedAt, trials };
}
