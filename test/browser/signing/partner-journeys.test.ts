import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../../src/domain/time.js';
import { reviewAttachment } from '../../../src/features/envelopes/index.js';
import {
  adoptSignature,
  consentAndSign,
  documentShown,
  download,
  drawSignature,
  expectAccessible,
  expectAccessibleToAll,
  pickFile,
  press,
  see,
  signInBrowser,
  useBrowser,
} from '../../support/browser.js';
import { logIn, openConsole } from '../../support/console.js';
import { uploadAttachment } from '../../support/console-envelopes.js';
import { IDENTITY } from '../../support/envelope-api.js';
import { base64File } from '../../support/integration-api.js';
import { attachmentsOf, JUDGES } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { signerAt } from '../../support/signer.js';
import { attachmentGroup, someone } from '../../support/signing-cases.js';
import { askForCode, giveIdentity, heading, useScene } from './scene.js';

const { smtp, server } = await useScene();
const { owner, partner } = await server.workspace({ applications: [{ name: 'ERP', attachments: true }] });
const pdf = await samplePdf({ pages: 2 });
const SIMPLE = { required_assurance_level: 'simple' };

const send = (signers, more = {}) =>
  partner.send({ title: 'Ordem de serviço nº 7', files: [base64File(pdf)], signers, ...more });

const statusOf = async ({ id }) => (await partner.read(id)).status;
const invitationOf = async ({ email }) => (await smtp.waitFor(email, /^Para assinar/)).link;

describe.skipIf(lacks('chromium', ...JUDGES))('documents from the Integration API, on a phone', () => {
  const open = useBrowser();

  test('an advanced signer reloads while fetching the code, signs, and later downloads the certified PDF', async () => {
    const ana = someone('Ana Souza', IDENTITY);
    await send([ana]);
    const link = await invitationOf(ana);
    const page = await open(link);
    await see(page.getByRole('group', { name: 'Página 1 de 2' }), 'Contrato de teste');
    await expect.poll(async () => (await signerAt(link).get()).body.signer.status).toBe('viewed');
    expect((await download(page, 'Baixar PDF')).bytes.equals(pdf)).toBe(true);

    await press(page, 'Começar a assinar');
    await drawSignature(page);
    await page.reload();
    await press(page, 'Usar esta assinatura');
    const code = await askForCode(page, smtp, ana);
    await page.getByLabel('CPF', { exact: true }).pressSequentially('52998224725');
    await page.reload();
    expect(await page.getByLabel('CPF', { exact: true }).inputValue()).toBe('529.982.247-25');
    expect(await page.getByLabel('Código de 6 dígitos').getAttribute('autocomplete')).toBe('one-time-code');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(
      new RegExp(`529\\.982|${link.split('/').pop()}`),
    );
    await giveIdentity(page, { code, birthDate: '1985-04-23' });
    await consentAndSign(page);
    await see(page, 'Eletrônica avançada');
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).toBe('[{},{}]');

    const later = await open(link);
    const copy = await download(later, 'Baixar documento assinado');
    expect(copy.name).toContain('Ordem de serviço nº 7');
    expect(copy.bytes.subarray(0, pdf.length).equals(pdf)).toBe(true);
    const { trail } = JSON.parse(String((await attachmentsOf(copy.bytes)).get('evidence.json')));
    const entry = trail.find(({ data }) => data.achieved_level === 'advanced');
    await see(later, entry.hash);
  });

  test('two directors sign, and only then do two witnesses hear of it', async () => {
    const lane = (order, ...names) => names.map((name) => someone(name, { ...SIMPLE, routing_order: order }));
    const [directors, witnesses] = [lane(1, 'Dora Reis', 'Davi Melo'), lane(2, 'Tina Luz', 'Téo Paz')];
    const document = await send([...directors, ...witnesses], { signing_mode: 'sequential' });
    for (const director of directors) {
      await server.settle();
      expect(witnesses.flatMap(({ email }) => smtp.to(email))).toEqual([]);
      await signInBrowser(await open(await invitationOf(director)));
    }
    for (const [before, witness] of witnesses.entries()) {
      const page = await open(await invitationOf(witness));
      await see(page, `Assinaturas: ${2 + before} de 4`);
      await signInBrowser(page);
    }
    expect(await statusOf(document)).toBe('completed');
  });

  test('a photo of an ID is rejected, sent again through a fresh link, and verified', async () => {
    const group = await attachmentGroup(server, owner.workspaceId, [{ label: 'Foto do RG', required: true }]);
    const ana = someone('Ana Souza', { ...SIMPLE, attachment_group_id: group });
    const document = await send([ana]);
    const link = await invitationOf(ana);
    const [attachment] = (await signerAt(link).get()).body.attachments;
    const review = (verdict) => reviewAttachment(server.context, owner, document.id, attachment.id, verdict);
    const photo = await sharp({ create: { width: 600, height: 400, channels: 3, background: 'teal' } })
      .jpeg()
      .toBuffer();

    const page = await open(link);
    await documentShown(page);
    await adoptSignature(page, 'typed');
    await press(page, 'Continuar');
    await see(page, 'Falta enviar: Foto do RG.');
    await pickFile(page, 'Escolher arquivo', 'rg.jpg', Buffer.from('No picture at all'));
    await see(page, 'Este arquivo não serve');
    await expectAccessibleToAll(page);
    // Over the limit, as from a camera with many megapixels.
    await pickFile(page, 'Tirar foto', 'rg.jpg', Buffer.concat([photo, Buffer.alloc(10 * 1024 * 1024)]));
    await page.getByRole('button', { name: 'Trocar arquivo' }).waitFor();
    await press(page, 'Continuar');
    await consentAndSign(page);
    await see(page, 'conferir os anexos');
    expect(await statusOf(document)).toBe('awaiting_review');

    await review({ status: 'rejected', reason: 'A foto está tremida' });
    const fresh = (await smtp.waitFor(ana.email, /novo arquivo/)).link;
    expect(fresh).not.toBe(link);
    const again = await open(fresh);
    await heading(again, 'Precisamos de um novo arquivo');
    await see(again, 'Motivo: A foto está tremida');
    await expectAccessibleToAll(again);
    await pickFile(again, 'Tirar foto', 'rg-2.jpg', photo);
    await see(again, 'conferir os anexos');

    await review({ status: 'verified' });
    expect(await statusOf(document)).toBe('completed');
    await smtp.waitFor(ana.email, /^Assinado/);
  });

  test('a rejected file is replaced before signing, after its link ran out, and after the request bounced', async () => {
    const group = await attachmentGroup(server, owner.workspaceId, [{ label: 'RG', required: true }]);
    const ana = someone('Ana Souza', { ...SIMPLE, attachment_group_id: group });
    const document = await send([ana]);
    const { id } = await uploadAttachment(signerAt(await invitationOf(ana)), pdf);
    const reject = () =>
      reviewAttachment(server.context, owner, document.id, id, { status: 'rejected', reason: 'Falta o verso' });
    const request = async (address, nth = 1) => (await smtp.waitFor(address, /novo arquivo/, nth)).link;

    await reject();
    const phone = await open(await request(ana.email));
    await documentShown(phone);
    await see(phone, /O anexo “RG” foi recusado\.\s*Motivo: Falta o verso/);
    await adoptSignature(phone, 'typed');
    await see(phone.getByRole('dialog'), 'Motivo: Falta o verso');
    await pickFile(phone, 'Escolher arquivo', 'rg.pdf', pdf);
    await phone.getByRole('button', { name: 'Trocar arquivo' }).waitFor();
    await press(phone, 'Continuar');
    await consentAndSign(phone);
    await see(phone, 'conferir os anexos');

    await reject();
    await phone.goto(await request(ana.email, 2));
    await see(phone, 'Motivo: Falta o verso');
    server.clock.advance(7 * DAY + 1);
    await pickFile(phone, 'Escolher arquivo', 'rg.pdf', pdf);
    await see(phone, 'Este link venceu');
    await see(phone, 'O arquivo rg.pdf não foi recebido.');
    const desk = await openConsole(open, await logIn(server, owner));
    await see(desk, 'O link para um novo anexo venceu');
    smtp.rules.unknownAddresses.add(ana.email);
    await press(phone, 'Receber link por e-mail');
    await see(phone, 'Estamos enviando um novo link');
    await server.settle();

    await desk.reload();
    await desk.getByText('O pedido de um novo anexo não foi entregue').click();
    await see(desk, 'Falta um novo arquivo de Ana Souza');
    await see(desk, 'O pedido não foi entregue. Corrija o endereço');
    // She has only just been sent a link.
    await desk.getByRole('button', { name: 'Pedir de novo', disabled: true }).waitFor();
    server.clock.advance(HOUR);
    await desk.reload();
    await press(desk, 'Pedir de novo');
    await see(desk, 'Novo pedido na fila');
    await press(desk, 'Compartilhar link');
    await see(desk, 'Link para Ana Souza enviar o arquivo');
    await press(desk.getByRole('dialog'), 'Fechar');
    await press(desk, 'Ações para Ana Souza');
    await desk.getByRole('menuitem', { name: 'Corrigir o endereço' }).click();
    const { email } = someone();
    await desk.getByRole('textbox', { name: 'E-mail' }).fill(email);
    await expectAccessible(desk);
    await press(desk, 'Corrigir e pedir o arquivo');
    await see(desk, `As mensagens vão para ${email}`);

    await phone.goto(await request(email));
    await pickFile(phone, 'Escolher arquivo', 'rg.pdf', pdf);
    await see(phone, 'conferir os anexos');
  });
});
