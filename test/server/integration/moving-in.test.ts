import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { setOpenToApi } from '../../../src/features/authoring/index.js';
import { findEnvelope, resendInvitation } from '../../../src/features/envelopes/index.js';
import { ifMatch, logIn } from '../../support/console.js';
import { ANA } from '../../support/envelope-api.js';
import { outcome, succeeded } from '../../support/http.js';
import { type Behaviour, useReceiver } from '../../support/receiver.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { makeTemplate } from '../../support/templates.js';

const receiver = await useReceiver();
const server = await useServer(receiver.reachable());

// The ERP, as it was written for another service: its ids, its secret, its body and its receiver.
const UNIT = '3F2B8C1E-6D4A-4E0B-9A57-0C1D2E3F4A5B';
const SECRET = 'b7d1f0c2a94e4f6d8c3b5a7e9f102d4c';
const BODY = {
  integration_id: 'OS-10457',
  unit_id: UNIT,
  folder_id: 17,
  title: 'Ordem de serviço 10457',
  send_immediately: true,
  files: [{ name: 'os.pdf', content_base64: Buffer.from(await samplePdf()).toString('base64') }],
  signers: [{ ...ANA, role_id: 'CLI', required_assurance_level: 'simple', attachment_group_id: '9' }],
};

const erpReceiver =
  (statuses: string[]): Behaviour =>
  (response, { headers, raw }) => {
    const digest = createHmac('sha256', SECRET).update(`${headers['x-mysign-timestamp']}.${raw}`).digest('hex');
    if (headers['x-mysign-signature'] !== `sha256=${digest}`) return void response.writeHead(401).end();
    const { document } = JSON.parse(String(raw));
    statuses.push(`${document.integration_id} ${document.status}`);
    response.writeHead(200).end();
  };

const CATALOGUES = {
  units: [
    { id: '1', name: 'Manaus' },
    { id: UNIT, name: 'Belém' },
  ],
  folders: [{ id: 17, name: 'Ordens de serviço', unit_id: UNIT }],
  roles: [
    { id: 'CLI', name: 'Cliente' },
    { id: 1, name: 'testemunha' },
  ],
};
const movedIn = (changes = {}) => server.workspace({ ...CATALOGUES, applications: [{ name: 'ERP' }], ...changes });
const listed = async (api, path: string) => succeeded(await api.get(path)).data;

test('an ERP keeps its ids, its body, its secret and its receiver', async () => {
  const statuses: string[] = [];
  const { url } = receiver.inbox(erpReceiver(statuses));
  const subscriptions = [{ url, events: ['document_sent', 'document_certified'], secret: SECRET }];
  const neighbour = await movedIn();
  const { partner, owner, unit_id } = await movedIn({ applications: [{ name: 'ERP', subscriptions }] });
  const answer = await partner.post('/documents', { json: BODY });
  const ids = { unit_id: UNIT.toLowerCase(), folder_id: '17', signers: [{ role_id: 'CLI' }] };
  expect([answer.status, answer.body]).toMatchObject([201, { ...ids, status: 'sent' }]);

  const { id, signers } = answer.body;
  const link = (await resendInvitation(server.context, owner, id, signers[0].id)).get(signers[0].id);
  succeeded(await signerAt(link).sign());
  await server.settle();
  expect(statuses).toEqual(['OS-10457 sent', 'OS-10457 completed']);
  expect(await partner.read(id)).toMatchObject({ ...ids, artifacts: expect.arrayContaining(['certified']) });

  const theirs = succeeded(await neighbour.partner.post('/documents', { json: BODY }));
  for (const [member, documentId] of [
    [owner, id],
    [neighbour.owner, theirs.id],
  ]) {
    const { envelope } = await findEnvelope(server.db, member, documentId);
    const unit = await server.db.selectFrom('units').selectAll().where('id', '=', envelope.unitId).execute();
    expect(unit).toMatchObject([{ name: 'Belém', workspaceId: member.workspaceId }]);
  }
  expect([unit_id, (await partner.draft()).unit_id]).toEqual(['1', '1']);
  expect((await listed(partner, '/units')).map(({ name }) => name)).toEqual(['Manaus', 'Belém']);
  expect((await listed(partner, '/roles')).slice(3)).toEqual([{ id: '1', name: 'testemunha' }, CATALOGUES.roles[0]]);
  const stranger = await server.workspace({ applications: [{ name: 'ERP' }] });
  expect(outcome(await stranger.partner.post('/documents', { json: BODY }))).toBe('422 mysign.document.unit_not_found');
});

test("the Envelope API takes and shows the same ids, and a key's endpoint is provisioned with its secret", async () => {
  const inbox = receiver.inbox();
  const webhooks = [
    { name: 'ERP', url: inbox.url, events: ['envelope.sent'], secret: SECRET, header_prefix: 'X-Acme' },
  ];
  const { api, owner } = await movedIn({ api_keys: [{ name: 'erp', rate_limit_per_second: 1000, webhooks }] });
  expect(await listed(api, '/folders')).toEqual([{ id: '17', name: 'Ordens de serviço', unit_id: UNIT.toLowerCase() }]);
  const stored = async (table: 'folders' | 'roles', givenId: string) =>
    server.db
      .selectFrom(table)
      .selectAll()
      .where((row) => row.and({ workspaceId: owner.workspaceId, givenId }))
      .executeTakeFirst();
  const [folder, role] = [await stored('folders', '17'), await stored('roles', 'CLI')];
  const slots = [{ name: 'Cliente', roleId: role.id }];
  const template = await makeTemplate(server.context, owner, folder.unitId, { slots, boxes: [] });
  await setOpenToApi(server.context, { member: owner, id: template.id, version: template.version }, true);
  expect(await listed(api, '/templates')).toMatchObject([{ slots: [{ role_id: 'CLI' }] }]);

  for (const changes of [
    { unit_id: UNIT, folder_id: '17', signers: [{ ...ANA, role_id: 'CLI' }] },
    { folder_id: folder.id, signers: [{ ...ANA, role_id: role.id.toUpperCase() }] },
    {
      file: undefined,
      template_id: template.id,
      folder_id: '17',
      signers: [{ ...ANA, slot: 'Cliente', role_id: 'CLI' }],
    },
  ]) {
    const { envelope, signers } = await findEnvelope(server.db, owner, (await api.send(changes)).id);
    expect([envelope.folderId, signers[0].roleId]).toEqual([folder.id, role.id]);
  }
  for (const role_id of ['cli', '17', 'CLI\0']) {
    expect(outcome(await api.create({ signers: [{ ...ANA, role_id }] }))).toBe('422 role_not_found');
  }
  await server.settle();
  const [{ headers, raw }] = inbox.requests;
  const digest = createHmac('sha256', SECRET).update(`${headers['x-acme-timestamp']}.${raw}`).digest('hex');
  expect(headers['x-acme-signature']).toBe(`sha256=${digest}`);
});

test('a member gives, changes and takes away an id, which no other entry of its kind may have', async () => {
  const { partner, owner } = await movedIn();
  const desk = await logIn(server, owner);
  const [manaus] = succeeded(await desk.get('/catalogues/units')).items;
  const add = (givenId) => desk.post('/catalogues/units', { json: { name: 'Recife', givenId } });
  for (const taken of [' 1 ', UNIT, manaus.id]) expect(outcome(await add(taken))).toBe('409 id_in_use');
  const { id } = succeeded(await add('17'));
  const document = await partner.draft({ unit_id: 17 });
  const give = (givenId, version: number) =>
    desk.patch(`/catalogues/units/${id}`, { json: { givenId }, ...ifMatch(version) });
  expect(outcome(await give('1', 1))).toBe('409 id_in_use');
  succeeded(await give('REC', 1));
  expect((await partner.read(document.id)).unit_id).toBe('REC');
  expect(outcome(await partner.create({ unit_id: 17 }))).toBe('422 mysign.document.unit_not_found');
  succeeded(await give(null, 2));
  expect((await partner.read(document.id)).unit_id).toBe(id);
});

test.each([
  [
    {
      units: [
        { id: UNIT, name: 'A' },
        { id: UNIT.toLowerCase(), name: 'B' },
      ],
    },
    'units[1].id is given twice',
  ],
  [
    {
      roles: [
        { id: 1, name: 'Cliente' },
        { id: 2, name: 'cliente' },
      ],
    },
    'roles[1].name is given twice',
  ],
  [{ folders: [{ id: 1, name: 'A', unit_id: 3 }] }, 'folders[0].unit_id is not the id of any'],
])('a provisioning file with fault %# is refused by name, and makes nothing', async (changes, cause) => {
  const count = async () => (await server.db.selectFrom('workspaces').select('id').execute()).length;
  const before = await count();
  await expect(movedIn(changes)).rejects.toThrow(cause);
  expect(await count()).toBe(before);
});
