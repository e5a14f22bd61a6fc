import type { Page } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  DESKTOP,
  documentShown,
  download,
  type OpenPage,
  press,
  see,
  signInBrowser,
  useBrowser,
} from '../../support/browser.js';
import { administer, newInstallation } from '../../support/installation.js';
import { pageTexts } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { spawnServer } from '../../support/processes.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { lacksPostgres, startMinio } from '../../support/services.js';

async function fill(within, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) await within.getByLabel(label, { exact: true }).fill(value);
}

async function dragSignatureTo(page: Page, x: number, y: number) {
  await documentShown(page);
  await page.getByRole('button', { name: 'Adicionar Assinatura' }).hover();
  const sheet = await page.locator('[data-page="1"]').boundingBox();
  await page.mouse.down();
  await page.mouse.move(sheet.x + x * sheet.width, sheet.y + y * sheet.height, { steps: 3 });
  await page.mouse.up();
}

/** From the set-up link of a new installation to a certified PDF. */
async function sendFirstEnvelope(open: OpenPage, env: Record<string, string>) {
  const server = await spawnServer(env);
  onTestFinished(async () => void (await server.stop()));
  const page = await open(server.output.stdout.match(/\S+\/setup\/\S+/)[0], DESKTOP);
  await fill(page, {
    'Nome da empresa': 'Horizonte',
    'Seu nome completo': 'Olga Lima',
    'E-mail': 'olga@example.com',
  });
  await page.getByLabel('Crie uma senha').fill('correct horse battery');
  await press(page, 'Criar e entrar');

  await page.getByRole('link', { name: 'Novo envelope' }).click();
  await fill(page, { Título: 'Locação 302' });
  await press(page, 'Continuar');
  const pdf = async (text: string) => ({ name: `${text}.pdf`, mimeType: '', buffer: await samplePdf({ text }) });
  await page.locator('input[type=file]').setInputFiles([await pdf('Vistoria'), await pdf('Contrato')]);
  await press(page, 'Mover Contrato.pdf para cima');
  await page.locator('main li:first-child', { hasText: 'Contrato.pdf' }).waitFor();
  await press(page, 'Continuar');

  const signer = (number: number) => page.getByRole('region', { name: `Signatário ${number}` });
  await fill(signer(1), { 'Nome completo': 'João Conceição', 'E-mail': 'joao@example.com' });
  await press(page, 'Adicionar signatário');
  await fill(signer(2), { 'Nome completo': 'Maria Leão', 'E-mail': 'maria@example.com' });
  await page.getByLabel('Em sequência').check();
  await press(page, 'Continuar');

  await dragSignatureTo(page, 0.3, 0.4);
  await page.getByRole('radio', { name: /Maria/ }).check();
  await press(page, 'Vistoria.pdf');
  await dragSignatureTo(page, 0.7, 0.3);
  await press(page, 'Continuar');
  await see(page, '2 campos posicionados.');
  await press(page, 'Enviar envelope');
  await see(page, 'É a vez de João Conceição');
  const envelopeUrl = page.url();
  const { fields } = await (await page.request.get(envelopeUrl.replace('/envelopes', '/api/console/envelopes'))).json();
  expect(fields.map(({ page, x, y, width, height }) => [page, x + width / 2, y + height / 2])).toEqual([
    [1, expect.closeTo(0.3, 2), expect.closeTo(0.4, 2)],
    [2, expect.closeTo(0.7, 2), expect.closeTo(0.3, 2)],
  ]);

  await page.getByRole('link', { name: 'Caixa de saída' }).click();
  for (const name of ['João Conceição', 'Maria Leão']) {
    await see(page, `Para ${name}`);
    await signInBrowser(await open(await page.getByRole('link', { name: 'Abrir o link' }).getAttribute('href')));
  }

  await page.goto(envelopeUrl);
  const { name, bytes } = await download(page, 'Baixar PDF assinado');
  const [first, second, sheet] = await pageTexts(bytes);
  expect(name).toBe('Locação 302-assinado.pdf');
  expect(first).toMatch(/Contrato.*João Conceição/s);
  expect(second).toMatch(/Vistoria.*Maria Leão/s);
  expect(sheet).toContain('Locação 302');
  expect(bytes.includes('/ETSI.CAdES.detached')).toBe(true);
}

describe.skipIf(lacks('chromium', 'pdftotext'))('a new installation with no mail server', () => {
  const open = useBrowser();

  test('goes from its set-up link to a certified PDF without leaving the browser', async () => {
    const installation = await newInstallation();
    onTestFinished(installation.remove);
    await sendFirstEnvelope(open, installation.env);
  });

  test.skipIf(lacksPostgres() || lacks('minio'))('does so on PostgreSQL with its files in S3', async () => {
    const [installation, minio] = await Promise.all([newInstallation(process.env.TEST_DATABASE_URL), startMinio()]);
    onTestFinished(() => minio.stop().then(installation.remove));
    await sendFirstEnvelope(open, { ...installation.env, ...minio.env });
    const { rows } = await administer(installation.env.CHANCELA_DATABASE_URL, 'select title, status from envelopes');
    expect(rows).toEqual([{ title: 'Locação 302', status: 'completed' }]);
    expect(installation.storedFiles()).toEqual([]);
  });
});
