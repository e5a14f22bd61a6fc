import { vi } from 'vitest';
import type { Context } from '../../src/features/context.js';
import { envelopeApi } from '../support/envelope-api.js';
import { outcome } from '../support/http.js';
import { signerAt } from '../support/signer.js';
import { DAMAGES, storeOf } from '../support/stores.js';
import type { Cluster } from './cluster.js';

const PATIENTLY = { timeout: 180_000, interval: 500 };

/**
 * Zeroes, halves and removes certified files, asks every replica for each, and puts them back.
 * Resolves to every way in which the servers did other than withhold them, tell of them and recover.
 */
export async function damageFiles(context: Context, { env, replicas }: Cluster, token: string, envelopes) {
  const { query } = context.db;
  const store = await storeOf(env);
  const broken: string[] = [];
  const noticed = async () =>
    (await query.selectFrom('notices').select('id').where('kind', '=', 'file_damaged').execute()).length;

  for (const [index, { id, title, signers }] of envelopes.entries()) {
    const how = Object.keys(DAMAGES)[index % 3];
    const certified = (row) => row.and({ envelopeId: id, kind: 'certified' });
    const { storageKey } = await query
      .selectFrom('artifacts')
      .select('storageKey')
      .where(certified)
      .executeTakeFirstOrThrow();
    const demand = async (owed: string) => {
      for (const { url } of replicas) {
        const link = signers[0].signing_url;
        const answers = [
          ...['signed', 'package'].map((kind) => envelopeApi(url, token).artifact(id, kind)),
          ...(link ? [signerAt(url + new URL(link).pathname).get('/certified')] : []),
        ];
        for (const found of (await Promise.all(answers)).map(outcome))
          if (found !== owed) broken.push(`${title}, ${how}: ${found}, not ${owed}`);
      }
    };
    const putBack = await store.damage(storageKey, how);
    await demand('500 internal_error');
    const notice = await query
      .selectFrom('notices')
      .select('id')
      .where('subjectId', '=', storageKey)
      .executeTakeFirst();
    if (!notice) broken.push(`${title}, ${how}: no notice`);
    await putBack();
    await demand('200');
  }
  // The servers run on the real clock, and would look again only in a minute.
  const isOver = async () => {
    await query.updateTable('jobs').set({ runAt: new Date() }).where('kind', '=', 'recheck_files').execute();
    return (await noticed()) === 0;
  };
  await vi.waitUntil(isOver, PATIENTLY);
  return broken;
}
