import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  consentAndSign,
  documentShown,
  drawSignature,
  expectAccessible,
  PHONE,
  press,
  see,
  useBrowser,
} from '../../support/browser.js';
import { openConsole } from '../../support/console.js';
import { JOAO, MARIA, workspaceWithDesk } from '../../support/console-envelopes.js';
import { inkBox, pageTexts, renderPages } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { handmadePdf, samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';

const server = await useServer();

describe.skipIf(lacks('chromium', 'pdftotext', 'pdftoppm'))('placing many fields at once', () => {
  const open = useBrowser();

  test('the editor shows the default places that are clear of the page, and can adopt them', async () => {
    const { desk } = await workspaceWithDesk(server);
    const file = handmadePdf({
      content: 'BT /F1 9 Tf 30 20 Td (Testemunhas) Tj 150 -12 Td (Via do cliente, folha 1) Tj ET',
    });
    const draft = await desk.draft({ files: [file], signers: [JOAO] });
    const page = await openConsole(open, desk.client, `/envelopes/${draft.id}/edit?step=fields`);
    await documentShown(page);
    await page.getByLabel('Rubricar todas as páginas').check();
    const sheet = page.locator('[data-page="1"]');
    const outlines = sheet.locator('.border-dashed');
    await outlines.nth(1).waitFor();
    const lefts = await outlines.evaluateAll((all) => all.map((one) => Number.parseFloat(one.style.left)));
    expect(lefts).toEqual([expect.closeTo(92.8), expect.closeTo(54)]);
    await press(page, 'Ajustar essas posições');
    await press(page, 'Continuar');
    await see(page, 'Rubrica de cada pessoa na margem de todas as páginas.');
    expect((await desk.read(draft)).fields).toMatchObject([{ type: 'signature', x: 0.54, y: 0.87 }]);
  });

  test('forty pages get initials from one option and one gesture, and signatures from tags', async () => {
    const { desk } = await workspaceWithDesk(server);
    const files = [readFileSync('test/fixtures/placement/chromium.pdf'), await samplePdf({ pages: 38 })];
    const draft = await desk.draft({ files, signers: [JOAO, MARIA] });
    const page = await openConsole(open, desk.client, `/envelopes/${draft.id}/edit?step=fields`);
    await documentShown(page);
    await page.getByLabel('Rubricar todas as páginas').check();
    await press(page, 'Ler marcadores');
    await expectAccessible(page);
    await press(page.getByRole('dialog'), 'Ler marcadores');
    await see(page, '4 campos adicionados.');

    await page.setViewportSize(PHONE.viewport);
    await press(page, 'Junto a um texto');
    await page.getByLabel('Texto do documento').fill('Assinatura do fiador');
    await page.getByRole('dialog').getByLabel('Campo', { exact: true }).selectOption('date');
    await page.getByLabel('Onde', { exact: true }).selectOption('below');
    await page.getByLabel('Quem preenche').selectOption({ label: MARIA.name });
    await press(page, 'Colocar campos');
    await see(page, 'O texto “Assinatura do fiador” não aparece no documento.');
    await expectAccessible(page);
    await page.getByLabel('Texto do documento').fill('Assinatura do Fiador');
    await press(page, 'Colocar campos');
    await see(page, '1 campo adicionado.');
    await expectAccessible(page);
    await press(page, 'Continuar');
    await see(page, 'Rubrica de cada pessoa na margem de todas as páginas.');
    await press(page, 'Enviar envelope');
    await see(page, 'Envelope enviado.');

    const phone = await open(await desk.linkOf(draft, 1));
    await documentShown(phone);
    await press(phone, 'Começar a assinar');
    await see(phone, 'Faça uma vez só: ela vai para os 40 lugares marcados.');
    await drawSignature(phone);
    await press(phone, 'Usar esta rubrica');
    await press(phone, 'Continuar');
    await phone.getByRole('tab', { name: 'Digitar' }).click();
    await press(phone, 'Usar esta assinatura');
    await press(phone, 'Revisar e assinar');
    await consentAndSign(phone);
    await see(phone, 'Seu comprovante');
    await (await desk.asSigner(draft, 0)).sign();
    await server.settle();

    const { bytes } = await desk.client.get(`/envelopes/${draft.id}/artifacts/signed`);
    const texts = (await pageTexts(bytes)).slice(0, 40);
    expect(texts.join()).not.toContain('{');
    expect(texts[1]).toMatch(/João Conceição.*Maria Antônia Leão.*\d\d\/\d\d\/\d{4}/);
    expect(texts.filter((text) => text.includes('JC'))).toHaveLength(40);
    // Maria's are drawn, and the last in the row.
    const corners = (await renderPages(bytes, { dpi: 40, last: 40 })).map((picture) => {
      const foot = Math.floor(0.95 * picture.height);
      const margin = { ...picture, height: picture.height - foot, rgb: picture.rgb.subarray(3 * foot * picture.width) };
      return inkBox(margin, (red) => red < 235).right / picture.width;
    });
    expect(corners.filter((right) => right > 0.86)).toHaveLength(40);
  });
});
