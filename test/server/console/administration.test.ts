import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { HOUR } from '../../../src/domain/time.js';
import { raiseNotice, recordAudit } from '../../../src/features/workspaces/index.js';
import { CONSOLE_ROUTES } from '../../../src/http/console/routes.js';
import { leases, uploadBulk } from '../../support/bulk.js';
import { addMember, ifMatch, logIn } from '../../support/console.js';
import { envelopeApi } from '../../support/envelope-api.js';
import { call, outcome, succeeded } from '../../support/http.js';
import { useReceiver } from '../../support/receiver.js';
import { useServer } from '../../support/server.js';
import { signAll } from '../../support/signer.js';
import { makeTemplate } from '../../support/templates.js';
import { partnerOf } from '../webhooks/support.js';

const receiver = await useReceiver();
const server = await useServer(receiver.reachable());
const newKey = { json: { name: 'ERP', scopes: ['envelopes:read'] } };

async function administered(changes = {}) {
  const acme = await server.workspace(changes);
  return { ...acme, admin: await logIn(server, acme.owner) };
}

test('a 26th key is refused, and only its creator rolls a key', async () => {
  const acme = await administered({ api_keys: Array.from({ length: 24 }, (_, index) => ({ name: `k${index}` })) });
  const { id, token } = succeeded(await acme.admin.post('/api-keys', newKey));
  expect(outcome(await acme.admin.post('/api-keys', newKey))).toBe('409 too_many_api_keys');
  const colleague = await addMember(server, acme, ['manage_api_keys']);
  expect(outcome(await colleague.post(`/api-keys/${id}/roll`, ifMatch(1)))).toBe('403 permission_denied');
  const rolled = succeeded(await acme.admin.post(`/api-keys/${id}/roll`, ifMatch(1)));
  const statusWith = async (one) => (await envelopeApi(server.url, one).get('/envelopes')).status;
  expect([await statusWith(token), await statusWith(rolled.token)]).toEqual([401, 200]);
  expect(outcome(await acme.admin.post(`/api-keys/${id}/revoke`, ifMatch(1)))).toBe('412 stale_version');
});

test('no route shows a secret a second time, nor what is stored of it', async () => {
  const { admin, api } = await administered();
  const post = async (path, options) => succeeded(await admin.post(path, options));
  const key = await post('/api-keys', newKey);
  const application = await post('/applications', { json: { name: 'OS' } });
  const { url } = receiver.inbox();
  const subscription = await post(`/applications/${application.id}/subscriptions`, {
    json: { url, events: ['document_sent'] },
  });
  const endpoint = await post('/webhooks', { json: { name: 'BI', url, events: ['*'] } });
  const replaced = await post(`/webhooks/${endpoint.webhook.id}/secret`, ifMatch(1));
  await api.send();
  await server.settle();
  const [delivery] = (await admin.get('/deliveries')).body.items;
  const lists = CONSOLE_ROUTES.filter(({ method, path }) => method === 'GET' && !path.includes(':')).map(
    ({ path }) => path,
  );
  const records = [
    `/applications/${application.id}`,
    `/webhooks?applicationId=${application.id}`,
    `/deliveries/${delivery.id}`,
  ];
  let seen = '';
  for (const path of [...lists, ...records]) seen += (await admin.get(path)).bytes;
  seen += (await admin.patch(`/webhooks/${endpoint.webhook.id}`, { json: { name: 'DW' }, ...ifMatch(2) })).bytes;
  expect(seen).toContain(`"secretLastFour":"${subscription.secret.slice(-4)}"`);
  for (const secret of [key.token, application.key, subscription.secret, endpoint.secret, replaced.secret]) {
    expect(seen).not.toContain(secret.slice(-20));
  }
  expect(seen).not.toMatch(/"(tokenHash|keyHash|encryptedSecret)":/);
});

test("deliveries are found by what a partner quotes, and an envelope's title, code and data need the right to see it", async () => {
  const acme = await partnerOf(server, receiver.inbox().url, ['document_created']);
  const wanted = await acme.create({ integration_id: 'OS-1' });
  await acme.create({ integration_id: 'OS-2' });
  const viewer = await addMember(server, acme, ['view_integrations']);
  const find = async (client, reference) =>
    succeeded(await client.get(`/deliveries?${new URLSearchParams({ reference })}`)).items;
  const owner = await logIn(server, acme.owner);
  const [{ id, envelope }] = await find(owner, 'OS-1');
  expect(succeeded(await owner.get(`/deliveries/${id}`)).body).toContain('OS-1');
  expect(succeeded(await viewer.get(`/deliveries/${id}`))).toMatchObject({ id, body: null });
  expect(envelope).toMatchObject({ id: wanted.id, integrationId: 'OS-1', title: 'Ordem de serviço' });
  for (const reference of [
    ' OS-1 ',
    id.toUpperCase(),
    wanted.id,
    envelope.verificationCode.toLowerCase().replaceAll('-', ''),
  ]) {
    expect(await find(viewer, reference)).toMatchObject([{ id, envelope: { title: null, verificationCode: null } }]);
  }
  expect([await find(viewer, 'OS-3'), await find((await administered()).admin, wanted.id)]).toEqual([[], []]);
});

test('settings are checked', async () => {
  const { admin, api } = await administered();
  const change = async (json, version = 1) => outcome(await admin.patch('/workspace', { json, ...ifMatch(version) }));
  for (const json of [{ brandColor: 'red' }, { timezone: 'Mars' }, { defaultDeadlineDays: 0 }, { apiAccess: true }]) {
    expect(await change(json)).toMatch(/^4\d\d (invalid_parameter|unknown_field)$/);
  }
  expect([await change({ brandColor: ' #A0f ' }), await change({ name: 'Outra' })]).toEqual([
    '204',
    '412 stale_version',
  ]);
  await api.send();
  expect((await admin.get('/workspace')).body).toMatchObject({ name: 'Acme', brandColor: '#aa00ff', sentThisMonth: 1 });
});

test('a logo of any usual kind becomes an upright PNG, and anything else leaves the old one', async () => {
  const { admin } = await administered();
  const current = async () => (await admin.get('/workspace')).body;
  async function upload(bytes) {
    const body = new FormData();
    body.append('file', new Blob([bytes]), 'logo');
    return outcome(await admin.put('/workspace/logo', { body, ...ifMatch((await current()).version) }));
  }
  const image = () => sharp({ create: { width: 200, height: 100, channels: 3, background: 'red' } });
  const png = await image().png().toBuffer();
  for (const [bytes, width, height] of [
    [await image().toColourspace('cmyk').jpeg().toBuffer(), 200, 100],
    [await image().withMetadata({ orientation: 6 }).jpeg().toBuffer(), 100, 200],
    [await image().webp().toBuffer(), 200, 100],
    ['<svg xmlns="http://www.w3.org/2000/svg" width="30" height="10"><rect width="9" height="9"/></svg>', 720, 240],
  ]) {
    expect(await upload(bytes)).toBe('204');
    const served = await call('GET', server.url + (await current()).logoUrl);
    expect(await sharp(served.bytes).metadata()).toMatchObject({ format: 'png', space: 'srgb', width, height });
  }
  const { logoUrl, version } = await current();
  for (const bytes of ['', '%PDF-1.7', png.subarray(0, 90)]) expect(await upload(bytes)).toBe('422 logo_invalid');
  expect(await upload(Buffer.alloc(6 * 2 ** 20))).toBe('413 file_too_large');
  expect(outcome(await admin.delete('/workspace/logo', ifMatch(version)))).toBe('204');
  expect((await call('GET', server.url + logoUrl)).status).toBe(404);
});

test('a unit with a folder is archived with it, and comes back with it', async () => {
  const { admin } = await administered();
  const unit = succeeded(await admin.post('/catalogues/units', { json: { name: 'Recife' } }));
  succeeded(await admin.post('/catalogues/folders', { json: { name: 'Obras', unitId: unit.id } }));
  const folders = async () => (await admin.get('/catalogues/folders')).body.items;
  expect((await admin.delete(`/catalogues/units/${unit.id}`, ifMatch(1))).body).toEqual({ outcome: 'archived' });
  expect(await folders()).toMatchObject([{ path: ['Recife', 'Obras'], archivedAt: expect.any(String) }]);
  succeeded(await admin.post(`/catalogues/units/${unit.id}/restore`, ifMatch(2)));
  expect(await folders()).toMatchObject([{ archivedAt: null }]);
});

test('a unit stays while an application, a member, an invitation or a template could not send without it', async () => {
  const acme = await administered();
  const { admin } = acme;
  const post = async (path, json) => succeeded(await admin.post(path, { json }));
  const unit = await post('/catalogues/units', { name: 'Recife' });
  const application = await post('/applications', { name: 'OS', defaultUnitId: unit.id });
  const sender = await addMember(server, acme, ['send_envelopes'], { name: 'Só Recife', units: [unit.id] });
  await addMember(server, acme, ['send_envelopes'], { name: 'Em ambas', units: [unit.id, acme.unit_id] });
  await addMember(server, acme, ['view_audit_log'], { name: 'Só lê', units: [unit.id] });
  await post('/invitations', { name: 'Rui', email: 'rui@example.com', profileId: sender.profileId, units: [unit.id] });
  await makeTemplate(server.context, acme.owner, unit.id);
  const remove = () => admin.delete(`/catalogues/units/${unit.id}`, ifMatch(1));
  expect((await remove()).body.error).toMatchObject({
    code: 'invalid_state',
    meta: {
      blockers: [
        { kind: 'application', name: 'OS' },
        { kind: 'member', name: 'Só Recife' },
        { kind: 'invitation', name: 'Rui' },
        { kind: 'template', name: 'Contrato de locação' },
      ],
    },
  });
  const json = { defaultUnitId: acme.unit_id };
  succeeded(await admin.patch(`/applications/${application.id}`, { json, ...ifMatch(1) }));
  expect((await remove()).body.error.meta.blockers).toHaveLength(3);
});

test('a bulk send under way keeps a role even after its template is gone', async () => {
  const { admin, owner, unit_id: unitId } = await administered();
  const role = succeeded(await admin.post('/catalogues/roles', { json: { name: 'Locatária' } }));
  const slots = [
    { name: 'Inquilino', roleId: role.id },
    { name: 'Fiador', optional: true },
  ];
  const template = await makeTemplate(server.context, owner, unitId, { slots });
  const { id } = await (await uploadBulk(admin, template.id, leases(1, 'papel'))).check();
  succeeded(await admin.delete(`/templates/${template.id}`, ifMatch(1)));
  const plan = async () => succeeded(await admin.get(`/catalogues/roles/${role.id}/removal`));
  expect((await plan()).blockers).toEqual([]);
  // Really started, it would be over at once.
  await server.db.updateTable('bulkSends').set({ status: 'sending' }).where('id', '=', id).execute();
  expect(await plan()).toMatchObject({ outcome: 'blocked', blockers: [{ kind: 'bulkSend' }] });
});

test('empty folders are deleted together, and what a removal changes is told beforehand', async () => {
  const { admin, unit_id: unitId } = await administered();
  const post = async (path, json) => succeeded(await admin.post(path, { json }));
  const plan = async (kind, id) => succeeded(await admin.get(`/catalogues/${kind}/${id}/removal`));
  async function nested(name) {
    const outer = await post('/catalogues/folders', { name, unitId });
    return [outer, await post('/catalogues/folders', { name: '2026', unitId, parentId: outer.id })];
  }
  const [empty] = await nested('Vazia');
  expect((await admin.delete(`/catalogues/folders/${empty.id}`, ifMatch(1))).body).toEqual({ outcome: 'deleted' });
  expect((await admin.get('/catalogues/folders')).body.items).toEqual([]);

  const [outer, inner] = await nested('Obras');
  await post('/applications', { name: 'OS', defaultUnitId: unitId, defaultFolderId: inner.id });
  expect(await plan('folders', outer.id)).toMatchObject({ outcome: 'archived', unfiled: [{ name: 'OS' }] });

  const other = await administered({ api_keys: [{ name: 'ERP' }] });
  const removal = async () => (await other.admin.get(`/catalogues/units/${other.unit_id}/removal`)).body;
  expect(await removal()).toMatchObject({ outcome: 'lastUnit' });
  succeeded(await other.admin.post('/catalogues/units', { json: { name: 'Recife' } }));
  expect((await removal()).moved).toEqual({ unit: 'Recife', keys: [{ kind: 'apiKey', name: 'ERP' }] });
});

test('the CSV has every entry once, and no cell that a spreadsheet would run', async () => {
  const { admin, owner, workspace_id: workspaceId } = await administered();
  const names = ['=1+1', '+55', '-2', '@SOMA(A1)', ...Array.from({ length: 600 }, (_, index) => `"Ação"; $& ${index}`)];
  await server.context.db.transact(async (tx) => {
    for (const name of names) {
      await recordAudit(
        tx,
        { ...owner, name },
        { workspaceId, action: 'role.created', details: { name } },
        server.clock.now(),
      );
    }
  });
  const { bytes } = await admin.get('/audit/csv?area=settings&locale=en');
  const lines = bytes
    .toString()
    .split('\r\n')
    .filter((line) => line.includes('role.created'))
    .reverse();
  const rows = lines.map((line) => line.split(',').map((cell) => cell.slice(1, -1).replaceAll('""', '"')));
  const asText = names.map((name, index) => (index < 4 ? `'${name}` : name));
  expect([rows.map((row) => row[5]), rows.map((row) => row[1])]).toEqual([asText, asText]);
  expect(rows[4][3]).toBe('Created the role “"Ação"; $& 0”');
  expect((await admin.get('/audit?to=2020-01-01')).body.total).toBe(0);
});

test('an audit entry says what changed, from what to what, and never a secret', async () => {
  const { admin } = await administered();
  const newest = async (locale = 'pt-BR') => {
    const [{ sentence, changes, note }] = succeeded(await admin.get(`/audit?locale=${locale}`)).items;
    return [sentence, ...changes, note].filter(Boolean);
  };
  const json = { name: 'Acme Sul', cpfPolicy: 'required', reminderDays: 3, brandColor: '#112233' };
  succeeded(await admin.patch('/workspace', { json, ...ifMatch(1) }));
  expect((await newest()).sort()).toEqual([
    'Alterou as configurações da empresa',
    'Cor: de padrão para “#112233”',
    'Dias entre lembretes: de nunca para 3',
    'Exigência de CPF: de opcional para obrigatório',
    'Nome: de “Acme” para “Acme Sul”',
  ]);

  const profile = { name: 'Jurídico', permissions: ['send_envelopes'] };
  const { id } = succeeded(await admin.post('/access-profiles', { json: profile }));
  const changed = { ...profile, permissions: ['see_full_cpf'] };
  succeeded(await admin.put(`/access-profiles/${id}`, { json: changed, ...ifMatch(1) }));
  expect(await newest('en')).toEqual([
    'Changed the access profile “Jurídico”',
    'Permissions: added “See full CPFs”; removed “Send and change envelopes”',
  ]);

  const { url } = receiver.inbox();
  const endpoint = { name: 'BI', url: `${url}?token=first-secret`, events: ['*'] };
  const { webhook } = succeeded(await admin.post('/webhooks', { json: endpoint }));
  const moved = { ...endpoint, name: 'Painel', url: `${url}?token=second-secret` };
  succeeded(await admin.patch(`/webhooks/${webhook.id}`, { json: moved, ...ifMatch(1) }));
  expect(await newest()).toEqual(['Alterou o webhook “Painel”', 'Nome: de “BI” para “Painel”', 'Mudou: URL']);
  succeeded(await admin.post(`/webhooks/${webhook.id}/test`));
  expect(await newest()).toEqual(['Testou o webhook “Painel”', 'Resposta HTTP: 200']);

  const sms = { accountSid: `AC${'0'.repeat(32)}`, sender: 'Acme', deliveryReports: false, authToken: 'third-secret' };
  succeeded(await admin.put('/channels/sms', { json: sms, ...ifMatch(0) }));
  succeeded(
    await admin.put('/channels/sms', { json: { ...sms, sender: 'Sul', authToken: 'fourth-secret' }, ...ifMatch(1) }),
  );
  expect((await newest()).slice(1)).toEqual(['Remetente: de “Acme” para “Sul”', 'Mudou: Auth Token']);
  expect((await admin.get('/audit/csv')).bytes.toString()).not.toContain('-secret');
});

test('the audit log finds what a person did and what was done to them, after they have left too', async () => {
  const acme = await administered();
  const colleague = await addMember(server, acme, ['manage_api_keys']);
  const { user } = succeeded(await colleague.get('/session'));
  succeeded(await colleague.post('/api-keys', newKey));
  succeeded(await acme.admin.post('/api-keys', newKey));
  const units = [acme.unit_id];
  const profileId = succeeded(
    await acme.admin.post('/access-profiles', { json: { name: 'Leitor', permissions: [] } }),
  ).id;
  succeeded(await acme.admin.put(`/members/${user.id}`, { json: { profileId, units }, ...ifMatch(1) }));
  succeeded(await acme.admin.delete(`/members/${user.id}`));

  expect(succeeded(await acme.admin.get('/audit/people')).items).toContainEqual({ id: user.id, name: user.name });
  const { items } = succeeded(await acme.admin.get(`/audit?person=${user.id}`));
  expect(items.map(({ action }) => action)).toEqual(['member.removed', 'member.changed', 'api_key.created']);
  expect(items[1].changes).toEqual([
    expect.stringMatching(/^Perfil: de “.+” para “Leitor”$/),
    expect.stringMatching(/^Unidades: de todas para “.+”$/),
  ]);
  const stranger = (await administered()).admin;
  expect(succeeded(await stranger.get(`/audit?person=${user.id}`)).total).toBe(0);
  expect(JSON.stringify(succeeded(await stranger.get('/audit/people')))).not.toContain(user.id);
});

test('the audit log gives a verification code only to a reader who may open the envelope', async () => {
  const acme = await administered();
  const envelope = await acme.api.send();
  await signAll(envelope);
  await server.settle();
  succeeded(await acme.api.artifact(envelope.id, 'signed'));
  const { verificationCode } = succeeded(await acme.admin.get(`/envelopes/${envelope.id}`));
  const auditor = await addMember(server, acme, ['view_audit_log']);
  const newest = async (reader) => succeeded(await reader.get('/audit')).items[0].sentence;
  await expect.poll(() => newest(acme.admin)).toBe(`Baixou um arquivo do envelope “${verificationCode}”`);
  expect(await newest(auditor)).toBe(`Baixou um arquivo do envelope “${envelope.id}”`);
  for (const path of ['/audit', '/audit/csv']) {
    expect(String((await acme.admin.get(path)).bytes)).toContain(verificationCode);
    expect(String((await auditor.get(path)).bytes)).not.toContain(verificationCode);
  }

  succeeded(await acme.admin.post(`/envelopes/${envelope.id}/trash`));
  succeeded(await acme.admin.delete(`/envelopes/${envelope.id}`));
  expect(await newest(auditor)).toBe(`Excluiu definitivamente o envelope “${verificationCode}”`);
});

test('a notice is for those it concerns, and stays until it is dealt with', async () => {
  const acme = await administered();
  const { id: envelopeId } = await acme.api.send({ title: 'Reservado' });
  const failure = {
    workspaceId: acme.workspace_id,
    subjectId: envelopeId,
    envelopeId,
    details: { title: 'Reservado', name: '7KQ2-M9XD-4TRB-8HNW' },
  };
  await raiseNotice(server.db, { ...failure, kind: 'certification_failed' }, server.clock.now());
  const integrator = await addMember(server, acme, ['view_integrations', 'manage_integrations']);
  const keeper = await addMember(server, acme, ['manage_settings']);
  const shown = await keeper.get('/notices');
  const [{ id }] = shown.body.items;
  expect(shown.bytes.toString()).not.toMatch(/Reservado|7KQ2/);
  expect((await integrator.get('/notices')).body.total).toBe(0);
  expect(outcome(await integrator.post(`/notices/${id}/dismiss`))).toBe('404 not_found');
  succeeded(await keeper.post(`/notices/${id}/dismiss`));
  expect((await acme.admin.get('/notices')).body.total).toBe(0);
});

test('a certification that failed is tried again from its notice', async () => {
  const { admin, api } = await administered();
  const envelope = await api.send();
  const failing = vi.spyOn(server.context.storage, 'save').mockRejectedValue(new Error('The disk said no.'));
  await signAll(envelope);
  await server.settle();
  for (let retries = 0; retries < 3; retries++) {
    server.clock.advance(HOUR / 4);
    await server.settle();
  }
  const [notice] = (await admin.get('/notices')).body.items;
  expect(notice).toMatchObject({
    kind: 'certification_failed',
    envelope: { title: 'Contrato' },
    details: { reason: 'fault' },
  });
  failing.mockRestore();
  succeeded(await admin.post(`/notices/${notice.id}/retry`));
  await server.settle();
  expect([(await admin.get('/notices')).body.total, (await api.artifact(envelope.id, 'signed')).status]).toEqual([
    0, 200,
  ]);
});

test('a stale tab cannot remove the certificate', async () => {
  const { admin } = await administered();
  const { version } = succeeded(await admin.get('/certificate'));
  succeeded(await admin.patch('/workspace', { json: { name: 'Acme Sul' }, ...ifMatch(version) }));
  expect(outcome(await admin.delete('/certificate'))).toBe('428 version_required');
  expect(outcome(await admin.delete('/certificate', ifMatch(version)))).toBe('412 stale_version');
  expect(outcome(await admin.delete('/certificate', ifMatch(version + 1)))).toBe('404 not_found');
});
