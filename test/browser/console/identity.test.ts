import { describe, expect, onTestFinished, test } from 'vitest';
import { newestMail } from '../../support/accounts.js';
import {
  adoptSignature,
  consentAndSign,
  documentShown,
  expectAccessible,
  PHONE,
  press,
  see,
  useBrowser,
} from '../../support/browser.js';
import { openConsole } from '../../support/console.js';
import { workspaceWithDesk } from '../../support/console-envelopes.js';
import { ANA, BRUNO, IDENTITY } from '../../support/envelope-api.js';
import { succeeded } from '../../support/http.js';
import { lacks } from '../../support/prerequisites.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { makeTemplate } from '../../support/templates.js';

const server = await useServer();
const { api, desk, owner, unit_id } = await workspaceWithDesk(server);

describe.skipIf(lacks('chromium'))('who a signer is', () => {
  const open = useBrowser();

  test("a slip in Pedro's name keeps his details, Sara gets none, and the timeline tells them apart", async () => {
    const pedro = { name: 'Pedor Alves', email: 'pedro@example.com', phone: '(11) 91234-5678', ...IDENTITY };
    const envelope = await api.send({ signers: [pedro] });
    succeeded(await signerAt(envelope.signers[0].signing_url).post('/view'));
    const page = await openConsole(open, desk.client, `/envelopes/${envelope.id}`, PHONE);
    await press(page, 'Ações para Pedor Alves');
    await page.getByRole('menuitem', { name: 'Corrigir os dados' }).click();
    const dialog = page.getByRole('dialog');
    const kept = async () => [
      await dialog.getByRole('checkbox', { name: /^É a mesma pessoa/ }).isChecked(),
      await dialog.getByLabel('Celular').inputValue(),
      await dialog.getByRole('textbox', { name: /^CPF/ }).getAttribute('placeholder'),
    ];
    await dialog.getByLabel('Nome').fill('Pedro Alves');
    expect(await kept()).toEqual([true, '(11) 91234-5678', '•••.•••.•47-25']);
    await dialog.getByLabel('Nome').fill('Sara Mota');
    await dialog.getByRole('textbox', { name: 'E-mail' }).fill('sara@example.com');
    expect(await kept()).toEqual([false, '', '000.000.000-00']);
    await expectAccessible(page);
    await press(page, 'Corrigir e reenviar');

    for (const line of ['Convite emitido para Sara Mota', 'Pedor Alves abriu o documento']) await see(page, line);
    expect((await desk.read(envelope)).signers).toMatchObject([
      { phone: null, cpfLastFour: null, hasBirthDate: false },
    ]);
  });

  test("a simple signer is told that a CPF is not the sender's, and mends it in place", async () => {
    const envelope = await api.send({ require_cpf: true, signers: [{ ...ANA, ...IDENTITY }, BRUNO] });
    const page = await open(envelope.signers[0].signing_url);
    await documentShown(page);
    await adoptSignature(page, 'typed');
    await press(page, 'Revisar e assinar');
    const cpf = page.getByRole('textbox', { name: /CPF/ });
    await cpf.fill('111.444.777-35');
    await consentAndSign(page);
    await see(page, /^O CPF não confere com o cadastro.*Restam 4 tentativas/);
    await cpf.fill(IDENTITY.document_number);
    await press(page, 'Assinar documento');
    await see(page, 'Seu comprovante');
  });

  test('with no mail server, a receipt says why it is simple, and a public server says why it does not send', async () => {
    const { signers } = await api.send({ signers: [{ ...ANA, ...IDENTITY, assurance_level: 'advanced' }, BRUNO] });
    const ana = signerAt(signers[0].signing_url);
    succeeded(await ana.post('/code'));
    succeeded(await ana.sign({ ...IDENTITY, code: (await newestMail(server, desk.client)).text.match(/^\d{6}$/m)[0] }));
    const receipt = await open(signers[0].signing_url);
    await see(receipt, 'O código não conta');

    const slots = [{ name: 'Inquilino', level: 'advanced' }];
    const template = await makeTemplate(server.context, owner, unit_id, { slots, boxes: [] });
    server.context.settings.publicUrl = 'https://assinar.example.com';
    onTestFinished(() => {
      server.context.settings.publicUrl = server.url;
    });
    const page = await openConsole(open, desk.client, `/templates/${template.id}/send`);
    const typed = {
      Nome: ANA.name,
      'E-mail': ANA.email,
      CPF: IDENTITY.document_number,
      nascimento: IDENTITY.birth_date,
    };
    for (const [name, value] of Object.entries(typed))
      await page.getByRole('region', { name: 'Inquilino' }).getByLabel(name).fill(value);
    await press(page, /^Enviar/);
    await see(page, 'A assinatura avançada pede um código por e-mail, e este servidor não envia e-mails.');
  });
});
