import type { PhoneChannel } from '../../../../domain/envelopes/channels.js';
import type { Provider } from './provider.js';
import { twilio } from './twilio.js';
import { whatsApp } from './whatsapp.js';

const PROVIDERS = { whatsapp: whatsApp, sms: twilio } satisfies Record<PhoneChannel, Provider>;

export type ProviderOf<Channel extends PhoneChannel> = (typeof PROVIDERS)[Channel];

export function providerOf(channel: PhoneChannel): Provider {
  return PROVIDERS[channel];
}
