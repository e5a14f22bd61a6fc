/** What a key has where no scopes are named. Reading signers' papers and erasing contracts must be asked for. */
export const USUAL_SCOPES = ['envelopes:read', 'envelopes:write', 'webhooks:read', 'webhooks:write'] as const;
export const SCOPES = [...USUAL_SCOPES, 'attachments:read', 'envelopes:delete'] as const;
export type Scope = (typeof SCOPES)[number];
