import type { EnvelopeState, Signer } from '../../../domain/envelopes/envelope.js';
import type { Tx } from '../../../platform/database/index.js';

/** Writes the difference between two states. The rules never edit in place, so what changed is a different value. */
export async function saveState(tx: Tx, before: EnvelopeState, after: EnvelopeState): Promise<void> {
  const changes = difference(before.envelope, after.envelope);
  if (changes) await tx.updateTable('envelopes').set(changes).where('id', '=', after.envelope.id).execute();
  if (before.signers !== after.signers) await saveSigners(tx, before.signers, after.signers);
}

async function saveSigners(tx: Tx, before: Signer[], after: Signer[]): Promise<void> {
  const gone = new Map(before.map((signer) => [signer.id, signer]));
  const added: Signer[] = [];
  // Inviting or dismissing changes everyone alike, which is one statement.
  const updates = new Map<string, { changes: Partial<Signer>; ids: string[] }>();
  for (const signer of after) {
    const stored = gone.get(signer.id);
    gone.delete(signer.id);
    if (!stored) added.push(signer);
    const changes = stored && difference(stored, signer);
    if (!changes) continue;
    const key = JSON.stringify(changes);
    updates.set(key, { changes, ids: [...(updates.get(key)?.ids ?? []), signer.id] });
  }
  if (gone.size > 0)
    await tx
      .deleteFrom('signers')
      .where('id', 'in', [...gone.keys()])
      .execute();
  if (added.length > 0) await tx.insertInto('signers').values(added).execute();
  for (const { changes, ids } of updates.values())
    await tx.updateTable('signers').set(changes).where('id', 'in', ids).execute();
}

function difference<Row extends object>(before: Row, after: Row): Partial<Row> | null {
  const changed = Object.entries(after).filter(([name, value]) => value !== before[name as keyof Row]);
  return changed.length > 0 ? (Object.fromEntries(changed) as Partial<Row>) : null;
}
