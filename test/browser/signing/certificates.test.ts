import { createPrivateKey } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { filesOf, ownAuthority, pemOf, verified } from '../../proof/certified.js';
import {
  adoptSignature,
  consentAndSign,
  DESKTOP,
  download,
  expectAccessible,
  expectAccessibleToAll,
  pickFile,
  press,
  see,
  useBrowser,
} from '../../support/browser.js';
import { ANA_CPF, BRUNO_CPF, qualified, signWithToken, useCertificateScene } from '../../support/certificate-scene.js';
import { succeeded } from '../../support/http.js';
import { startIcpAuthority } from '../../support/icp-authority.js';
import { objections, pageTexts, pdfsig, pyhanko } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { withOwnCertificate } from '../../support/qualified.js';
import { BAD_RETURNS, signedByPdfsig, signedByPyhanko, signedLikeGovBr } from '../../support/signed-outside.js';
import { signerAt } from '../../support/signer.js';
import { someone } from '../../support/signing-cases.js';
import { pinAsGovBr } from '../../support/trust.js';
import { heading } from './scene.js';

const PASSWORD = 'Coração-A1 2026';

describe.skipIf(lacks('chromium', 'openssl', 'pyhanko', 'pdfsig', 'qpdf'))('signing with a certificate', () => {
  const scene = useCertificateScene();
  const open = useBrowser({ framing: true });

  /** Ana's link, at the step that asks for her certificate, and all that her browser has sent since it opened. */
  async function atCertificateStep(...others) {
    const envelope = await scene.api.send({ signers: [qualified('Ana Souza', ANA_CPF), ...others] });
    const page = await open(envelope.signers[0].signing_url);
    const sent: string[] = [];
    page.context().on('request', (request) => {
      sent.push([request.url(), JSON.stringify(request.headers()), request.postDataBuffer()?.toString()].join('\n'));
    });
    await adoptSignature(page, 'typed');
    await press(page, 'Continuar');
    await see(page, 'Onde está o seu certificado?');
    return { envelope, page, sent };
  }

  async function giveFile(page, file: Buffer, password = PASSWORD) {
    await pickFile(page, /^(Escolher o arquivo .pfx|Trocar o arquivo)$/, 'Meu certificado.pfx', file);
    await page.getByLabel('Senha do certificado').fill(password);
    await press(page, 'Continuar');
  }

  async function expectSignedBy(page, names: string[]) {
    await heading(page, 'Documento assinado');
    await see(page, 'Eletrônica qualificada');
    const { bytes } = await download(page, 'Baixar documento assinado');
    const signers = (await pdfsig(bytes)).map(({ valid, signer }) => valid && signer.split(' ')[0]);
    expect(signers).toEqual([...names, 'Acme']);
    return bytes;
  }

  /** Any 24 bytes of the file's end or of the key, at any alignment and in any usual encoding, and the password. */
  function secretsIn(sent: string[], file: Buffer, holder = scene.ana) {
    const { d, p = d } = createPrivateKey(readFileSync(holder.key)).export({ format: 'jwk' });
    const pieces = [file.subarray(-400), Buffer.from(d, 'base64url'), Buffer.from(p, 'base64url')].flatMap((bytes) =>
      [3, 4, 5].map((start) => bytes.subarray(start, start + 24)),
    );
    const spellings = pieces.flatMap((piece) =>
      (['base64', 'base64url', 'hex', 'utf8'] as const).map((encoding) => piece.toString(encoding)),
    );
    const password = [PASSWORD, encodeURIComponent(PASSWORD), Buffer.from(PASSWORD).toString('base64'), 'A1 2026'];
    return [...spellings, ...password].filter((secret) => sent.some((request) => request.includes(secret)));
  }

  const storedBy = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

  test('with a file of an ECDSA key, which stays in the browser, starting again when someone else signs first', async () => {
    const { envelope, page, sent } = await atCertificateStep(qualified('Bruno Lima', BRUNO_CPF));
    const holder = scene.icp.person('ANA CONCEIÇÃO SOUZA', ANA_CPF, { rsa: undefined });
    const file = scene.icp.pfx(holder, { password: PASSWORD });
    await press(page, 'Continuar');
    await see(page, 'Escolha o arquivo do certificado');
    await giveFile(page, file, 'outra');
    await see(page, 'Senha incorreta');
    await expectAccessibleToAll(page);
    await page.keyboard.type(`${PASSWORD}\n`);
    await page.getByText('ANA CONCEIÇÃO SOUZA', { exact: true }).waitFor();
    await press(page, 'Assinar documento');
    await see(page, 'Marque a caixa');
    await expectAccessibleToAll(page);
    const stored = await storedBy(page);

    const statuses = [];
    page.on('response', (response) => response.url().includes('/qualified/') && statuses.push(response.status()));
    const overtake = (route) =>
      signWithToken(envelope.signers[1].signing_url, scene.bruno).then(() => route.continue());
    await page.route('**/qualified/complete', overtake, { times: 1 });
    await consentAndSign(page);
    const trusted = [await ownAuthority(scene.server), pemOf(scene.icp.root)].map(String);
    expect(await objections(await expectSignedBy(page, ['ANA', 'BRUNO']), trusted)).toEqual([]);
    expect(statuses).toEqual([200, 409, 200, 200]);
    expect(secretsIn([...sent, stored], file, holder)).toEqual([]);
    expect(sent.filter((request) => request.includes('"certificates":["MII'))).toHaveLength(2);
  });

  test('each bad file or certificate has its own sentence, and then a legacy RC2 file signs', async () => {
    const { icp, ana, api } = scene;
    const { envelope, page, sent } = await atCertificateStep();
    const pfx = (holder, options = {}) => icp.pfx(holder, { password: PASSWORD, ...options });
    for (const [file, sentence] of [
      [pemOf(ana), 'não é um certificado A1'],
      [pfx(ana, { flags: ['-nokeys'] }), 'não tem a chave privada'],
      [pfx(icp.issue('Curva', { curve: 'secp256k1' })), 'tipo de chave que não aceitamos'],
    ] as const) {
      await giveFile(page, file);
      await see(page, sentence);
    }

    const revoked = icp.person('ANA SOUZA', ANA_CPF);
    icp.revoke(revoked);
    const stranger = await startIcpAuthority();
    const untrusted = stranger.pfx(stranger.person('ANA SOUZA', ANA_CPF), { password: PASSWORD });
    stranger.close();
    for (const [file, sentence] of [
      [pfx(icp.person('ANA SOUZA', ANA_CPF, { fromDays: -400, toDays: -1 })), 'Este certificado venceu'],
      [pfx(revoked), 'foi revogado'],
      [untrusted, 'Não reconhecemos a autoridade'],
      [pfx(scene.bruno), 'O CPF deste certificado não é'],
      [pfx(icp.seal('ACME LTDA', '11222333000181')), 'não é de pessoa física'],
    ] as const) {
      await giveFile(page, file);
      await consentAndSign(page);
      await see(page, sentence);
    }
    expect((await api.read(envelope.id)).signers[0].signed_at).toBeNull();

    const legacy = pfx(ana, { flags: ['-legacy'], withChain: false });
    const RC2_40 = Buffer.from('2a864886f70d010c0106', 'hex');
    expect(legacy.includes(RC2_40)).toBe(true);
    await giveFile(page, legacy);
    await consentAndSign(page);
    await expectSignedBy(page, ['ANA']);
    expect(secretsIn(sent, legacy)).toEqual([]);
  });

  test('with a cloud certificate, after a refusal at the provider and a return to the wrong tab', async () => {
    const { cloud } = scene;
    const { envelope, page, sent } = await atCertificateStep();
    await page.getByRole('radio', { name: /^Nuvem ID/ }).check();
    await press(page, 'Continuar');
    await see(page, 'Digite o seu CPF');
    await expectAccessibleToAll(page);
    await page.getByLabel('CPF', { exact: true }).fill(ANA_CPF);
    await press(page, 'Continuar');
    await page.getByRole('checkbox', { name: /^Li este documento/ }).check();
    await press(page, 'Assinar com Nuvem ID');
    await page.getByRole('link', { name: 'Negar' }).click();
    await see(page, 'A assinatura não foi autorizada');

    await press(page, 'Assinar com Nuvem ID');
    const approval = page.getByRole('link', { name: 'Autorizar' });
    await heading(await open(await approval.getAttribute('href')), 'A assinatura não foi concluída');
    expect((await scene.api.read(envelope.id)).signers[0].signed_at).toBeNull();
    await approval.click();
    await expectSignedBy(page, ['ANA']);

    const steps = ['authorize', 'authorize', 'token', 'certificate-discovery', 'signature'];
    expect(cloud.calls.map(({ endpoint, error }) => error ?? endpoint)).toEqual(steps);
    const token = envelope.signers[0].signing_url.split('/').at(-1);
    expect(cloud.calls.filter(({ text }) => text.includes(token))).toEqual([]);
    expect(await storedBy(page)).not.toMatch(new RegExp(`${token}|ticket`));
    expect(sent.filter((request) => request.includes('key-file-worker'))).toEqual([]);
  });

  test("in a partner's frame, a cloud certificate signs in a tab of its own and the frame learns of it", async () => {
    const partner = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
    await once(partner.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void partner.close());
    const origin = `http://127.0.0.1:${(partner.address() as AddressInfo).port}`;
    const { api } = await scene.server.workspace({
      workspace: { qualified_signatures: true, embed_origins: [origin] },
    });
    const { signers } = await api.send({ signers: [qualified('Ana Souza', ANA_CPF)] });
    const html = `<iframe src="${signers[0].signing_url}" width="600" height="700"></iframe>`;
    const page = await open(origin, DESKTOP);
    async function chooseCloud(within) {
      await adoptSignature(within, 'typed');
      await press(within, 'Continuar');
      await within.getByRole('radio', { name: /^Bird ID/ }).check();
    }
    const frame = page.frameLocator('iframe');
    await chooseCloud(frame);
    const opened = page.context().waitForEvent('page');
    await frame.getByRole('link', { name: 'Assinar em nova aba' }).click();
    const tab = await opened;
    await chooseCloud(tab);
    await tab.getByLabel('CPF', { exact: true }).fill(ANA_CPF);
    await press(tab, 'Continuar');
    await tab.getByRole('checkbox').check();
    await press(tab, 'Assinar com Bird ID');
    await tab.getByRole('link', { name: 'Autorizar' }).click();
    await frame.getByText('Seu comprovante').waitFor();
  });

  test.skipIf(lacks('certutil'))('elsewhere: with pyHanko, with pdfsig and as gov.br does', async () => {
    const { server, acme, icp } = scene;
    const gov = await startIcpAuthority('AC Raiz do Governo de Teste');
    onTestFinished(gov.close);
    pinAsGovBr(server, gov);
    const CARLA_CPF = '39053344705';
    const carla = gov.citizen('CARLA DIAS', CARLA_CPF);
    const envelope = await scene.api.send({
      signers: [
        withOwnCertificate(someone('Ana Souza'), ANA_CPF),
        qualified('Bruno Lima', BRUNO_CPF),
        withOwnCertificate(someone('Carla Dias'), CARLA_CPF),
        someone('Davi Rocha'),
      ],
    });
    const links = envelope.signers.map(({ signing_url }) => signing_url);
    const fieldOf = async (link) => `Chancela-${succeeded(await signerAt(link).get()).fields[0].id}`;
    const bring = (page, file) => pickFile(page, 'Enviar o PDF assinado', 'assinado.pdf', file);
    async function take(page) {
      await page.getByRole('checkbox').check();
      const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Baixar o PDF para assinar')]);
      expect(file.suggestedFilename()).toMatch(/-para-assinar\.pdf$/);
      return readFileSync(await file.path());
    }

    const first = await open(links[0]);
    await press(first, 'Começar a assinar');
    await first.getByLabel('Com token ou cartão').check();
    await expectAccessibleToAll(first);
    const taken = await take(first);
    await see(first, 'A vez é sua até');

    // A qualified signer turns to their token, and is told to wait.
    const second = await open(links[1]);
    await adoptSignature(second, 'typed');
    await press(second, 'Continuar');
    await press(second, 'Tenho token ou cartão (A3)');
    await see(second, 'Outra pessoa está assinando agora');

    await first.reload();
    await bring(first, await signedByPyhanko(taken, scene.ana, { field: await fieldOf(links[0]) }));
    await see(first, 'Eletrônica avançada');

    await second.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    const byPdfsig = await signedByPdfsig(await take(second), scene.bruno, { field: await fieldOf(links[1]) });
    // The signature lands, and its answer is lost.
    await second.route('**/external/signed', async (route) => {
      await route.fetch({ postData: byPdfsig });
      await route.abort();
    });
    await bring(second, byPdfsig);
    await see(second, 'Eletrônica qualificada');
    succeeded(await signerAt(links[3]).sign());

    const leaving = await open(links[2]);
    await press(leaving, 'Começar a assinar');
    const file = await take(leaving);
    await leaving.close();
    // She comes back in another browser, which remembers nothing.
    const third = await open(links[2]);
    await press(third, 'Continuar');
    await see(third, 'O seu lugar é na página 1, embaixo, à esquerda.');
    await expectAccessible(third);
    const revoked = gov.citizen('CARLA DIAS', CARLA_CPF);
    gov.revoke(revoked);
    for (const [wrong, sentence] of [
      [BAD_RETURNS.not_signed(file, carla), 'ainda não tem a sua assinatura'],
      [BAD_RETURNS.other_document(file, carla), 'não é o documento que você baixou'],
      [BAD_RETURNS.altered(file, carla), 'tem mudanças além da assinatura'],
      [BAD_RETURNS.stamp_covers_text(file, carla), 'cobre palavras na página 1'],
      [BAD_RETURNS.several_signatures(file, carla), 'mais de uma assinatura nova'],
      [signedLikeGovBr(file, scene.ana), 'assinado com outro CPF'],
      [signedLikeGovBr(file, revoked), 'foi revogado'],
    ]) {
      await bring(third, await wrong);
      await see(third.getByRole('alert'), sentence);
    }
    await bring(third, await signedLikeGovBr(file, carla));
    await heading(third, 'Documento assinado');
    await see(third, 'Eletrônica avançada');

    await server.settle();
    const { file: certified, sheet } = await filesOf(acme, envelope);
    const signers = (await pdfsig(certified)).map(({ valid, signer }) => valid && signer.split(' ')[0]);
    expect(signers.sort()).toEqual(['ANA', ...Array(4).fill('Acme'), 'BRUNO', 'CARLA']);
    // pdfsig draws nothing, and Bruno's place must not look unsigned.
    expect((await pageTexts(certified))[0]).toContain('Bruno Lima');
    const roots = [await ownAuthority(server), pemOf(icp.root), pemOf(gov.root)];
    expect((await verified(server.context.pdf, certified, roots, { sheet })).outcome).toBe('valid');
    // pdfsig adds a date to the field that it signs, which pyHanko holds against the signature before it.
    const { signatures } = await pyhanko(certified, [...roots, pemOf(gov.upper), pemOf(gov.issuing)]);
    expect(signatures.map((summary) => summary.match(/^INTACT:TRUSTED|ILLEGAL/g).join(' '))).toEqual([
      'INTACT:TRUSTED ILLEGAL',
      ...Array(6).fill('INTACT:TRUSTED'),
    ]);
  });
});
