import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { formFields, seenIn, signAnswering } from '../../support/answered-form.js';
import {
  consentAndSign,
  documentShown,
  expectAccessible,
  expectAccessibleToAll,
  PHONE,
  pickFile,
  press,
  see,
  useBrowser,
} from '../../support/browser.js';
import { addMember, openConsole } from '../../support/console.js';
import { succeeded } from '../../support/http.js';
import { lacks } from '../../support/prerequisites.js';
import { useServer } from '../../support/server.js';
import { inkIn, photoOfSignature } from '../../support/signature-pictures.js';
import { signerAt } from '../../support/signer.js';
import { someone } from '../../support/signing-cases.js';
import { verifyAddress } from '../../support/verified-address.js';

const server = await useServer();
const workspace = await server.workspace();
const { api } = workspace;

const imageOn = (page, name) => page.locator('[data-page="1"]').getByRole('img', { name });
const opacityOf = (png) => sharp(png).extractChannel('alpha').raw().toBuffer();

/** Picks a photo, and gives the PNG that the preview shows. */
async function preview(page) {
  await page.getByRole('tab', { name: 'Imagem' }).click();
  await pickFile(page, 'Escolher imagem', 'mesa.jpg', await photoOfSignature({ pen: null }));
  await see(page, 'Não encontramos uma assinatura');
  await pickFile(page, 'Escolher imagem', 'assinatura.jpg', await photoOfSignature());
  const source = await page.getByRole('img', { name: 'Prévia da assinatura' }).locator('img').getAttribute('src');
  const png = Buffer.from(source.split(',')[1], 'base64');
  expect((await inkIn(png)).cover).toBeLessThan(0.1);
  return png;
}

describe.skipIf(lacks('chromium'))('a later signer', () => {
  const open = useBrowser();

  test('sees earlier answers in place, and is stopped by new ones before signing', async () => {
    const names = ['Ana Souza', 'Bruno Lima', 'Carla Dias', 'Davi Melo', 'Eva Reis'];
    const fields = formFields(['Aluguel', 'Vaga', 'Prazo', 'Obs', 'Obs']).filter((_, index) => index !== 2);
    const { id, signers } = await api.send({ signers: names.map((name) => someone(name)), fields });
    const [ana, bruno, carla, davi, eva] = signers.map(({ signing_url }) => signing_url);
    await signAnswering(ana, 'R$ 2.500');

    const page = await open(bruno);
    await documentShown(page);
    const sheet = await page.locator('[data-page="1"]').boundingBox();
    for (const [name, place] of [
      ['Aluguel: R$ 2.500. Preenchido por Ana Souza', fields[0]],
      ['Assinatura de Ana Souza', fields[1]],
    ]) {
      const { x, y, width } = await imageOn(page, name).boundingBox();
      expect((x - sheet.x) / sheet.width).toBeCloseTo(place.x, 2);
      expect((y - sheet.y) / sheet.height).toBeCloseTo(place.y, 2);
      expect(width / sheet.width).toBeCloseTo(place.width, 2);
    }
    await see(page, 'Aluguel (página 1): R$ 2.500');
    await press(page, 'Começar a assinar');
    const shown = await preview(page);
    await press(page, 'Usar esta assinatura');
    await expectAccessible(page);
    const captions = page.locator('[data-page="1"] svg', { hasText: 'UTC-03:00' });
    expect(await captions.allTextContents()).toEqual([
      expect.stringMatching(/^Ana Souza/),
      expect.stringMatching(/^Bruno Lima/),
    ]);
    await press(page, 'Revisar e assinar');

    await signAnswering(carla, '30 meses');
    await consentAndSign(page);
    const dialog = page.getByRole('dialog');
    await see(dialog, 'Prazo (página 1): 30 meses');
    expect(await dialog.getByRole('checkbox').isChecked()).toBe(false);
    expect((await seenIn(api, id))['Bruno Lima']).toBeUndefined();
    await page.reload();
    await see(dialog, 'Alguém assinou enquanto você lia');
    await expectAccessibleToAll(page);

    // A signature with no answers stops nobody, and is not recorded as seen.
    succeeded(await signerAt(davi).sign());
    await consentAndSign(page);
    await see(page, 'Seu comprovante');
    expect((await seenIn(api, id))['Bruno Lima']).toEqual(['Ana Souza', 'Carla Dias']);
    const { signature } = succeeded(await signerAt(eva).get('/marks')).signers[1];
    const kept = Buffer.from(signature.image_base64, 'base64');
    expect((await opacityOf(kept)).equals(await opacityOf(shown))).toBe(true);
  });

  test('who is a member sees them in the reader, and only an opened document counts as seen', async () => {
    const member = await addMember(server, workspace, []);
    await verifyAddress(server, member);
    const parts = {
      signers: [someone(), { name: member.name, email: member.email }],
      fields: formFields(['Aluguel', 'Obs']),
    };
    const envelopes = [await api.send({ ...parts, title: 'Lida' }), await api.send({ ...parts, title: 'Fechada' })];
    for (const { signers } of envelopes) await signAnswering(signers[0].signing_url, 'R$ 2.500');

    const page = await openConsole(open, member);
    await page.getByRole('link', { name: 'Falta a sua assinatura' }).click();
    await page.setViewportSize(PHONE.viewport);
    await press(page, 'Ler Lida');
    await documentShown(page);
    await imageOn(page, 'Aluguel: R$ 2.500. Preenchido por Ana Souza').waitFor();
    await page.keyboard.press('Escape');
    await page.getByLabel('Selecionar os 2 envelopes').check();
    await press(page, 'Assinar 2 envelopes');
    const shown = await preview(page);
    await page.getByRole('checkbox', { name: /^Tive acesso/ }).check();
    await press(page.getByRole('dialog'), 'Assinar 2 envelopes');
    await see(page, '2 envelopes assinados');

    const seen = await Promise.all(envelopes.map(async ({ id }) => (await seenIn(api, id))[member.name]));
    expect(seen).toEqual([['Ana Souza'], []]);
    const saved = Buffer.from(succeeded(await member.get('/profile')).signature.image_base64, 'base64');
    expect((await opacityOf(saved)).equals(await opacityOf(shown))).toBe(true);
  });
});
