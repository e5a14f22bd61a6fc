import type { z } from 'zod';
import * as input from '../../../../domain/input/input.js';
import type { Context } from '../../../context.js';
import type { Call, DeliveryReport, Text } from '../text.js';

export interface Credentials<Settings extends z.ZodObject = z.ZodObject, Secrets extends z.ZodObject = z.ZodObject> {
  /** The account's. */
  id: string;
  settings: z.output<Settings>;
  secrets: z.output<Secrets>;
}

/** A request to an account's `reportsUrl`, which anyone may have sent. */
export interface Callback {
  body: Buffer;
  header(name: string): string;
}

/** All that the server knows of one channel. */
export interface Provider<
  Settings extends z.ZodObject = z.ZodObject,
  Secrets extends z.ZodObject = z.ZodObject,
  Shown extends object = object,
> {
  /** What may be shown again. The console's route and the provisioning file are made from this and `secrets`. */
  settings: Settings;
  secrets: Secrets;
  /** For the settings that a provisioning file may leave out. */
  defaults: Partial<z.output<Settings>>;
  /** What the console needs besides the settings. */
  shown(context: Context, account: Credentials<Settings, Secrets>): Shown;
  /** The message as it would read on the phone. */
  words(text: Text): string;
  call(context: Context, account: Credentials<Settings, Secrets>, text: Text): Call;
  getsReports(account: Credentials<Settings, Secrets>): boolean;
  /** Null unless the provider signed the callback. */
  reportsIn(context: Context, account: Credentials<Settings, Secrets>, callback: Callback): DeliveryReport[] | null;
  /** What the provider must quote, if it checks the address before it reports to it. */
  verifyToken?(context: Context, account: Credentials<Settings, Secrets>): string;
}

/** A token or a secret, as people paste it from a provider's console. */
export const secret = input.line(2000).regex(/^[!-~]+$/, 'must be pasted whole, with no spaces or accents');

/** Where the provider tells of messages that it took and then could not deliver. */
export function reportsUrl({ settings }: Context, { id }: { id: string }): string {
  return `${settings.publicUrl}/api/channels/${id}/reports`;
}
