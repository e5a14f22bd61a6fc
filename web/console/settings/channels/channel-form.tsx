import type { ComponentProps, ComponentType, ReactNode } from 'react';
import type { PhoneChannel } from '../../../../src/domain/envelopes/channels';
import { TextField } from '../../../ui/fields';
import type { Translate } from '../../../ui/text';
import type { Answer } from '../../kit/api';
import { useText } from './messages';

export type Accounts = Answer<'GET /channels'>;

export interface DialogProps {
  channel: PhoneChannel;
  accounts: Accounts;
  onClose: () => void;
}

/** All that the console knows of one channel. */
export interface ChannelForm {
  useWords(): Translate<'lead'>;
  /** Asks for the credentials. */
  Dialog: ComponentType<DialogProps>;
  /** The body of the channel's card, with or without an account. */
  Details: ComponentType<{ accounts: Accounts }>;
}

export const PLAIN = { autoComplete: 'off', autoCapitalize: 'none', spellCheck: false } as const;

/** Blank keeps the one that the server holds. */
export function SecretField({ kept, hint, ...field }: ComponentProps<typeof TextField> & { kept: boolean }): ReactNode {
  const t = useText();
  // With "off", browsers would offer the member's own password here.
  return <TextField {...field} type="password" autoComplete="new-password" hint={kept ? t('kept') : hint} />;
}

export const unlessBlank = (secret: string): string | undefined => secret.trim() || undefined;
