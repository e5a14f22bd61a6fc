// A sent row's hash covers every column that it had, so a spreadsheet with fewer is compared through the envelopes.
import type { Values } from '../../../domain/bulk/read-rows.js';
import { isSameParty, type Terms } from '../../../domain/bulk/same-contract.js';
import { targetKey } from '../../../domain/bulk/targets.js';
import { fold } from '../../../domain/input/fold.js';
import { keyOf, variablesOf } from '../../../domain/templates/templates.js';
import type { BulkPlan, Queries } from '../../../platform/database/index.js';
import { withSigners } from '../../envelopes/index.js';
import { findPrintout, valuesOf } from '../printouts/index.js';
import { fillingOf, type Run } from './run.js';

export interface EarlierSend {
  id: string;
  plan: BulkPlan | null;
}

interface Completed {
  /** The hash of a row that was sent. */
  contract: string | null;
  /** The new row's, with what that one had in the columns that are gone. */
  terms: Terms;
}

/** One for each row that the earlier send sent to this row's first signer. None if no column is gone. */
export async function withDroppedColumns(
  run: Run,
  queries: Queries,
  earlier: EarlierSend,
  values: Values,
): Promise<Completed[]> {
  const { template, plan, context } = run;
  const isDropped = (key: string): boolean => key in (earlier.plan?.matching ?? {}) && !(key in plan.matching);
  const lacksSlot = template.slots.some(({ name }) => isDropped(targetKey('name', name)));
  const dropped = variablesOf(template).flatMap(({ name }) =>
    isDropped(targetKey('variable', name)) ? keyOf(name) : [],
  );
  if (!lacksSlot && dropped.length === 0) return [];
  const { signers, variables } = fillingOf(run, values);
  const [first] = signers;
  if (!first) return [];
  const rows = await queries
    .selectFrom('bulkRows')
    .innerJoin('envelopes', 'envelopes.id', 'bulkRows.envelopeId')
    .innerJoin('signers', 'signers.envelopeId', 'envelopes.id')
    .selectAll('envelopes')
    .select('bulkRows.contract')
    .where('bulkRows.bulkSendId', '=', earlier.id)
    .where((eb) => eb('signers.name', '=', first.name).or('signers.email', '=', first.email ?? ''))
    .where('envelopes.status', 'not in', ['canceled', 'declined', 'expired'])
    .where('envelopes.deletedAt', 'is', null)
    .execute();
  const fixed = template.slots.flatMap(({ person }) => person ?? []);
  const own = signers.map(({ name }) => name);
  const completed: Completed[] = [];
  for (const { contract, ...envelope } of rows) {
    const [state] = lacksSlot ? await withSigners(queries, [envelope]) : [];
    const others = (state?.signers ?? [])
      .filter((signer) => !fixed.some((person) => isSameParty(person, signer)))
      .flatMap(({ name }) => (own.map(fold).includes(fold(name)) ? [] : name));
    const printout = await findPrintout(queries, envelope);
    const printed = printout ? [...valuesOf(context.secrets, printout)] : [];
    const given = Object.entries(variables);
    completed.push({
      contract,
      terms: {
        names: [...own, ...others],
        variables: [...given, ...printed.filter(([key]) => dropped.includes(key))],
        stamp: values[targetKey('file')],
      },
    });
  }
  return completed;
}
