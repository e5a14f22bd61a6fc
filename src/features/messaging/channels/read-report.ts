import { Refusal } from '../../../domain/errors.js';
import { readId } from '../../../platform/ids.js';
import { equalSecrets } from '../../../platform/secrets.js';
import type { Context } from '../../context.js';
import { type Account, openAccount } from './accounts.js';
import { providerOf } from './providers/index.js';
import type { DeliveryReport } from './text.js';
import { fitToShow } from './transmit.js';

export interface Report {
  accountId: string;
  /** Called only once the account is known. */
  readBody(): Promise<Buffer>;
  header(name: string): string;
}

const notTheProvider = (): Refusal => new Refusal('permission_denied', "This is not signed with the account's secret.");

async function accountAt({ db, secrets }: Context, id: string): Promise<Account> {
  const row = await db.query.selectFrom('channelAccounts').selectAll().where('id', '=', readId(id)).executeTakeFirst();
  if (!row) throw new Refusal('not_found', 'There is no such channel.');
  return openAccount(secrets, row);
}

export async function assertVerifyToken(context: Context, accountId: string, token: string): Promise<void> {
  const account = await accountAt(context, accountId);
  const expected = providerOf(account.channel).verifyToken?.(context, account);
  if (!expected || !equalSecrets(token, expected)) throw notTheProvider();
}

/** What a provider reports, once its signature holds. */
export async function readReport(
  context: Context,
  { accountId, readBody, header }: Report,
): Promise<{ account: Account; reports: DeliveryReport[] }> {
  const account = await accountAt(context, accountId);
  const reports = providerOf(account.channel).reportsIn(context, account, { body: await readBody(), header });
  if (!reports) throw notTheProvider();
  for (const { failure } of reports) if (failure) failure.reply = fitToShow(failure.reply);
  return { account, reports };
}
