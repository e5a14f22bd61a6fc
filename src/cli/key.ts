import { Command } from 'commander';
import { z } from 'zod';
import { personName } from '../domain/input/input.js';
import { readShape } from '../domain/input/shape.js';
import { changeKeyLimit, issueTestKey, listActiveKeys } from '../features/partners/index.js';
import type { ApiKey } from '../platform/database/index.js';
import { wholeNumber } from './whole-number.js';
import { withContext } from './with-context.js';

const lineOf = ({ id, name, tokenEnds, workspaceId, rateLimitPerSecond }: ApiKey): string =>
  `${id}  ${name} (${tokenEnds}) of workspace ${workspaceId}: ${rateLimitPerSecond} requests a second`;

export function keyCommand(): Command {
  const key = new Command('key').description('List API keys, change their rate limits and make test keys');
  key
    .command('list')
    .description('Print every active API key with its id and limit')
    .action(async () => {
      for (const found of await withContext(({ db }) => listActiveKeys(db.query))) console.log(lineOf(found));
    });
  key
    .command('limit')
    .description("Change an API key's rate limit, at once and on every replica")
    .argument('<KEY_ID>', 'as "key list" prints it')
    .argument('<PER_SECOND>', 'requests a second', (text) => wholeNumber(text, 1, 1_000_000))
    .action(async (id: string, perSecond: number) => {
      console.log(lineOf(await withContext((context) => changeKeyLimit(context, id, perSecond))));
    });
  key
    .command('test')
    .description('Make a test key with every scope, and print its token')
    .argument('<WORKSPACE_ID>', 'as "workspace list" prints it')
    .option('--name <NAME>', 'what the console calls it', 'Test')
    .action(async (id: string, options: object) => {
      const { name } = readShape(z.object({ name: personName }), options);
      console.log((await withContext((context) => issueTestKey(context, id, name))).token);
    });
  return key;
}
