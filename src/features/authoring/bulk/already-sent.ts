// Finds the rows whose contract a bulk send of the template has sent.
import { identityOf, type Values } from '../../../domain/bulk/read-rows.js';
import { contractOf, isSameParty, type Party, type Terms } from '../../../domain/bulk/same-contract.js';
import { targetKey } from '../../../domain/bulk/targets.js';
import type { Queries } from '../../../platform/database/index.js';
import { type EarlierSend, withDroppedColumns } from './dropped-columns.js';
import { fillingOf, type Run } from './run.js';

/** `sent_alike` leaves a doubt: the person may be a namesake, or the row may have more or fewer columns. */
export type Repeat = 'already_sent' | 'sent_alike';

export interface RowHashes {
  fingerprint: string;
  contract: string;
}

interface SentRow {
  fingerprint: string | null;
  contract: string | null;
  envelopeId: string;
  title: string;
  hadTitle: boolean;
}

const OF_THE_CONTRACT = /^(name|variable|file):/;

export function contractHash({ context, bulk }: Run, terms: Terms): string {
  return context.secrets.keyedHash('bulk contract', `${bulk.templateId}\n${contractOf(terms)}`);
}

/** Here and below, a row's values have its PDF's stamp in place of that PDF's name. */
export function hashesOf(run: Run, values: Values): RowHashes {
  const { signers, variables } = fillingOf(run, values);
  return {
    fingerprint: run.context.secrets.keyedHash('bulk row', `${run.bulk.templateId}\n${identityOf(values)}`),
    contract: contractHash(run, {
      names: signers.map(({ name }) => name),
      variables: Object.entries(variables),
      stamp: values[targetKey('file')],
    }),
  };
}

/** Only an envelope that is out or signed counts. One that came to nothing may be sent again. */
export async function alreadySent(run: Run, queries: Queries, values: Values): Promise<Repeat | null> {
  if (run.plan.sendAgain) return null;
  const earlier = await queries
    .selectFrom('bulkSends')
    .select(['id', 'plan'])
    .where((bulk) => bulk.and({ workspaceId: run.bulk.workspaceId, templateId: run.bulk.templateId }))
    .where('id', '!=', run.bulk.id)
    .where('startedAt', 'is not', null)
    .execute();
  // The row as it is, and as each earlier spreadsheet would have had it, without the columns added since.
  const keys = Object.keys(values);
  const layouts = earlier.map((send) => Object.keys(asLaidOutIn(send, values)));
  const readings = [...new Map([keys, ...layouts].map((kept) => [kept.join('\n'), kept])).values()].map((kept) => ({
    ...hashesOf(run, Object.fromEntries(Object.entries(values).filter(([key]) => kept.includes(key)))),
    isWhole: keys.every((key) => kept.includes(key) || !OF_THE_CONTRACT.test(key)),
  }));
  const sent = await sentRows(run, queries, readings, hashesOf(run, values).fingerprint);
  if (sent.length === 0) return (await wasSentWithMore(run, queries, earlier, values)) ? 'sent_alike' : null;

  const { signers, title } = fillingOf(run, values);
  const same = readings.filter(({ isWhole }) => isWhole);
  for (const row of sent) {
    if (same.some(({ fingerprint }) => fingerprint === row.fingerprint)) return 'already_sent';
    const isRetitled = row.hadTitle && title && title !== row.title;
    if (isRetitled || !same.some(({ contract }) => contract === row.contract)) continue;
    const parties = await partiesOf(run, queries, row.envelopeId);
    if (signers.every((signer) => parties.some((party) => isSameParty(signer, party)))) return 'already_sent';
  }
  return 'sent_alike';
}

function asLaidOutIn({ plan }: EarlierSend, values: Values): Values {
  const wasThere = ([key]: [string, string]): boolean => key === targetKey('file') || key in (plan?.matching ?? {});
  return Object.fromEntries(Object.entries(values).filter(wasThere));
}

async function wasSentWithMore(run: Run, queries: Queries, earlier: EarlierSend[], values: Values): Promise<boolean> {
  for (const send of earlier) {
    const completed = await withDroppedColumns(run, queries, send, asLaidOutIn(send, values));
    if (completed.some(({ contract, terms }) => contract === contractHash(run, terms))) return true;
  }
  return false;
}

/** Of this bulk send's own rows, only the very same one counts, as when two cells name copies of one PDF. */
async function sentRows({ bulk }: Run, queries: Queries, readings: RowHashes[], exact: string): Promise<SentRow[]> {
  const having = (hash: keyof RowHashes) =>
    queries
      .selectFrom('bulkRows')
      .innerJoin('envelopes', 'envelopes.id', 'bulkRows.envelopeId')
      .innerJoin('bulkSends', 'bulkSends.id', 'bulkRows.bulkSendId')
      .select(['bulkRows.fingerprint', 'bulkRows.contract', 'envelopes.id as envelopeId', 'envelopes.title', 'plan'])
      .where(
        `bulkRows.${hash}`,
        'in',
        readings.map((reading) => reading[hash]),
      )
      .where('bulkRows.envelopeId', 'is not', null)
      .where((eb) => eb('bulkRows.bulkSendId', '!=', bulk.id).or('bulkRows.fingerprint', '=', exact))
      .where('envelopes.status', 'not in', ['canceled', 'declined', 'expired'])
      .where('envelopes.deletedAt', 'is', null)
      .execute();
  const rows = [...(await having('fingerprint')), ...(await having('contract'))];
  return rows.map(({ plan, ...row }) => ({ ...row, hadTitle: targetKey('title') in (plan?.matching ?? {}) }));
}

async function partiesOf({ context }: Run, queries: Queries, envelopeId: string): Promise<Party[]> {
  const signers = await queries.selectFrom('signers').selectAll().where('envelopeId', '=', envelopeId).execute();
  return signers.map((signer) => ({
    ...signer,
    cpf: signer.encryptedCpf && context.secrets.decrypt(signer.encryptedCpf),
  }));
}
