import { CHANNEL_NAMES } from '../../src/domain/envelopes/channels';
import { useLink } from './link';

/** The options that choose a message's `_phone` wording, for a signer on WhatsApp or SMS. */
export function useChannelWords(): { context?: 'phone'; channel?: string } {
  const { channel } = useLink().signing.signer;
  return channel ? { context: 'phone', channel: CHANNEL_NAMES[channel] } : {};
}
