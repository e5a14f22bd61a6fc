import type { Actor } from '../../../../domain/access/caller.js';
import { CHANNEL_NAMES, goesByPhone } from '../../../../domain/envelopes/channels.js';
import type { EventData, EventType } from '../../../../domain/envelopes/events.js';
import type { Check, CodeDestination } from '../../../../domain/signing/signature.js';

export interface EventSetting {
  /** The signer that the event is about. */
  signer: string;
  time(iso: string): string;
}

/** A sentence for each kind of event. A second line, if there is one, is set as a detail. */
export type EventWording = { [Type in EventType]: (data: EventData[Type], setting: EventSetting) => string };
export type CheckWording = Record<Check, string>;
export type ActorWording = Record<Actor['type'], string>;

export const withDetail = (sentence: string, detail: string | null): string =>
  detail ? `${sentence}\n${detail.replace(/\s+/g, ' ')}` : sentence;

export const destinationText = ({ channel, address }: CodeDestination): string =>
  goesByPhone(channel) ? `${CHANNEL_NAMES[channel]} ${address}` : address;
