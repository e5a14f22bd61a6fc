import { z } from 'zod';
import { PHONE_CHANNELS } from '../../../domain/envelopes/channels.js';
import * as input from '../../../domain/input/input.js';
import {
  credentials,
  describeAccounts,
  PURPOSES,
  removeAccount,
  saveAccount,
  sendTrial,
} from '../../../features/messaging/index.js';
import { consoleRoute, versionRead } from '../route.js';

const permission = 'manage_settings';
const { phoneNumberId, templatePrefix, accessToken, appSecret, accountSid, sender, authToken } = credentials;

export const channelRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/channels',
    permission,
    handle: ({ context, caller }) => describeAccounts(context, caller.workspaceId),
  }),
  consoleRoute({
    method: 'PUT',
    path: '/channels/whatsapp',
    permission,
    body: z.strictObject({
      phoneNumberId,
      templatePrefix,
      englishTemplates: z.boolean(),
      accessToken: accessToken.optional(),
      appSecret: appSecret.optional(),
    }),
    status: 204,
    async handle({ context, caller, request, body }) {
      const { accessToken, appSecret, ...settings } = await body();
      const secrets = { accessToken, appSecret };
      await saveAccount(context, caller, versionRead(request), { channel: 'whatsapp', settings, secrets });
    },
  }),
  consoleRoute({
    method: 'PUT',
    path: '/channels/sms',
    permission,
    body: z.strictObject({ accountSid, sender, deliveryReports: z.boolean(), authToken: authToken.optional() }),
    status: 204,
    async handle({ context, caller, request, body }) {
      const { authToken, ...settings } = await body();
      await saveAccount(context, caller, versionRead(request), { channel: 'sms', settings, secrets: { authToken } });
    },
  }),
  ...PHONE_CHANNELS.map((channel) =>
    consoleRoute({
      method: 'DELETE',
      path: `/channels/${channel}`,
      permission,
      status: 204,
      handle: ({ context, caller, request }) => removeAccount(context, caller, channel, versionRead(request)),
    }),
  ),
  consoleRoute({
    method: 'POST',
    path: '/channels/trial',
    permission,
    body: z.strictObject({ channel: z.enum(PHONE_CHANNELS), phone: input.phone, purpose: z.enum(PURPOSES) }),
    handle: async ({ context, caller, body }) => sendTrial(context, caller, await body()),
  }),
];
