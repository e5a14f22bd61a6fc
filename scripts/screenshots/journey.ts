// What a sender and a signer do, on the Portuguese screens.
import type { Locator, Page } from 'playwright-core';
import { contract, PARTIES } from './contract.js';

const press = (page: Page, name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();
const see = (page: Page, text: string): Promise<void> => page.getByText(text).first().waitFor();
const documentShown = (page: Page): Promise<void> => page.locator('[data-page] canvas').first().waitFor();

async function fill(within: Page | Locator, values: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(values)) await within.getByLabel(label, { exact: true }).fill(value);
}

export async function picture(page: Page): Promise<Buffer> {
  await page.mouse.move(0, 0);
  await page.evaluate('document.fonts.ready');
  return page.screenshot({ animations: 'disabled' });
}

export async function setUp(page: Page): Promise<void> {
  await fill(page, {
    'Nome da empresa': 'Imobiliária Aurora',
    'Seu nome completo': 'Olga Prado',
    'E-mail': 'olga@example.com',
  });
  await page.getByLabel('Crie uma senha').fill('only for the screenshots');
  await press(page, 'Criar e entrar');
}

/** From the home page to the editor's Fields step, with a signature placed for each party. */
export async function draft(page: Page): Promise<void> {
  await page.getByRole('link', { name: 'Novo envelope' }).click();
  await fill(page, { Título: 'Contrato de locação, apto. 302' });
  await press(page, 'Continuar');
  const file = { name: 'Contrato de locação.pdf', mimeType: 'application/pdf', buffer: await contract() };
  await page.locator('input[type=file]').setInputFiles(file);
  await see(page, '1 página');
  await press(page, 'Continuar');
  for (const [index, { name, email }] of PARTIES.entries()) {
    if (index > 0) await press(page, 'Adicionar signatário');
    await fill(page.getByRole('region', { name: `Signatário ${index + 1}` }), {
      'Nome completo': name,
      'E-mail': email,
    });
  }
  await press(page, 'Continuar');
  await documentShown(page);
  for (const { name, x, y } of PARTIES) {
    await page.getByRole('radio', { name }).check();
    await page.getByRole('button', { name: 'Adicionar Assinatura' }).hover();
    const sheet = await page.locator('[data-page="1"]').boundingBox();
    if (!sheet) throw new Error('The editor shows no page.');
    await page.mouse.down();
    await page.mouse.move(sheet.x + x * sheet.width, sheet.y + (y - 0.035) * sheet.height, { steps: 3 });
    await page.mouse.up();
  }
  await see(page, 'Rascunho salvo');
}

/** Sends the draft, and gives the envelope's address. */
export async function send(page: Page): Promise<string> {
  await press(page, 'Continuar');
  await press(page, 'Enviar envelope');
  await see(page, 'Trilha de auditoria');
  return page.url();
}

export async function linkInOutbox(page: Page, name: string): Promise<string> {
  await page.getByRole('link', { name: 'Caixa de saída' }).first().click();
  await page.getByText(name).first().click();
  await see(page, `Para ${name}`);
  return String(await page.getByRole('link', { name: 'Abrir o link' }).getAttribute('href'));
}

/** Signs with a typed signature, and gives a picture of each step. */
export async function sign(page: Page): Promise<Buffer[]> {
  await documentShown(page);
  const reading = await picture(page);
  await press(page, 'Começar a assinar');
  await page.getByRole('tab', { name: 'Digitar' }).click();
  const adopting = await picture(page);
  await press(page, 'Usar esta assinatura');
  await press(page, 'Revisar e assinar');
  await page.getByRole('checkbox', { name: /^Li este documento/ }).check();
  const consenting = await picture(page);
  await press(page, 'Assinar documento');
  await see(page, 'Seu comprovante');
  return [reading, adopting, consenting, await picture(page)];
}

export async function showEnvelope(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await see(page, 'Trilha de auditoria');
  await documentShown(page);
}
