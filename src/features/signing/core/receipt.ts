import type { AssuranceLevel, Envelope } from '../../../domain/envelopes/envelope.js';
import type { LevelReason } from '../../../domain/signing/signature.js';
import type { Queries } from '../../../platform/database/index.js';

export interface Receipt {
  signedAt: string;
  achievedLevel: AssuranceLevel;
  levelReason: LevelReason | undefined;
  verificationCode: string;
  trailHash: string;
}

/** Read from the signer's own entry in the trail, so that it is the same however often it is asked for. */
export async function findReceipt(queries: Queries, envelope: Envelope, signerId: string): Promise<Receipt> {
  const { entry } = await queries
    .selectFrom('trailEntries')
    .select('entry')
    .where((row) => row.and({ envelopeId: envelope.id, signerId }))
    .where('type', 'in', ['signer_signed', 'signer_pre_signed'])
    .executeTakeFirstOrThrow();
  const proof = entry.type === 'signer_signed' ? entry.data : null;
  return {
    signedAt: entry.at,
    achievedLevel: proof?.achieved_level ?? 'simple',
    levelReason: proof?.level_reason,
    verificationCode: envelope.verificationCode,
    trailHash: entry.hash,
  };
}
