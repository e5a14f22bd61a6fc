import type { ColumnTypes } from '../engine.js';

export const revokedCertificates = ({ key, timestamp }: ColumnTypes): string => `
  create table revoked_certificates (
    workspace_id ${key} not null references workspaces,
    sha256 text not null,
    revoked_at ${timestamp} not null,
    primary key (workspace_id, sha256)
  );
`;
