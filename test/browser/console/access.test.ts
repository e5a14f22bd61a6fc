import jsQR from 'jsqr';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { setupLink } from '../../../src/features/accounts/index.js';
import { nextTotpCode, profilesOf } from '../../support/accounts.js';
import {
  DESKTOP,
  drawSignature,
  expectAccessible,
  expectToFitScreen,
  PHONE,
  press,
  see,
  useBrowser,
} from '../../support/browser.js';
import { addMember, ifMatch, logIn, openConsole } from '../../support/console.js';
import { workspaceWithDesk } from '../../support/console-envelopes.js';
import { succeeded } from '../../support/http.js';
import { useSmtp } from '../../support/mail.js';
import { lacks } from '../../support/prerequisites.js';
import { OWNER_PASSWORD, startServer, useServer } from '../../support/server.js';

const server = await useServer();
const smtp = await useSmtp();
const PASSWORD = 'uma frase comprida';

const fill = (page: Page, label: string, text: string) => page.getByLabel(label, { exact: true }).fill(text);
const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true }).waitFor();

/** On a laptop, and then still within a phone's width. */
async function expectSound(page: Page) {
  await expectAccessible(page);
  await page.setViewportSize(PHONE.viewport);
  await expectToFitScreen(page);
  await page.setViewportSize(DESKTOP.viewport);
}

async function choose(page: Page, menu: string | RegExp, item: string) {
  await press(page, menu);
  await page.getByRole('menuitem', { name: item }).click();
}

async function enterCredentials(page: Page, email: string, password: string) {
  await fill(page, 'E-mail', email);
  await fill(page, 'Senha', password);
  await press(page, 'Entrar');
}

async function secretInQrCode(page: Page) {
  const picture = sharp(await page.getByRole('img', { name: /QR code/ }).screenshot());
  const { data, info } = await picture.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return new URL(jsQR(new Uint8ClampedArray(data), info.width, info.height).data).searchParams.get('secret');
}

async function company() {
  const workspace = await workspaceWithDesk(server, { workspace: { name: 'Imobiliária Horizonte' } });
  const branch = await workspace.addUnit('Filial Campinas');
  return { workspace, branch, owner: workspace.desk.client };
}

describe.skipIf(lacks('chromium'))('access to the console', () => {
  const open = useBrowser();

  test('the setup link makes the owner, who then resets a forgotten password by mail', async () => {
    const empty = await startServer({ settings: { SMTP_URL: smtp.url } });
    onTestFinished(empty.close);
    const link = await setupLink(empty.context);
    const page = await open(link, DESKTOP);
    await fill(page, 'Nome da empresa', 'Imobiliária Horizonte');
    await fill(page, 'Seu nome completo', 'Olga Lima');
    await fill(page, 'E-mail', 'olga@example.com');
    await fill(page, 'Crie uma senha', 'curta');
    await press(page, 'Criar e entrar');
    await see(page, 'Use pelo menos 8 caracteres.');
    await page.locator('[name=password]:focus').waitFor();
    await expectSound(page);
    await fill(page, 'Crie uma senha', 'logo esquecida');
    await press(page, 'Criar e entrar');
    await see(page, 'Os links enviados por e-mail só abrem neste computador');
    await expectSound(page);
    await choose(page, /Olga Lima/, 'Sair');

    await page.getByRole('link', { name: 'Esqueci minha senha' }).click();
    await heading(page, 'Esqueceu a senha?');
    await fill(page, 'E-mail', 'olga@example.com');
    await expectSound(page);
    await press(page, 'Enviar o link');
    await see(page, 'Confira seu e-mail');
    await page.goto((await smtp.waitFor('olga@example.com')).link);
    await fill(page, 'Nova senha', PASSWORD);
    await expectSound(page);
    await press(page, 'Salvar a nova senha');
    await heading(page, 'Entrar');
    await page.goto(link);
    await heading(page, 'Este link não vale mais');
    await expectSound(page);

    await page.goto(`${empty.url}/members?search=olga`);
    await enterCredentials(page, 'olga@example.com', 'logo esquecida');
    await see(page, 'E-mail ou senha incorretos');
    await expectSound(page);
    await enterCredentials(page, 'olga@example.com', PASSWORD);
    await page.waitForURL('**/members?search=olga');
  });

  test('an invited member enrols TOTP and logs in with it, and removing them ends their session', async () => {
    const { workspace, owner } = await company();
    await workspace.desk.sent({ title: 'Contrato de locação – Rua das Acácias, 120' });
    const page = await openConsole(open, owner, '/members');
    await press(page, 'Convidar usuário');
    await fill(page, 'Nome', 'Beatriz Nunes');
    await fill(page, 'E-mail', 'beatriz@example.com');
    await page.getByLabel('Perfil de acesso').selectOption({ label: 'Gestor' });
    await page.getByLabel('Só algumas').check();
    await press(page, 'Enviar convite');
    await see(page, 'Marque pelo menos uma unidade.');
    await expectSound(page);
    await page.getByLabel('Filial Campinas').check();
    await press(page, 'Enviar convite');
    await see(page, 'O convite está na caixa de saída.');
    await server.settle();
    await page.getByRole('link', { name: 'Caixa de saída' }).click();
    const button = page.frameLocator('iframe').getByRole('link', { name: 'Aceitar o convite' });
    await page.getByRole('link', { name: /^Beatriz Nunes/ }).click();
    await button.waitFor();
    await expectSound(page);
    const [tab] = await Promise.all([page.context().waitForEvent('page'), button.click()]);
    await heading(tab, 'Convite de Imobiliária Horizonte');

    const hers = await open(tab.url(), DESKTOP);
    await tab.close();
    await fill(hers, 'Crie uma senha', PASSWORD);
    await expectSound(hers);
    await press(hers, 'Aceitar o convite');
    await choose(hers, /Beatriz Nunes/, 'Meu perfil');
    await press(hers, 'Ativar');
    await fill(hers, 'Sua senha', PASSWORD);
    await press(hers, 'Continuar');
    const secret = await secretInQrCode(hers);
    await hers.getByLabel('Código de 6 dígitos').fill(nextTotpCode(server, secret));
    await expectSound(hers);
    await press(hers.getByRole('dialog'), 'Ativar');
    await heading(hers, 'Seus códigos de recuperação');
    await expectSound(hers);
    await hers.keyboard.press('Escape');
    await press(hers, 'Já guardei');
    await choose(hers, /Beatriz Nunes/, 'Sair');
    await enterCredentials(hers, 'beatriz@example.com', PASSWORD);
    await fill(hers, 'Código de verificação', nextTotpCode(server, secret));
    await expectSound(hers);
    await press(hers, 'Confirmar');
    await hers.waitForURL(`${server.url}/`);
    await hers.goto(`${server.url}/members`);
    await see(hers, 'Você não tem acesso a esta página');
    await expectSound(hers);

    await page.getByRole('link', { name: 'Usuários' }).click();
    await page.getByRole('img', { name: 'Usa verificação em duas etapas' }).waitFor();
    await expectSound(page);
    await choose(page, 'Ações para Beatriz Nunes', 'Remover usuário');
    await press(page, 'Remover usuário');
    await see(page, 'Usuário removido.');
    await choose(hers, /Beatriz Nunes/, 'Meu perfil');
    await heading(hers, 'Entrar');
  });

  test("an edit that lost to someone else's is told so, keeps what was typed and can be repeated", async () => {
    const { owner } = await company();
    const page = await openConsole(open, owner, '/access-profiles');
    await see(page, 'Todas as permissões');
    await expectSound(page);
    await choose(page, 'Ações para Gestor', 'Editar perfil');
    await fill(page, 'Nome', 'Jurídico');
    const { id } = (await profilesOf(owner)).Gestor;
    const json = { name: 'Gestor', permissions: ['see_full_cpf'] };
    succeeded(await owner.put(`/access-profiles/${id}`, { json, ...ifMatch(1) }));
    await press(page, 'Salvar');
    await see(page, 'Alguém alterou este registro');
    expect(await page.getByLabel('Ver CPFs completos').isChecked()).toBe(true);
    await expectSound(page);
    await press(page, 'Salvar');
    await see(page, 'Perfil salvo.');
    expect((await profilesOf(owner)).Jurídico).toMatchObject({ permissions: ['see_full_cpf'], version: 3 });
  });

  test('the owner saves a signature, changes language, hands over, and moves to another workspace on a phone', async () => {
    const { workspace, owner } = await company();
    const heir = await addMember(server, workspace, []);
    await server.workspace({ workspace: { name: 'Construtora Sul' }, owner: { email: workspace.ownerEmail } });
    const page = await openConsole(open, await logIn(server, workspace.owner), '/profile');
    await press(page, 'Criar assinatura');
    await drawSignature(page);
    await expectSound(page);
    await press(page.getByRole('dialog'), 'Salvar');
    await see(page, 'Assinatura salva.');
    await expectSound(page);
    await page.getByLabel('Idioma').selectOption('en');
    await press(page, 'Salvar');
    await heading(page, 'My profile');
    expect(succeeded(await owner.get('/profile'))).toMatchObject({ locale: 'en', signature: { kind: 'drawn' } });

    await page.getByRole('link', { name: 'Members' }).click();
    await choose(page, `Actions for ${heir.name}`, 'Hand over ownership');
    await page.getByLabel('Your access profile from now on').selectOption({ label: 'Remetente' });
    await fill(page, 'Your password', OWNER_PASSWORD);
    await expectSound(page);
    await press(page, 'Hand over');
    await see(page, 'Ownership handed over.');
    await page.waitForURL(`${server.url}/`);
    expect(succeeded(await heir.get('/session')).isOwner).toBe(true);

    await page.setViewportSize(PHONE.viewport);
    await press(page, 'Menu');
    await expectAccessible(page);
    await choose(page, 'Imobiliária Horizonte', 'Construtora Sul');
    await see(page.getByRole('banner'), 'Construtora Sul');
    await page.goto(`${server.url}/nowhere`);
    await see(page, 'Page not found');
    await expectAccessible(page);
  });
});
