import { describe, expect, test } from 'vitest';
import { findWorkspace, replaceLogo } from '../../../src/features/workspaces/index.js';
import {
  adoptSignature,
  consentAndSign,
  DESKTOP,
  documentShown,
  expectAccessible,
  expectAccessibleToAll,
  press,
  see,
  signInBrowser,
  useBrowser,
} from '../../support/browser.js';
import { ANA, BRUNO } from '../../support/envelope-api.js';
import { lacks } from '../../support/prerequisites.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { quartersPng } from '../../support/stamping.js';
import { heading } from './scene.js';

const server = await useServer();
const { api } = await server.workspace();
const linkOf = (envelope) => envelope.signers[0].signing_url;

async function signaturesIn({ id }) {
  const { trail } = JSON.parse((await api.artifact(id, 'audit_trail')).bytes);
  return trail.filter(({ data }) => data.consent).map(({ data }) => data);
}

describe.skipIf(lacks('chromium'))('the signing page in hard conditions', () => {
  const open = useBrowser();

  test('markup and placeholders in what the sender wrote stay text, and a pale brand colour stays readable', async () => {
    const hostile = '<img src=x onerror=alert(1)> {{sender}} $t(skip) & "x"';
    const { api: theirs } = await server.workspace({ workspace: { name: hostile } });
    await server.db.updateTable('workspaces').set({ brandColor: '#ffe600' }).where('name', '=', hostile).execute();
    const envelope = await theirs.send({
      title: `${hostile}${'W'.repeat(120)}`,
      message: hostile,
      signers: [{ ...ANA, name: hostile }],
      fields: [
        { type: 'signature', label: hostile, page: 1, x: 0.1, y: 0.5, width: 0.4, height: 0.1, signer_index: 0 },
      ],
    });
    const page = await open(linkOf(envelope), DESKTOP);
    await see(page, `Olá, ${hostile}. ${hostile} pediu`);
    await documentShown(page);
    await expectAccessible(page);
    const start = page.getByRole('button', { name: 'Começar a assinar' });
    expect(await start.evaluate((button) => getComputedStyle(button).backgroundColor)).toMatch(/^rgb\(\d+, \d+, 0\)$/);
    expect(await page.locator('img').count()).toBe(0);
    await signInBrowser(page);
    expect(await page.getByRole('definition').nth(1).textContent()).toBe(hostile);
    await page.setViewportSize({ width: 360, height: 700 });
    await expectAccessible(page);
    expect(await page.locator('img').count()).toBe(0);
  });

  test("the company's logo loads, and a wide one leaves its name in view on a phone", async () => {
    const { api: theirs, owner } = await server.workspace({ workspace: { name: 'Imobiliária Horizonte Azul' } });
    const { version } = await findWorkspace(server.db, owner.workspaceId);
    await replaceLogo(server.context, owner, version, await quartersPng(900, 120));
    const page = await open(linkOf(await theirs.send()));
    await documentShown(page);
    const header = page.getByRole('banner');
    await header.locator('img').evaluate((image) => image.decode());
    expect((await header.getByText('Imobiliária').boundingBox()).width).toBeGreaterThan(60);
    await expectAccessible(page);
  });

  test('a closed tab, a lost request and a lost answer lose nothing and sign once', async () => {
    const envelope = await api.send({ signers: [ANA, BRUNO], require_cpf: true });
    const first = await open(linkOf(envelope));
    await adoptSignature(first, 'drawn');
    await see(first, 'Revisar e assinar');
    const page = await first.context().newPage();
    await first.close();

    await page.route('**/api/signing/*', (route) => route.abort(), { times: 1 });
    await page.goto(linkOf(envelope));
    await heading(page, 'Não foi possível abrir o documento');
    await expectAccessible(page);
    await press(page, 'Tentar de novo');
    await press(page, 'Revisar e assinar');
    await page.getByLabel('CPF', { exact: true }).fill('529.992.247-25');
    await consentAndSign(page);
    await see(page, 'Este CPF não é válido');
    for (const key of ['Home', ...Array(6).fill('ArrowRight'), 'Backspace', '8']) await page.keyboard.press(key);

    await page.route('**/sign', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await press(page, 'Assinar documento');
    await see(page, 'Não conseguimos conectar');
    await press(page, 'Assinar documento');
    await see(page, 'Seu comprovante');
    expect(await signaturesIn(envelope)).toMatchObject([{ document_last_four: '4725' }]);
  });

  test("the signer's language wins over the browser's, the switch over both, and the consent shown is recorded", async () => {
    await see(await open(linkOf(await api.send()), { locale: 'en-GB' }), 'Start signing');
    const envelope = await api.send({ signers: [{ ...ANA, locale: 'en' }] });
    const page = await open(linkOf(envelope));
    await see(page, 'Start signing');
    await press(page, 'Português');
    await page.reload();
    await signInBrowser(page);
    expect(await signaturesIn(envelope)).toMatchObject([{ consent: { text: expect.stringMatching(/^Li este/) } }]);
  });

  test('500 pages are drawn only as they come into view, and sharply when zoomed', async () => {
    const page = await open(linkOf(await api.send({ file: await samplePdf({ pages: 500 }) })));
    await documentShown(page);
    const last = page.locator('[data-page="500"]');
    await last.scrollIntoViewIfNeeded();
    await see(last, 'Page 500');
    expect(await page.locator('[data-page] canvas').count()).toBeLessThan(6);

    const pixelsAcross = () => last.locator('canvas').evaluate((canvas) => canvas.width);
    const fitted = await pixelsAcross();
    await press(page, 'Aumentar o zoom');
    await expect.poll(pixelsAcross).toBe(Math.round(fitted * Math.SQRT2));
    const screen = await page.context().newCDPSession(page);
    for (const [type, reach] of [
      ['touchStart', 40],
      ['touchMove', 60],
      ['touchMove', 80],
    ]) {
      const touchPoints = [-1, 1].map((side) => ({ x: 180 + side * reach, y: 250 }));
      await screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect.poll(pixelsAcross).toBe(Math.round(fitted * Math.SQRT2 * 2));
  });

  test('a browser that cannot run the PDF renderer is offered the file, and can sign', async () => {
    const link = linkOf(await api.send());
    const page = await open(`${server.url}/verify`);
    await page.route('**/renderer-*.js', (route) =>
      route.fulfill({ contentType: 'text/javascript', body: 'new syntax !' }),
    );
    await page.goto(link);
    const address = await page.getByRole('link', { name: 'Abrir o PDF' }).getAttribute('href');
    expect((await page.request.get(server.url + address)).headers()['content-disposition']).toMatch(/^inline/);
    await expectAccessibleToAll(page);
    await adoptSignature(page, 'typed');
    await press(page, 'Revisar e assinar');
    await consentAndSign(page);
    await see(page, 'Seu comprovante');
  });
});
