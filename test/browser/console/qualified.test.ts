import { describe, expect, test } from 'vitest';
import {
  documentShown,
  expectAccessible,
  expectToFitScreen,
  PHONE,
  press,
  see,
  useBrowser,
} from '../../support/browser.js';
import { openConsole } from '../../support/console.js';
import { JOAO, workspaceWithDesk } from '../../support/console-envelopes.js';
import { useSmtp } from '../../support/mail.js';
import { lacks } from '../../support/prerequisites.js';
import { CPFS, holderAt, useTrustedAuthority } from '../../support/qualified.js';
import { useServer } from '../../support/server.js';

const smtp = await useSmtp();
const server = await useServer({ settings: { SMTP_URL: smtp.url, ALLOWED_NETWORKS: '127.0.0.1/32' } });
const icp = await useTrustedAuthority(server);

describe.skipIf(lacks('chromium'))('qualified signatures in the console', () => {
  const open = useBrowser();

  test('an administrator turns them on and asks for one, and the public page names the certificate', async () => {
    const { desk } = await workspaceWithDesk(server);
    const draft = await desk.draft({ signers: [JOAO] });
    const page = await openConsole(open, desk.client, '/settings');
    await page.getByLabel('Assinatura qualificada (ICP-Brasil)').check();
    await press(page, 'Salvar alterações');
    await see(page, 'Configurações salvas');

    await page.goto(`${server.url}/envelopes/${draft.id}/edit?step=signers`);
    await page.getByLabel('Nível da assinatura').selectOption('qualified');
    await page.getByLabel('CPF', { exact: true }).fill(CPFS.ana);
    await press(page, 'Continuar');
    await documentShown(page);
    await see(page, 'só aceita campos de assinatura');
    const palette = page.getByRole('button', { name: /^Adicionar / });
    expect(await palette.allInnerTexts()).toEqual(['Assinatura']);
    await press(page, 'Continuar');
    await see(page, 'mostra o CPF completo');
    await expectAccessible(page);
    await press(page, 'Enviar envelope');

    const { link } = await smtp.waitFor(JOAO.email, /./);
    const receipt = await holderAt(link, icp.person('JOÃO CONCEIÇÃO', CPFS.ana)).signWithCertificate();
    const publicPage = await open(`${server.url}/verify/${receipt.verification_code}`, PHONE);
    for (const text of ['JOÃO CONCEIÇÃO', 'AC Emissora de Teste', 'fora da cadeia oficial'])
      await see(publicPage, text);
    expect(await publicPage.locator('main').innerText()).not.toContain(CPFS.ana);
    await expectToFitScreen(publicPage);
    await expectAccessible(publicPage);
  });

  test('gov.br is asked for under "More options", with no switch and no birth date', async () => {
    const { desk } = await workspaceWithDesk(server);
    const draft = await desk.draft({ signers: [JOAO] });
    const page = await openConsole(open, desk.client, `/envelopes/${draft.id}/edit?step=signers`);
    await page.getByLabel('Nível da assinatura').selectOption('advanced');
    await press(page, 'Mais opções');
    await page.getByLabel('Forma de assinar').selectOption('own_certificate');
    await page.getByLabel('CPF', { exact: true }).fill(CPFS.ana);
    await press(page, 'Continuar');
    await see(page, 'só aceita campos de assinatura');
    await press(page, 'Continuar');
    await press(page, 'Enviar envelope');
    await see(page, 'Assinatura avançada · com certificado próprio');
  });
});
