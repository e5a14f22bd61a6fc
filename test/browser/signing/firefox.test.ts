import type { Page } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { IDENTITY } from '../../support/envelope-api.js';
import { launchFirefox } from '../../support/firefox.js';
import { call } from '../../support/http.js';
import { pageTexts } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { someone } from '../../support/signing-cases.js';
import { useScene } from './scene.js';

const { smtp, server } = await useScene();

const IN_STEP = '//*[@role="dialog"]';
const find = (page: Page, path: string) => page.locator(`xpath/${path}`);
const see = (page: Page, text: string) => find(page, `//*[text()[contains(., "${text}")]]`).waitHandle();
const press = (page: Page, name: string) => find(page, `//button[.="${name}"]`).click();
const input = (page: Page, label: string) => find(page, `${IN_STEP}//*[@id=//label[starts-with(., "${label}")]/@for]`);

async function type(page: Page, label: string, text: string) {
  await (await input(page, label).waitHandle()).focus();
  await page.keyboard.press('End');
  await page.keyboard.type(text);
}

async function drawZigzag(page: Page) {
  const pad = find(page, `${IN_STEP}//canvas`);
  await pad.hover();
  const { x, y, width, height } = await (await pad.waitHandle()).boundingBox();
  await page.mouse.down();
  for (const step of [1, 2, 3, 4, 5, 6])
    await page.mouse.move(x + (width * step) / 7, y + height * (step % 2 ? 0.2 : 0.8));
  await page.mouse.up();
}

test.skipIf(lacks('firefox-esr', 'pdftotext'))(
  'in Firefox, a signer reads, draws, answers, goes back, proves who they are and gets the certified file',
  async () => {
    const [browser, { api }] = await Promise.all([launchFirefox(), server.workspace()]);
    onTestFinished(() => browser.close());
    const ana = someone('Ana Souza', { ...IDENTITY, assurance_level: 'advanced' });
    const place = { page: 1, x: 0.1, width: 0.4, height: 0.08, signer_index: 0 };
    const fields = [
      { ...place, type: 'signature', y: 0.2 },
      { ...place, type: 'text', y: 0.4, label: 'Profissão' },
    ];
    const envelope = await api.send({ signers: [ana], fields });
    const [page] = await browser.pages();
    const faults: unknown[] = [];
    page.on('pageerror', (fault) => faults.push(fault));
    await page.goto(envelope.signers[0].signing_url);
    await page.waitForSelector('[data-page="1"] canvas');
    await see(page, 'Page 1');

    await press(page, 'Começar a assinar');
    await drawZigzag(page);
    await press(page, 'Usar esta assinatura');
    await press(page, 'Continuar');
    await type(page, 'Profissão', 'Médica\n');
    await see(page, 'Confirme que é você');
    await page.evaluate(() => history.back());
    await type(page, 'Profissão', ' legista\n');

    await press(page, 'Enviar código');
    await type(page, 'Código', (await smtp.waitFor(ana.email, /Seu código/)).code);
    await type(page, 'CPF', '52998224725');
    await type(page, 'Data de nascimento', '23041985\n');
    await find(page, `${IN_STEP}//input[@type="checkbox"]`).click();
    await press(page, 'Assinar documento');

    const link = await find(page, '//a[.="Baixar documento assinado"]').waitHandle();
    const [first, sheet] = await pageTexts((await call('GET', await link.evaluate(({ href }) => href))).bytes);
    expect(first).toContain('Médica legista');
    expect(sheet).toContain('Firefox');
    expect((await api.read(envelope.id)).signers).toMatchObject([{ achieved_assurance_level: 'advanced' }]);
    expect(faults).toEqual([]);
  },
);
