import { z } from 'zod';
import { PHONE_CHANNELS, type PhoneChannel } from '../../../domain/envelopes/channels.js';
import * as input from '../../../domain/input/input.js';
import {
  describeAccounts,
  type ProviderOf,
  PURPOSES,
  providerOf,
  removeAccount,
  saveAccount,
  sendTrial,
} from '../../../features/messaging/index.js';
import type { Contract } from '../../route.js';
import { type ConsoleRoute, consoleRoute, versionRead } from '../route.js';

const permission = 'manage_settings';

type Credentials<Channel extends PhoneChannel> = z.input<ProviderOf<Channel>['settings']> &
  Partial<z.input<ProviderOf<Channel>['secrets']>>;

type SaveRoute = {
  [Channel in PhoneChannel]: ConsoleRoute & Contract<`PUT /channels/${Channel}`, undefined, Credentials<Channel>, void>;
}[PhoneChannel];

function saveRoute(channel: PhoneChannel): SaveRoute {
  const { settings, secrets } = providerOf(channel);
  const route: ConsoleRoute = consoleRoute({
    method: 'PUT',
    path: `/channels/${channel}`,
    permission,
    body: z.strictObject({ ...settings.shape, ...secrets.partial().shape }),
    status: 204,
    async handle({ context, caller, request, body }) {
      const credentials = await body();
      await saveAccount(context, caller, versionRead(request), { channel, credentials });
    },
  });
  return route as SaveRoute;
}

export const channelRoutes = [
  consoleRoute({
    method: 'GET',
    path: '/channels',
    permission,
    handle: ({ context, caller }) => describeAccounts(context, caller.workspaceId),
  }),
  ...PHONE_CHANNELS.map(saveRoute),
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
