import { createHash } from 'node:crypto';
import jsQR from 'jsqr';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { DESKTOP, expectAccessibleToAll, pickFile, press, see, useBrowser } from '../../support/browser.js';
import { ANA, BRUNO } from '../../support/envelope-api.js';
import { JUDGES, renderPages } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { useServer } from '../../support/server.js';
import { signAll } from '../../support/signer.js';

const server = await useServer();
const { api } = await server.workspace();
const envelope = await api.send({ title: 'Locação <b>2027</b>', signers: [ANA, BRUNO] });
await signAll(envelope);
const [certified, sheet, sealed] = await Promise.all(
  ['signed', 'certificate', 'original'].map(async (kind) => (await api.artifact(envelope.id, kind)).bytes),
);
const second = await api.send({ title: 'Fiança' });
await signAll(second);
const secondCertified = (await api.artifact(second.id, 'signed')).bytes;
const changed = Buffer.from(certified);
changed[200] ^= 1;

async function scanQrCode(pdf, page) {
  const [{ width, height, rgb }] = await renderPages(pdf, { dpi: 100, first: page, last: page });
  const rgba = await sharp(rgb, { raw: { width, height, channels: 3 } })
    .ensureAlpha()
    .raw()
    .toBuffer();
  return jsQR(new Uint8ClampedArray(rgba), width, height).data;
}

async function expectVerdict(page, bytes, verdict) {
  await pickFile(page, /^Escolher/, 'contrato.pdf', bytes);
  await see(page, verdict);
}

async function drop(page, bytes) {
  const dataTransfer = await page.evaluateHandle((base64) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], 'contrato.pdf'));
    return transfer;
  }, bytes.toString('base64'));
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

describe.skipIf(lacks('chromium', ...JUDGES))('the public verification page', () => {
  const open = useBrowser();

  test("the sheet's QR code leads to it, and it tells the issued files from a changed copy", async () => {
    const page = await open(await scanQrCode(certified, 2));
    for (const text of [
      'Assinado por todos',
      'Locação <b>2027</b>',
      'Acme',
      ANA.name,
      BRUNO.name,
      'Eletrônica simples',
    ]) {
      await see(page, text);
    }
    expect(await page.content()).not.toContain('@example.com');
    const requests = [];
    page.on('request', (request) => request.resourceType() === 'font' || requests.push(request.url()));

    await expectVerdict(page, certified, 'Arquivo autêntico');
    await expectAccessibleToAll(page);
    await expectVerdict(page, changed, 'Este arquivo não confere');
    expect(await page.getByText('Arquivo autêntico').count()).toBe(0);
    await expectVerdict(page, sheet, 'Folha de verificação autêntica');
    await expectVerdict(page, sealed, 'versão de antes das assinaturas');
    expect(requests).toEqual([`${server.url}/api/verify/sha256/${createHash('sha256').update(changed).digest('hex')}`]);

    await expectVerdict(page, secondCertified, 'Este arquivo é de outro documento');
    await page.getByRole('link', { name: 'Ver o documento deste arquivo' }).click();
    await see(page, 'Fiança');
  });

  test('a dropped file alone finds its document only if it is a certified one', async () => {
    const page = await open(`${server.url}/verify`, DESKTOP);
    await see(page, 'Arraste o PDF');
    await drop(page, changed);
    await see(page, 'Arquivo não reconhecido');
    await expectAccessibleToAll(page);
    await drop(page, certified);
    await see(page, 'Arquivo autêntico');
    await page.waitForURL(`**/verify/${envelope.verification_code}`);
    await drop(page, secondCertified);
    await see(page, 'Fiança');
    await see(page, 'Arquivo autêntico');
    await page.waitForURL(`**/verify/${second.verification_code}`);
    await drop(page, changed);
    await see(page, 'Arquivo não reconhecido');
    await page.getByLabel('Código de verificação').fill(`${server.url}/verify/${envelope.verification_code}`);
    await press(page, 'Verificar');
    await see(page, 'Locação <b>2027</b>');
  });

  test('a code is read as people type it, and an unfinished document says so', async () => {
    const { verification_code: code } = await api.send();
    const page = await open(`${server.url}/verify`);
    await expectVerdict(page, sealed, 'Arquivo não reconhecido');
    for (const [typed, answer] of [
      [code.slice(1), 'O código tem 16 letras e números'],
      ['0000-0000-0000-0000', 'Nenhum documento tem este código'],
      [` ${code.toLowerCase().replaceAll('-', ' ').replaceAll('0', 'o')} `, 'Aguardando assinaturas'],
    ]) {
      await page.getByLabel('Código de verificação').fill(typed);
      await press(page, 'Verificar');
      await see(page, answer);
    }
    await see(page, 'Esta é a versão de antes das assinaturas');
  });
});
