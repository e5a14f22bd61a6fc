import { readFile } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import { DESKTOP, documentShown, expectAccessible, PHONE, press, see, useBrowser } from '../../support/browser.js';
import { addMember, openConsole } from '../../support/console.js';
import { workspaceWithDesk } from '../../support/console-envelopes.js';
import { ANA, IDENTITY } from '../../support/envelope-api.js';
import { succeeded } from '../../support/http.js';
import { useSmtp } from '../../support/mail.js';
import { lacks } from '../../support/prerequisites.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { unzip } from '../../support/unzip.js';

const smtp = await useSmtp();
const server = await useServer({ settings: { SMTP_URL: smtp.url } });

describe.skipIf(lacks('chromium'))('a member', () => {
  const open = useBrowser();

  test('verifies their address, signs 30 envelopes at once, and exports the dossier of one', async () => {
    const workspace = await workspaceWithDesk(server);
    const { api } = workspace;
    const member = await addMember(server, workspace, ['see_unit_envelopes', 'see_full_cpf']);
    const me = { name: member.name, email: member.email };
    const leases = [];
    for (let number = 1; number <= 31; number++) {
      leases.push(await api.send({ title: `Locação ${number}`, signers: [ANA, me], require_cpf: number === 1 }));
    }
    succeeded(await signerAt(leases[0].signers[0].signing_url).sign(IDENTITY));
    await api.send({ title: 'Fiança', signers: [{ ...me, ...IDENTITY, assurance_level: 'advanced' }] });

    await server.settle();
    const page = await openConsole(open, member);
    await page.getByRole('link', { name: 'Falta a sua assinatura' }).click();
    smtp.rules.unknownAddresses.add(me.email);
    await press(page, 'Enviar código');
    await see(page, 'O código não foi entregue');
    smtp.rules.unknownAddresses.delete(me.email);
    await press(page, 'Enviar outro código');
    await page.getByLabel('Código de 6 dígitos').fill('1');
    await press(page, 'Confirmar');
    await see(page, 'O código está errado');
    await expectAccessible(page);
    await page.getByLabel('Código de 6 dígitos').fill((await smtp.waitFor(me.email, /confirmar/)).code);
    await press(page, 'Confirmar');

    await press(page, 'Ler Locação 1');
    await documentShown(page);
    await press(page, 'Próximo');
    await see(page, 'Documento 2 de 32');
    await documentShown(page);
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await page.getByLabel('Selecionar os 31 envelopes').check();
    await page.setViewportSize(PHONE.viewport);
    await expectAccessible(page);
    await press(page, 'Assinar 31 envelopes');
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('tab', { name: 'Digitar' }).click();
    await dialog.getByLabel('Seu CPF').fill('11144477736');
    await dialog.getByRole('checkbox', { name: /^Tive acesso/ }).check();
    await press(dialog, 'Assinar 31 envelopes');
    await see(dialog, 'Este CPF não é válido');
    await expectAccessible(page);
    await dialog.getByLabel('Seu CPF').fill('11144477735');
    succeeded(await api.post(`/envelopes/${leases[30].id}/cancel`));
    await press(dialog, 'Assinar 31 envelopes');
    const outcome = page.getByRole('alert').filter({ hasText: 'Locação 31: O envelope foi cancelado' });
    await see(outcome, '30 envelopes assinados');
    expect(await page.getByText('30 envelopes assinados').count()).toBe(1);
    const { y, height } = await outcome.boundingBox();
    expect([y >= 0, y + height <= PHONE.viewport.height]).toEqual([true, true]);
    const { data } = succeeded(await api.get('/envelopes?limit=100'));
    expect(data.filter(({ signers }) => signers[1]?.status === 'signed')).toHaveLength(30);
    const audit = succeeded(await workspace.desk.client.get('/audit?area=envelopes'));
    expect(audit.items[0].note).toBe('Envelopes escolhidos: 31');
    await press(page, 'Abrir a página de assinatura de Fiança');
    await page.waitForURL(/\/s\//);

    await page.setViewportSize(DESKTOP.viewport);
    await page.goto(`${server.url}/envelopes/${leases[0].id}`);
    await press(page, 'Dossiê judicial ZIP');
    await expectAccessible(page);
    const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Exportar dossiê')]);
    expect(file.suggestedFilename()).toBe('Locação 1-dossie.zip');
    expect(await unzip(await readFile(await file.path()))).toHaveProperty(['statement.pdf']);
    await see(page, 'Dossiê judicial exportado');
    await see(page, 'em um lote de 31 envelopes');
  });

  test('turns reminders on, names an observer in a draft, and changes both once it is sent', async () => {
    const { desk } = await workspaceWithDesk(server);
    const page = await openConsole(open, desk.client, '/settings');
    await page.getByLabel('Lembretes automáticos').selectOption('A cada 3 dias');
    await page.getByRole('button', { name: /^Salvar/ }).click();
    await expect.poll(async () => (await desk.client.get('/workspace')).body.reminderDays).toBe(3);

    const draft = await desk.draft();
    await page.goto(`${server.url}/envelopes/${draft.id}/edit?step=details`);
    await page.getByRole('option', { name: 'Padrão da conta (a cada 3 dias)' }).waitFor({ state: 'attached' });
    await press(page, 'Adicionar observador');
    await press(page, 'Adicionar observador');
    await page.getByLabel('Nome do observador 2').fill('Dra. Lúcia Prado');
    await page.getByLabel('E-mail do observador 2').fill('lucia@');
    await page.keyboard.press('Enter');
    await see(page, 'Digite um e-mail como');
    await expectAccessible(page);
    await page.getByLabel('E-mail do observador 2').fill('lucia@example.com');
    await page.keyboard.press('Enter');
    await page.waitForURL(/step=files/);
    await page.goto(`${server.url}/envelopes/${draft.id}/edit?step=review`);
    await see(page, 'lucia@example.com');
    succeeded(await desk.send(await desk.read(draft)));

    await page.goto(`${server.url}/envelopes/${draft.id}`);
    await see(page, /Próximo: .* 09:00/);
    await press(page, 'Alterar');
    await page.getByLabel('Lembretes automáticos').selectOption('Desligados');
    await press(page, 'Remover o observador 1');
    await press(page, 'Salvar');
    await see(page, 'Lembretes e observadores salvos');
    expect(await desk.read(draft)).toMatchObject({ reminderDays: 0, observers: [] });
  });
});
