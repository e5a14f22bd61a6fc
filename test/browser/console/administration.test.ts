import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { raiseNotice } from '../../../src/features/workspaces/index.js';
import { filesOf, pemOf, verified } from '../../proof/certified.js';
import { exhaustAttempts } from '../../server/webhooks/support.js';
import {
  DESKTOP,
  download,
  expectAccessible,
  expectToFitScreen,
  PHONE,
  pickFile,
  press,
  see,
  useBrowser,
} from '../../support/browser.js';
import { addMember, ifMatch, logIn, openConsole } from '../../support/console.js';
import { ANA, envelopeApi } from '../../support/envelope-api.js';
import { outcome } from '../../support/http.js';
import { integrationApi } from '../../support/integration-api.js';
import { useSmtp } from '../../support/mail.js';
import { lacks } from '../../support/prerequisites.js';
import { answers, isSignedWith, useReceiver } from '../../support/receiver.js';
import { useServer } from '../../support/server.js';
import { signAll, signerAt } from '../../support/signer.js';
import { startAuthority } from '../../support/test-authority.js';

const [receiver, smtp] = [await useReceiver(), await useSmtp()];
const server = await useServer(receiver.reachable({ WEBHOOK_DISABLE_AFTER: '2', SMTP_URL: smtp.url }));

async function check(page, name: string) {
  await expectAccessible(page);
  await page.setViewportSize(PHONE.viewport);
  await expect.soft(expectToFitScreen(page), name).resolves.toBeUndefined();
  await page.setViewportSize(DESKTOP.viewport);
}

const go = (page, name: string) => page.getByRole('link', { name, exact: true }).first().click();
const dialog = (page) => page.getByRole('dialog');

async function choose(page, menu: string, item: string) {
  await press(page, `Ações de ${menu}`);
  await page.getByRole('menuitem', { name: item }).click();
}

async function takeSecret(page): Promise<string> {
  await see(page, 'Guarde agora');
  const secret = await dialog(page).locator('code').innerText();
  await press(page, 'Já guardei');
  expect(await page.content()).not.toContain(secret);
  return secret;
}

describe.skipIf(lacks('chromium', 'openssl'))('administration', { timeout: 240_000 }, () => {
  const open = useBrowser();

  test('a key is created, used, traced, revoked and audited', async () => {
    const acme = await server.workspace({
      api_keys: Array.from({ length: 24 }, (_, index) => ({ name: `ERP ${index}` })),
    });
    const page = await openConsole(open, await logIn(server, acme.owner), '/api-keys');
    async function createKey(name: string) {
      await press(page, 'Nova chave');
      await page.getByLabel('Nome').fill(name);
      await press(page, 'Criar chave');
    }
    await createKey('=1+1');
    const api = envelopeApi(server.url, await takeSecret(page));
    await createKey('Uma a mais');
    await see(dialog(page), 'já tem 25 chaves ativas');
    await press(page, 'Cancelar');
    const envelope = await api.send();
    const refused = await api.create({ signers: [{ ...ANA, email: 'ana' }] });

    await choose(page, '=1+1', 'Ver requisições');
    await see(page, '201 Aceita');
    await see(page, refused.body.error.message);
    await check(page, 'requests');
    await page.getByRole('searchbox').fill(` ${refused.headers.get('x-request-id')} `);
    await page.getByText('201 Aceita').waitFor({ state: 'detached' });
    await see(page, refused.body.error.code);

    await go(page, 'Chaves de API');
    await choose(page, '=1+1', 'Revogar');
    await press(dialog(page), 'Revogar');
    await see(page, 'Chave revogada');
    await check(page, 'keys');
    expect((await api.get('/envelopes')).status).toBe(401);
    expect(outcome(await signerAt(envelope.signers[0].signing_url).sign())).toBe('200');

    await server.db.updateTable('workspaces').set({ apiAccess: false }).where('id', '=', acme.workspace_id).execute();
    await createKey('Outra');
    await see(dialog(page), 'não inclui acesso à API');
    await press(page, 'Cancelar');

    await go(page, 'Auditoria');
    await see(page, 'Revogou a chave de API “=1+1”');
    await page.getByLabel('Pessoa').selectOption({ label: acme.owner.name });
    await expect.poll(() => page.getByText('Criou a chave de API “ERP 23”').count()).toBe(0);
    await check(page, 'audit');
    expect((await download(page, 'Exportar CSV')).bytes.toString()).toContain(`"api_key.revoked";"'=1+1"`);
  });

  test('a partner is set up, its deliveries die and are sent again, and a viewer only looks', async () => {
    const acme = await server.workspace();
    const inbox = receiver.inbox();
    const page = await openConsole(open, await logIn(server, acme.owner), '/integrations');
    await press(page, 'Nova aplicação');
    await page.getByLabel('Nome').fill('Ordens de serviço');
    await page.getByLabel('Descrição').fill('Sistema de campo da Vértice Engenharia');
    await page.getByLabel('Local padrão').selectOption({ label: 'Matriz' });
    await page.getByLabel('Limitar as requisições').check();
    await check(page, 'application-form');
    await press(page, 'Criar aplicação');
    const partner = integrationApi(server.url, await takeSecret(page));

    await press(page, 'Nova inscrição');
    await page.getByLabel('URL').fill(inbox.url);
    for (const event of ['Documento criado', 'Documento enviado']) await page.getByLabel(event).check();
    await check(page, 'subscription-form');
    await press(page, 'Salvar');
    const secret = await takeSecret(page);
    await press(page, 'Testar');
    await see(page, 'O teste chegou: HTTP 200');
    expect(isSignedWith(secret, inbox.requests[0])).toBe(true);

    inbox.behaviour = answers(503);
    await partner.send({ integration_id: 'OS-10457', mesage: 'Olá' });
    await exhaustAttempts(server);
    await choose(page, 'Ordens de serviço', 'Trocar a chave');
    expect(await dialog(page).getByRole('button', { name: 'Trocar a chave' }).isDisabled()).toBe(true);
    await page.getByLabel('Para confirmar').fill('Ordens de serviço');
    await press(dialog(page), 'Trocar a chave');
    const renewed = integrationApi(server.url, await takeSecret(page));
    expect([(await partner.create()).status, (await renewed.get('/documents/none')).status === 401]).toEqual([
      401,
      false,
    ]);
    await see(page, 'após 2 entregas perdidas seguidas');
    await choose(page, inbox.url, 'Editar');
    await page.getByLabel('URL').fill(`${inbox.url}?v=2`);
    await press(page, 'Salvar');
    await see(page, `${inbox.url}?v=2`);
    await check(page, 'application');

    const viewer = await openConsole(open, await addMember(server, acme, ['view_integrations']), '/integrations');
    const controls = viewer.getByRole('button', { name: /^(Nov[ao]|Editar|Religar|Testar|Reenviar|Dispensar|Ações)/ });
    await see(viewer, '1 desligada');
    await check(viewer, 'applications');
    await go(viewer, 'Ordens de serviço');
    await see(viewer, 'O destino respondeu HTTP 503.');
    expect(await controls.count()).toBe(0);
    await go(viewer, 'Referência');
    await see(viewer, 'X-MySign-Signature');
    await check(viewer, 'contract');
    await go(viewer, 'Entregas');
    await viewer.getByRole('searchbox').fill('OS-10457');
    await press(viewer, 'Documento enviado');
    await see(dialog(viewer), 'um envelope que você não pode abrir');
    expect([await dialog(viewer).getByRole('listitem').count(), await controls.count()]).toEqual([5, 0]);
    await see(dialog(viewer), 'Novas tentativas vão para');
    await check(viewer, 'delivery');
    await viewer.goto(`${server.url}/integrations/requests`);
    await see(viewer, 'Campos ignorados: mesage');
    await viewer.close();

    inbox.behaviour = answers(200);
    const details = { name: 'ACME LTDA', expires_at: '2027-01-20T12:00:00Z', cause: '421 Try again later' };
    for (const kind of ['certificate_expiring', 'mail_failing'] as const) {
      await raiseNotice(server.db, { workspaceId: acme.workspace_id, kind, subjectId: '', details }, new Date());
    }
    await go(page, 'Ver avisos');
    await see(page, 'O certificado da empresa vence em 20/01/2027');
    await see(page, 'Resposta recebida: “421 Try again later”');
    await check(page, 'notices');
    await press(page, 'Religar');
    await see(page, 'Reenviar todas (2)');
    await check(page, 'deliveries');
    await press(page, 'Reenviar todas (2)');
    await press(dialog(page), 'Reenviar');
    await see(page, 'Nenhuma entrega com esses filtros');
    await server.settle();
    await press(page, 'Só as perdidas');
    await see(page.getByRole('table'), 'Entregue');
    expect(inbox.events().slice(-2)).toEqual(['document_created', 'document_sent']);
    await press(page, 'Documento enviado');
    await see(dialog(page), '"integration_id": "OS-10457"');
    await check(page, 'own-delivery');
    await page.keyboard.press('Escape');

    await go(page, 'Webhooks');
    await press(page, 'Novo webhook');
    await page.getByLabel('Nome').fill('Painel financeiro');
    const panel = receiver.inbox();
    await page.getByLabel('URL').fill(panel.url);
    await page.getByLabel('Todos os eventos').check();
    await press(page, 'Salvar');
    await takeSecret(page);
    await check(page, 'endpoints');

    await choose(page, 'Painel financeiro', 'Editar');
    await page.getByText('O destino já recebe avisos de outro serviço?').click();
    await page.getByLabel('Segredo que o destino já usa').fill('curto');
    await page.getByLabel('Prefixo dos cabeçalhos').fill('X-Acme');
    await press(page, 'Salvar');
    await dialog(page).locator('[name=secret][aria-invalid=true]').waitFor();
    await page.getByLabel('Segredo que o destino já usa').fill('o segredo que o painel já tinha');
    await press(page, 'Salvar');
    await see(page, '••••inha');
    await press(page, 'Testar');
    await see(page, 'O teste chegou: HTTP 200');
    expect(panel.requests[0].headers).toHaveProperty('x-acme-signature');
  });

  test('the logo, colour and certificate reach signers, and a stale edit recovers', async () => {
    const authority = await startAuthority();
    onTestFinished(authority.close);
    const acme = await server.workspace();
    const owner = await logIn(server, acme.owner);
    const page = await openConsole(open, owner, '/settings');
    const logo = await sharp({ create: { width: 900, height: 300, channels: 3, background: '#7a1f5c' } })
      .jpeg()
      .toBuffer();
    await page.getByLabel('Cor da marca').fill('7A1F5C');
    await pickFile(page, 'Enviar logotipo', 'logo.jpg', logo);
    await page.getByRole('img', { name: 'Logotipo' }).waitFor();
    await owner.patch('/workspace', { json: { name: 'Acme Engenharia' }, ...ifMatch(2) });
    await press(page, 'Salvar alterações');
    await see(page, 'Alguém alterou este registro');
    await check(page, 'workspace');
    await press(page, 'Salvar alterações');
    await see(page, 'Configurações salvas');
    const { body: saved } = await owner.get('/workspace');
    expect(saved).toMatchObject({ name: 'Acme Engenharia', brandColor: '#7a1f5c' });
    await go(page, 'Auditoria');
    await see(page, 'Nome: de “Acme” para “Acme Engenharia”');
    await check(page, 'audit-changes');
    await page.goBack();

    await go(page, 'Certificado');
    await see(page, 'o emissor é desconhecido');
    await see(page, 'relógio da própria empresa');
    await check(page, 'certificate');
    await press(page, 'Enviar certificado');
    const good = authority.pfx(authority.issue('ACME ENGENHARIA LTDA'));
    for (const [file, password, answer] of [
      [good, 'errada', 'Senha incorreta para este certificado'],
      [
        authority.pfx(authority.issue('Antigo', { fromDays: -400, toDays: -35 })),
        'segredo',
        'Este certificado está vencido',
      ],
      [good, 'segredo', 'ACME ENGENHARIA LTDA'],
    ] as const) {
      await pickFile(page, 'Escolher arquivo', 'acme.pfx', file);
      await page.getByLabel('Senha do certificado').fill(password);
      await press(page, 'Usar este certificado');
      await see(page, answer);
    }

    await go(page, 'Cadastros');
    await press(page, 'Grupos de anexos');
    await press(page, 'Novo grupo');
    await page.getByLabel('Nome').fill('Admissão');
    await page.getByLabel('Documento 1', { exact: true }).fill('RG ou CNH');
    await check(page, 'catalogue-form');
    await press(page, 'Salvar');
    await see(page.getByRole('table'), 'RG ou CNH');
    await check(page, 'catalogues');
    const branch = (await owner.post('/catalogues/units', { json: { name: 'Recife' } })).body;
    await owner.post('/applications', { json: { name: 'Ordens', defaultUnitId: branch.id } });
    await press(page, 'Unidades');
    await choose(page, 'Recife', 'Editar');
    await page.getByText('Seu sistema já usa um id para este item?').click();
    await dialog(page).getByLabel('Id para as APIs').fill(acme.unit_id);
    await press(page, 'Salvar');
    await see(dialog(page), 'Este id já é o de “Matriz”.');
    await dialog(page).getByLabel('Id para as APIs').fill('FILIAL-2');
    await press(page, 'Salvar');
    await see(page.getByRole('table'), 'FILIAL-2');
    await choose(page, 'Recife', 'Excluir');
    await see(page, 'Aplicação “Ordens”: escolha outra unidade padrão.');
    await check(page, 'catalogue-needed');

    const envelope = await acme.api.send({ signers: [{ ...ANA, email: 'marca@example.com' }] });
    expect((await smtp.waitFor('marca@example.com')).html).toContain(saved.logoUrl);
    const signing = await open(envelope.signers[0].signing_url);
    await expect
      .poll(() => signing.locator('header img').evaluate((image) => image.naturalWidth), { timeout: 30_000 })
      .toBe(720);
    await signAll(envelope);
    await server.settle();
    const { file } = await filesOf(acme, envelope);
    const report = await verified(server.context.pdf, file, [pemOf(authority.root)], { now: server.clock.now() });
    expect(report).toMatchObject({ outcome: 'valid', signatures: [{ signer: { subject: 'ACME ENGENHARIA LTDA' } }] });
    expect((await owner.get('/audit?area=settings')).body.items.map(({ action }) => action)).toEqual(
      expect.arrayContaining([
        'workspace.logo_changed',
        'workspace.updated',
        'certificate.uploaded',
        'attachment_group.created',
      ]),
    );
  });
});
