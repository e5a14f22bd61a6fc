import { isSameParty } from '../../../domain/bulk/same-contract.js';
import { withSigners } from '../../envelopes/index.js';
import { findPrintout, valuesOf } from '../printouts/index.js';
import { contractHash } from './already-sent.js';
import type { Run } from './run.js';

const ROWS_AT_A_TIME = 200;

/**
 * Gives a contract's hash to sent rows of the template that were stored with none, from their envelopes. That takes
 * the secret key, which a migration lacks. Answers whether there may be more.
 */
export async function recallContracts(run: Run): Promise<boolean> {
  const { bulk, template, context } = run;
  const { query } = context.db;
  const rows = await query
    .selectFrom('bulkSends')
    .innerJoin('bulkRows', 'bulkRows.bulkSendId', 'bulkSends.id')
    .innerJoin('envelopes', 'envelopes.id', 'bulkRows.envelopeId')
    .selectAll('envelopes')
    .select(['bulkRows.bulkSendId', 'bulkRows.number'])
    .where('bulkSends.workspaceId', '=', bulk.workspaceId)
    .where('bulkSends.templateId', '=', bulk.templateId)
    // An envelope does not keep the stamp of the PDF that it was made from.
    .where('bulkSends.ownFiles', '=', false)
    .where('bulkRows.contract', 'is', null)
    .limit(ROWS_AT_A_TIME)
    .execute();
  if (rows.length === 0) return false;
  const states = await withSigners(query, rows);
  const fixed = template.slots.flatMap(({ person }) => person ?? []);
  for (const { bulkSendId, number, ...envelope } of rows) {
    const signers = states.find((state) => state.envelope.id === envelope.id)?.signers ?? [];
    const printout = await findPrintout(query, envelope);
    const contract = contractHash(run, {
      names: signers.filter((signer) => !fixed.some((person) => isSameParty(person, signer))).map(({ name }) => name),
      variables: printout ? [...valuesOf(context.secrets, printout)] : [],
    });
    await query
      .updateTable('bulkRows')
      .set({ contract })
      .where((row) => row.and({ bulkSendId, number }))
      .execute();
  }
  return true;
}
