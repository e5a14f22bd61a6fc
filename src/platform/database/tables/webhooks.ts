/** An application's subscription, or an endpoint of an API key or of the console. */
export interface Webhook {
  id: string;
  workspaceId: string;
  ownerKind: 'application' | 'api_key' | 'console';
  /** The application, the key or, for the console, the workspace. */
  ownerId: string;
  /** A subscription has none. */
  name: string | null;
  url: string;
  /** The same for every spelling of one URL. */
  urlHash: string;
  events: string[];
  encryptedSecret: string;
  secretLastFour: string;
  /** Its creation, until the secret is first replaced. */
  secretRotatedAt: Date;
  /** What an endpoint's headers start with, in place of `X-Chancela`. */
  headerPrefix: string | null;
  /** Its owner pauses it, dead deliveries suspend it, and deleting revokes it. */
  status: 'active' | 'paused' | 'suspended' | 'revoked';
  turnedOffAt: Date | null;
  /** For one that is suspended, the error of the last dead delivery. */
  turnedOffReason: string | null;
  /** Dead deliveries in a row. */
  failureCount: number;
  lastSuccessAt: Date | null;
  lastFailureAt: Date | null;
  version: number;
  createdAt: Date;
  updatedAt: Date;
}

export interface Delivery {
  id: string;
  workspaceId: string;
  webhookId: string;
  envelopeId: string;
  event: string;
  /** Where it was last sent or, before any attempt, was meant to go. */
  url: string;
  /** The exact text that is signed and sent. */
  body: string;
  status: 'pending' | 'delivered' | 'failed' | 'dead';
  /** Goes up with each resend, so that an attempt already under way doesn't settle the new round. */
  round: number;
  /** Attempts in this round. */
  tries: number;
  /** Attempts in all rounds. */
  attempts: number;
  lastHttpStatus: number | null;
  lastError: string | null;
  lastAttemptAt: Date | null;
  nextAttemptAt: Date | null;
  createdAt: Date;
}

export interface DeliveryAttempt {
  deliveryId: string;
  number: number;
  at: Date;
  /** Null for one from before URLs were kept. */
  url: string | null;
  httpStatus: number | null;
  durationMs: number;
  /** Null if it was delivered. */
  error: string | null;
}

export interface WebhookTables {
  webhooks: Webhook;
  deliveries: Delivery;
  deliveryAttempts: DeliveryAttempt;
}
