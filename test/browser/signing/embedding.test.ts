import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { SYSTEM } from '../../../src/domain/access/caller.js';
import { replaceEmbedOrigins } from '../../../src/features/workspaces/index.js';
import {
  adoptSignature,
  consentAndSign,
  DESKTOP,
  documentShown,
  expectAccessible,
  expectAccessibleToAll,
  expectToFitScreen,
  PHONE,
  pickFile,
  press,
  see,
  signInBrowser,
  useBrowser,
} from '../../support/browser.js';
import { logIn, openConsole } from '../../support/console.js';
import { ANA, BRUNO, envelopeApi } from '../../support/envelope-api.js';
import { lacks } from '../../support/prerequisites.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { heading } from './scene.js';

const server = await useServer();
const { api, workspace_id: workspaceId } = await server.workspace({
  api_keys: [{ name: 'site', test: true, rate_limit_per_second: 1000 }],
});

const contract = join(server.dataDir, 'contract.pdf');
writeFileSync(contract, await samplePdf());
const example = spawn(process.execPath, ['samples/embedding/server.mjs', contract], {
  env: { CHANCELA_URL: server.url, CHANCELA_API_KEY: api.token, PORT: '0' },
});
afterAll(() => void example.kill());
// One site under two names is two origins. The listed one is not even the same site as the server.
const UNLISTED = String(await once(example.stdout, 'data')).match(/http\S+/)[0];
const LISTED = UNLISTED.replace('localhost', '127.0.0.1');
const redirect_url = `${LISTED}/obrigado?pedido=7`;
await replaceEmbedOrigins(server.context, SYSTEM, { workspaceId, origins: ['https://app.example.com', LISTED] });

async function overhear(page) {
  await page.evaluate(() => {
    window.heard = [];
    addEventListener('message', ({ data }) => window.heard.push([data.type, data.code].join(' ').trim()));
  });
  return () => page.evaluate(() => window.heard);
}

async function enrol(page) {
  await page.getByLabel('Nome').fill(ANA.name);
  await page.getByLabel('E-mail').fill(ANA.email);
  await press(page, 'Ver o contrato');
  return page.frameLocator('iframe');
}

async function decline(within) {
  await press(within, 'Não quero assinar');
  await within.getByLabel('Motivo da recusa').fill('O valor está errado');
  await press(within, 'Recusar documento');
}

describe.skipIf(lacks('chromium'))('embedding', () => {
  const open = useBrowser({ framing: true });

  test('the example, on a listed origin, frames a signing and hears signed; the public page calls it a test', async () => {
    const page = await open(LISTED, DESKTOP);
    const heard = await overhear(page);
    const frame = await enrol(page);
    await see(page, 'Leia o contrato e assine abaixo.');
    await see(frame, 'Documento de teste, sem valor legal');
    await documentShown(frame);
    await adoptSignature(frame, 'typed');
    await press(frame, 'Revisar e assinar');
    await consentAndSign(frame);
    await see(page, 'Contrato assinado. Boas-vindas!');
    expect(await heard()).toEqual(['ready', 'signed']);

    const [{ id, verification_code: code }] = (await api.get('/envelopes')).body.data;
    await server.settle();
    const record = await open(`${server.url}/verify/${code}`);
    await see(record, 'Documento de teste, sem valor legal');
    await pickFile(record, /^Escolher/, 'contrato.pdf', (await api.artifact(id, 'signed')).bytes);
    await see(record, 'Arquivo de teste');
    expect(await record.getByText('Arquivo autêntico').count()).toBe(0);
    await expectAccessibleToAll(record);
  });

  test('on another origin the browser refuses the frame, and the page hears nothing', async () => {
    const page = await open(UNLISTED);
    const heard = await overhear(page);
    const refusal = page.waitForEvent('requestfailed', (request) => request.url().includes('/s/'));
    await enrol(page);
    expect((await refusal).failure().errorText).toBe('net::ERR_BLOCKED_BY_RESPONSE');
    expect(await heard()).toEqual([]);
    expect((await api.get('/envelopes')).body.data[0].signers[0].status).toBe('pending');
  });

  test("each frame's handlers hear of that frame alone, and a refusal takes its frame to the redirect_url", async () => {
    const { signers } = await api.send({ signers: [{ ...ANA, redirect_url }, BRUNO] });
    const page = await open(LISTED);
    const embed = ({ name, signing_url: url }) =>
      page.evaluate(
        ([title, url]) => {
          window.told ??= [];
          const note = ({ type, code }) => window.told.push([title, type, code].join(' ').trim());
          window.Chancela.embed('#signing', {
            url,
            title,
            onReady: note,
            onSigned: note,
            onDeclined: note,
            onUnavailable: note,
          });
        },
        [name, url],
      );
    await embed(signers[0]);
    await documentShown(page.frameLocator('iframe'));
    const redirected = page.waitForEvent('framenavigated', (frame) => frame.url() === redirect_url);
    await decline(page.frameLocator('iframe'));
    await page.waitForFunction(() => window.told.length > 1);
    await embed(signers[1]);
    await page.waitForFunction(() => window.told.length > 2);
    expect(await page.evaluate(() => window.told)).toEqual([
      'Ana Souza ready',
      'Ana Souza declined',
      'Bruno Lima unavailable envelope_declined',
    ]);
    expect((await redirected).parentFrame()).toBe(page.mainFrame());
  });

  test('signing leads to the redirect_url, and a later visit only offers it', async () => {
    const { signers } = await api.send({ signers: [{ ...ANA, redirect_url }, BRUNO] });
    const page = await open(signers[0].signing_url);
    await signInBrowser(page);
    const later = await page.context().newPage();
    await later.goto(signers[0].signing_url);
    expect(await later.getByRole('link', { name: /^Continuar em 127/ }).getAttribute('href')).toBe(redirect_url);
    await expectAccessibleToAll(later);
    await page.waitForURL(redirect_url);
    expect(later.url()).toBe(signers[0].signing_url);
  });

  test('in the console, an administrator lists a site and makes a test key, whose envelopes are marked', async () => {
    const page = await openConsole(open, await logIn(server, (await server.workspace()).owner), '/settings/embedding');
    for (const [typed, shown] of [
      ['*.loja.example', 'Não use asterisco'],
      ['antiga.example', 'https://antiga.example'],
      [' App.Loja.example/contratos ', 'https://app.loja.example'],
      ['app.loja.example', 'já está na lista'],
    ]) {
      await page.getByLabel('Endereço do site').fill(typed);
      await press(page, 'Adicionar');
      await see(page, shown);
    }
    await press(page, 'Remover https://antiga.example');
    await press(page.getByRole('dialog'), 'Remover');
    await page.getByText('https://antiga.example').first().waitFor({ state: 'detached' });
    await expectAccessible(page);
    await page.setViewportSize(PHONE.viewport);
    await expectToFitScreen(page);
    await page.setViewportSize(DESKTOP.viewport);

    await page.getByLabel('Endereço do site').clear();
    await page.getByRole('link', { name: 'Chaves de API' }).click();
    await press(page, 'Nova chave');
    await page.getByLabel('Nome').fill('Homologação');
    await page.getByLabel('Chave de teste').check();
    await press(page, 'Criar chave');
    const partner = envelopeApi(server.url, await page.getByText(/^sk_test_\w+$/).innerText());
    await press(page, 'Já guardei');
    expect((await partner.create({ signers: [{ ...ANA, redirect_url: 'https://antiga.example' }] })).status).toBe(422);
    await partner.send({ title: 'Ensaio', signers: [{ ...ANA, redirect_url: 'https://app.loja.example/ok' }] });
    await press(page, 'Ações de Homologação');
    await page.getByRole('menuitem', { name: 'Ver envelopes de teste' }).click();
    await see(page.getByRole('row', { name: /Ensaio/ }), /^Teste$/);
    await page.getByRole('link', { name: 'Ensaio' }).click();
    await heading(page, 'Ensaio');
    await see(page, 'Envelope de teste, sem valor legal');
    await expectAccessible(page);
  });
});
