import type { PhoneChannel } from '../../../domain/envelopes/channels.js';

/** A workspace's account with the provider of one channel. */
export interface ChannelAccount {
  id: string;
  workspaceId: string;
  channel: PhoneChannel;
  /** What may be shown again. */
  settings: object;
  encryptedSecrets: string;
  version: number;
  updatedAt: Date;
}

/** A test message that the provider took. */
export interface ChannelTrial {
  id: string;
  accountId: string;
  providerId: string;
  purpose: string;
  maskedPhone: string;
  status: 'accepted' | 'delivered' | 'failed';
  /** The provider's words, when it failed. */
  reply: string | null;
  createdAt: Date;
}

/** A provider's report on a message whose id we have yet to store, or that was never ours. */
export interface EarlyReport {
  id: string;
  accountId: string;
  providerId: string;
  fault: 'recipient' | 'account' | 'passing';
  reply: string;
  createdAt: Date;
}

export interface ChannelTables {
  channelTrials: ChannelTrial;
  earlyReports: EarlyReport;
  channelAccounts: ChannelAccount;
}
