import { z } from 'zod';
import { SYSTEM } from '../../../domain/access/caller.js';
import type { Tx } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { credentials, DEFAULT_TEMPLATE_PREFIX, type GivenAccount, writeAccount } from '../../messaging/index.js';

const whatsapp = z
  .strictObject({
    phone_number_id: credentials.phoneNumberId,
    access_token: credentials.accessToken,
    app_secret: credentials.appSecret.optional(),
    template_prefix: credentials.templatePrefix.default(DEFAULT_TEMPLATE_PREFIX),
    english_templates: z.boolean().default(false),
  })
  .transform(
    (given): GivenAccount => ({
      channel: 'whatsapp',
      settings: {
        phoneNumberId: given.phone_number_id,
        templatePrefix: given.template_prefix,
        englishTemplates: given.english_templates,
      },
      secrets: { accessToken: given.access_token, appSecret: given.app_secret },
    }),
  );

const sms = z
  .strictObject({
    account_sid: credentials.accountSid,
    auth_token: credentials.authToken,
    sender: credentials.sender,
    delivery_reports: z.boolean().default(false),
  })
  .transform(
    (given): GivenAccount => ({
      channel: 'sms',
      settings: { accountSid: given.account_sid, sender: given.sender, deliveryReports: given.delivery_reports },
      secrets: { authToken: given.auth_token },
    }),
  );

export const channelsPlan = z.strictObject({ whatsapp: whatsapp.optional(), sms: sms.optional() }).default({});

export async function provisionChannels(
  context: Context,
  tx: Tx,
  workspaceId: string,
  wanted: z.output<typeof channelsPlan>,
): Promise<void> {
  for (const account of Object.values(wanted)) {
    if (account) await writeAccount(context, tx, SYSTEM, { ...account, workspaceId, version: 0 });
  }
}
