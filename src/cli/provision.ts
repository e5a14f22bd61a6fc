import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import { provision } from '../features/operations/index.js';
import { parseJson, utf8Text } from '../http/bodies.js';
import { withContext } from './with-context.js';

export function provisionCommand(): Command {
  return new Command('provision')
    .description('Create a workspace with its owner and credentials, and print the credentials once')
    .argument('<FILE.json>', 'what to create')
    .action(async (path: string) => {
      const plan = parseJson(utf8Text(await readFile(path), path), path);
      console.log(JSON.stringify(await withContext((context) => provision(context, plan)), null, 2));
    });
}
