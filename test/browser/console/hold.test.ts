import { describe, expect, onTestFinished, test } from 'vitest';
import { resume } from '../../../src/features/operations/index.js';
import { expectAccessible, see, useBrowser } from '../../support/browser.js';
import { addMember, logIn, openConsole } from '../../support/console.js';
import { lacks } from '../../support/prerequisites.js';
import { plainBackup, restore, serveLike } from '../../support/restoring.js';
import { startServer } from '../../support/server.js';

describe.skipIf(lacks('chromium'))('a held installation', () => {
  const open = useBrowser();

  test('says so to the signer, the owner and other members, until it is resumed', async () => {
    const source = await startServer();
    onTestFinished(source.close);
    const workspace = await source.workspace();
    const member = await addMember(source, workspace, ['see_unit_envelopes']);
    const { signers } = await workspace.api.send();
    const target = await serveLike(source);
    await restore(target.env, await plainBackup(source));
    const server = await target.serve();
    onTestFinished(server.close);

    const signer = await open(server.here(signers[0].signing_url));
    await see(signer, 'Estamos em manutenção');
    await expectAccessible(signer);

    const owner = await openConsole(open, await logIn(server, workspace.owner));
    await see(owner, /^Em pausa: os dados foram restaurados do backup de \d/);
    const other = await openConsole(open, await logIn(server, member), '/envelopes');
    await see(other, /só o titular da empresa/);

    await resume(server.context, await server.context.hold(), { newLinks: false });
    await other.getByRole('heading', { name: 'Envelopes', level: 1 }).waitFor();
    expect(await other.getByText(/^Em pausa/).count()).toBe(0);
  });
});
