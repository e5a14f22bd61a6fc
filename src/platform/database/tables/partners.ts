export interface IdempotentWrite {
  /** Of the API key, the method, the path and the `Idempotency-Key` together. */
  claimHash: string;
  outcome: { result?: unknown };
  createdAt: Date;
}

export interface LoggedRequest {
  id: string;
  requestId: string;
  workspaceId: string;
  credentialKind: 'api_key' | 'application';
  credentialId: string;
  credentialName: string;
  at: Date;
  address: string;
  /** The method and the path's pattern, as `GET /v1/envelopes/:id`. */
  route: string;
  status: number;
  durationMs: number;
  /** As the caller saw it spelled. */
  refusalCode: string | null;
  refusalDetail: string | null;
  /** Set when the call repeated an earlier one: `mismatch` if its content differed. */
  replay: 'replayed' | 'mismatch' | null;
  /** The names of what the Integration API was sent and did not use, as `signers[].cpf`. */
  ignoredFields: string[];
}

export interface PartnerTables {
  idempotentWrites: IdempotentWrite;
  loggedRequests: LoggedRequest;
}
