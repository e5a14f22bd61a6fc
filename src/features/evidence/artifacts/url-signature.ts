import type { Queries } from '../../../platform/database/index.js';
import { randomToken, type Secrets } from '../../../platform/secrets.js';

const GENERATION = 'signed_url_generation';

/** For the URLs that no row records. */
export async function signUrl(
  queries: Queries,
  secrets: Secrets,
  purpose: 'artifact url' | 'observer link',
  grant: string,
): Promise<string> {
  const row = await queries
    .selectFrom('installation')
    .select('value')
    .where('name', '=', GENERATION)
    .executeTakeFirst();
  return secrets.keyedHash(purpose + (row?.value ?? ''), grant);
}

/** Ends every URL that was signed so far. */
export async function endSignedUrls(queries: Queries): Promise<void> {
  const value = randomToken();
  await queries
    .insertInto('installation')
    .values({ name: GENERATION, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}
