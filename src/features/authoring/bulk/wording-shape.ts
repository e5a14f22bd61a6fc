import type { FaultCode } from '../../../domain/bulk/faults.js';
import type { TargetKind } from '../../../domain/bulk/targets.js';
import type { Envelope } from '../../../domain/envelopes/envelope.js';
import type { BulkRowStatus } from '../../../platform/database/index.js';
import type { InvitationOutcome } from './invitations.js';

/** The screen and the exported results say the same, so the server words both. */
export interface Wording {
  csv: { fileName: string; delimiter: string; columns: string[] };
  rowStatuses: Record<BulkRowStatus, string>;
  invitations: Record<InvitationOutcome, string>;
  /** In place of `sent`, for an envelope that the member cannot see. */
  outOfSight: string;
  envelopeStatuses: Record<Envelope['status'], string>;
  targets: Record<TargetKind, string>;
  faults: Record<FaultCode, string>;
  /** In place of `required`, when no column was matched. */
  noColumn: string;
}
