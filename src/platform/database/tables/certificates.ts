/** A workspace has at most one certificate of each source. A replacement is a new row. */
export interface StoredCertificate {
  id: string;
  workspaceId: string;
  source: 'uploaded' | 'self_issued';
  /** The private key and its chain. */
  encryptedIdentity: string;
  /** The holder's name, which for a self-issued one is the workspace's at the time. */
  name: string;
  notAfter: Date;
  revokedAt: Date | null;
  /** When its authorities were last asked whether it is revoked, and when they last proved that it is not. */
  askedAt: Date | null;
  confirmedAt: Date | null;
  /** How many days ahead of the expiry the latest notice was due. 0 once it has expired. */
  warnedDays: number | null;
  createdAt: Date;
}

export interface CertificateTables {
  certificates: StoredCertificate;
  /** Those that were removed or replaced after they were found to be revoked. */
  revokedCertificates: { workspaceId: string; sha256: string; revokedAt: Date };
  /** Since when an envelope's certification has been held up by an authority. */
  authorityWaits: { envelopeId: string; since: Date };
}
