export const SCOPES = ['envelopes:read', 'envelopes:write', 'webhooks:read', 'webhooks:write'] as const;
export type Scope = (typeof SCOPES)[number];
