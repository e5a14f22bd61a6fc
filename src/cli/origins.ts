import { Command } from 'commander';
import { z } from 'zod';
import { SYSTEM } from '../domain/access/caller.js';
import { Refusal } from '../domain/errors.js';
import { readShape } from '../domain/input/shape.js';
import { embedOriginsInput, listWorkspaces, replaceEmbedOrigins } from '../features/workspaces/index.js';
import { readId } from '../platform/ids.js';
import { withContext } from './with-context.js';

export function originsCommand(): Command {
  return new Command('origins')
    .description('Print or replace the origins that may embed the signing page')
    .argument('<WORKSPACE_ID>', 'as "workspace list" prints it')
    .argument('[ORIGIN...]', 'the new list, such as https://app.example.com')
    .option('--none', 'empty the list')
    .action(async (id: string, typed: string[], { none }: { none?: boolean }, command: Command) => {
      if (none && typed.length > 0) command.error('error: give origins or --none, not both');
      const { origins } = readShape(z.object({ origins: embedOriginsInput }), { origins: typed });
      const workspace = await withContext(async (context) => {
        if (none || origins.length > 0) await replaceEmbedOrigins(context, SYSTEM, { workspaceId: id, origins });
        return (await listWorkspaces(context.db.query)).find((each) => each.id === readId(id));
      });
      if (!workspace) throw new Refusal('not_found', 'There is no workspace with this id.');
      console.log(workspace.embedOrigins.join('\n') || 'No origin may embed the signing page.');
    });
}
