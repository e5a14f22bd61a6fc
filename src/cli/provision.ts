import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import { provision } from '../features/operations/index.js';
import { parseJson } from '../http/bodies.js';
import { decodeText } from '../http/decode-text.js';
import { withContext } from './with-context.js';

export function provisionCommand(): Command {
  return new Command('provision')
    .description('Create a workspace with its owner and credentials, and print the credentials once')
    .argument('<FILE.json>', 'what to create')
    .action(async (path: string) => {
      const plan = parseJson(decodeText(await readFile(path), 'UTF-8', { param: path }), path);
      console.log(JSON.stringify(await withContext((context) => provision(context, plan)), null, 2));
    });
}
