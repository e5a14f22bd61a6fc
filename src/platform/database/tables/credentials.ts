import type { Scope } from '../../../domain/access/scopes.js';

export interface ApiKey {
  id: string;
  workspaceId: string;
  name: string;
  tokenHash: string;
  tokenEnds: string;
  /** Its envelopes are tests. It never changes. */
  test: boolean;
  scopes: Scope[];
  rateLimitPerSecond: number;
  createdBy: string;
  createdAt: Date;
  lastUsedAt: Date | null;
  revokedAt: Date | null;
  version: number;
}

export interface ApplicationRateLimit {
  requestsPerMinute: number;
  creationsPerMinute: number;
}

export interface Application {
  id: string;
  workspaceId: string;
  name: string;
  description: string | null;
  defaultUnitId: string | null;
  defaultFolderId: string | null;
  keyHash: string;
  keyEnds: string;
  keyExpiresAt: Date | null;
  /** False once it is deleted, too. */
  active: boolean;
  rateLimit: ApplicationRateLimit | null;
  /** Whether `attachment_group_id` is honoured rather than ignored. */
  attachments: boolean;
  lastUsedAt: Date | null;
  lastUsedFrom: string | null;
  createdAt: Date;
  deletedAt: Date | null;
  version: number;
}

/** A token that was replaced. It opens nothing, and is kept so that the integration log can say whose it was. */
interface RetiredToken {
  tokenHash: string;
  /** An API key or an application. */
  credentialId: string;
}

export interface CredentialTables {
  retiredTokens: RetiredToken;
  applications: Application;
  apiKeys: ApiKey;
}
