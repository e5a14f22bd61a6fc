import { PDFDocument } from 'pdf-lib';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../../src/domain/time.js';
import { deleteEnvelope, trashEnvelope } from '../../../src/features/envelopes/index.js';
import { createApplication } from '../../../src/features/partners/index.js';
import { createEntry, removeEntry } from '../../../src/features/workspaces/index.js';
import { sha256Hex } from '../../../src/platform/secrets.js';
import { ANA, BRUNO, IDENTITY } from '../../support/envelope-api.js';
import { call, outcome } from '../../support/http.js';
import { base64File, integrationApi } from '../../support/integration-api.js';
import { useSmtp } from '../../support/mail.js';
import { notPdf, passwordPdf, samplePdf, truncatedPdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { someone } from '../../support/signing-cases.js';
import { changeWorkspace, expectRefusal, invitedTo, NO_SUCH_ID, trailOf } from '../partners/helpers.js';

const smtp = await useSmtp();
const server = await useServer({ settings: { SMTP_URL: smtp.url } });
const workspace = await server.workspace({
  applications: [{ name: 'OS' }, { name: 'No unit', default_unit: false }, { name: 'Attaching', attachments: true }],
});
const { owner, unit_id } = workspace;
const [api, unitless, attaching] = workspace.partners;

const SIMPLE = { required_assurance_level: 'simple' };
const signer = (changes) => ({ signers: [{ ...ANA, ...IDENTITY, ...changes }] });
const good = base64File(await samplePdf());
const damaged = base64File(await truncatedPdf(), 'anexo.pdf');
const add = (catalogue, given) => createEntry(server.context, owner, catalogue, given);
const send = (id) => api.post(`/documents/${id}/send`);

test('by default a document is a parallel draft with advanced signers, and nobody is invited', async () => {
  const file = await samplePdf();
  const answer = await api.create({ signers: [ANA, BRUNO].map((person) => ({ ...person, ...IDENTITY })) });
  const defaults = { required_assurance_level: 'advanced', notification_channel: 'email', invited_at: null };
  expect(answer.status).toBe(201);
  expect(answer.body).toMatchObject({
    integration_id: null,
    status: 'draft',
    signing_mode: 'parallel',
    unit_id,
    folder_id: null,
    seal_error: null,
    files: [{ name: 'os.pdf', size: file.length, sha256: sha256Hex(file) }],
    signers: [1, 2].map((routing_order) => ({ ...defaults, routing_order, document_last_four: '4725' })),
    artifacts: [],
    sent_at: null,
  });
  expect(String(answer.bytes)).not.toMatch(/529\.?982/);
  expect(await invitedTo(server, answer.body.id)).toEqual([]);
});

test('several files are sealed into one PDF, in order, with no fields', async () => {
  const files = await Promise.all(
    [300, 400, 500].map(async (width) => base64File(await samplePdf({ size: [width, 800] }))),
  );
  const { id, status, artifacts } = await api.send({ files });
  expect([status, artifacts]).toEqual(['sent', ['sealed']]);
  const { bytes } = await call('GET', (await api.artifactUrl(id, 'sealed')).body.url);
  expect((await PDFDocument.load(bytes)).getPages().map((page) => page.getWidth())).toEqual([300, 400, 500]);
  expect(await server.db.selectFrom('fields').select('id').where('envelopeId', '=', id).execute()).toEqual([]);
});

test('in a sequence each lane is invited when the one before has signed', async () => {
  const signers = [20, 5, 5].map((routing_order) => someone('Ana Souza', { routing_order, ...SIMPLE }));
  const { id } = await api.send({ signing_mode: 'sequential', signers });
  const invited = async () => (await api.read(id)).signers.map(({ invited_at }) => invited_at !== null);
  for (const { email } of signers.slice(1)) {
    expect(await invited()).toEqual([false, true, true]);
    await signerAt((await smtp.waitFor(email)).link).sign();
  }
  expect(await invited()).toEqual([true, true, true]);
  await signerAt((await smtp.waitFor(signers[0].email)).link).sign();
  expect(await api.read(id)).toMatchObject({ status: 'completed', completed_at: expect.any(String) });
});

describe.each([false, true])('with send_immediately %s', (send_immediately) => {
  test.each([
    ['integration.files_required', { files: undefined }, 'files'],
    ['integration.files_required', { files: [] }, 'files'],
    ['integration.signers_required', { signers: null }, 'signers'],
    ['integration.signers_required', { signers: [] }, 'signers'],
    ['document.file_not_pdf', { files: [good, damaged, base64File(notPdf(), 'nota.txt')] }, 'nota.txt'],
    ['document.file_not_pdf', { files: [base64File(Buffer.alloc(0))] }, 'empty'],
    ['document.duplicate_signer', { signers: [ANA, ANA].map((one) => ({ ...one, ...SIMPLE })) }, 'signers[1]'],
    ['document.invalid_document_number', signer({ document_number: '52998224726' }), 'CPF'],
    ['document.assurance_data_missing', { signers: [ANA] }, 'document_number and birth_date'],
    ['document.qualified_not_available', signer({ required_assurance_level: 'qualified' }), 'qualified'],
    ['document.expires_at_in_past', { expires_at: '2020-01-01T00:00:00Z' }, 'past'],
    ['document.unit_not_found', { unit_id: NO_SUCH_ID }, 'unit_id'],
    ['document.unit_not_found', { unit_id: '\0' }, 'unit_id'],
    ['document.folder_not_found', { folder_id: 12 }, 'folder_id'],
    ['document.role_not_found', signer({ role_id: 'witness' }), 'signers[0].role_id'],
  ])('mysign.%s (case %#) leaves nothing', (code, changes, cause) =>
    expectRefusal(server, () => api.create({ send_immediately, ...changes }), `422 mysign.${code}`, cause),
  );
});

describe('a file that cannot be sealed', async () => {
  test.each([
    [damaged, 'cut short'],
    [base64File(await passwordPdf(), 'anexo.pdf'), 'password'],
  ])('leaves a draft that says why (case %#)', async (file, cause) => {
    const { status, body } = await api.create({ send_immediately: true, files: [good, file] });
    expect([status, body.status, body.artifacts]).toEqual([201, 'draft', []]);
    expect(body.seal_error).toMatch(new RegExp(`"anexo.pdf".*${cause}`));
    expect(await api.read(body.id)).toEqual(body);
    expect((await send(body.id)).body).toEqual(body);
    expect(await invitedTo(server, body.id)).toEqual([]);
  });

  test('is reported by a later sending too, until one succeeds', async () => {
    const { id } = await api.draft({ files: [good, damaged] });
    expect(await send(id)).toMatchObject({ status: 200, body: { seal_error: expect.stringContaining('anexo.pdf') } });
    await server.db
      .deleteFrom('envelopeFiles')
      .where((row) => row.and({ envelopeId: id, position: 1 }))
      .execute();
    expect((await send(id)).body).toMatchObject({ status: 'sent', seal_error: null });
  });
});

describe('a draft', () => {
  test('is sent once, however often it is asked', async () => {
    const { id } = await api.draft({ files: [good, good] });
    const answers = await Promise.all([send(id), send(id), send(id)]);
    for (const { status, body } of [...answers, await send(id)]) expect([status, body.status]).toEqual([200, 'sent']);
    expect(await invitedTo(server, id)).toEqual([ANA.email]);
  });

  test('is not sent once it is canceled, in the trash or past its deadline', async () => {
    const expires_at = new Date(server.clock.now().getTime() + DAY).toISOString();
    const [canceled, trashed, late] = [await api.draft(), await api.draft(), await api.draft({ expires_at })];
    await api.cancel(canceled.id);
    await trashEnvelope(server.context, owner, trashed.id);
    server.clock.advance(2 * DAY);
    await expectRefusal(server, () => send(canceled.id), '409 mysign.document.envelope_closed');
    await expectRefusal(server, () => send(trashed.id), '409 mysign.document.invalid_state');
    await expectRefusal(server, () => send(late.id), '422 mysign.document.expires_at_in_past');
  });

  test('may be made past the quota, but not sent', async () => {
    await changeWorkspace(server, workspace, { monthlyEnvelopes: 0 });
    const { id } = await api.draft();
    const damaged = base64File(await truncatedPdf());
    const sendWith = (second) => () => api.create({ send_immediately: true, files: [good, second] });
    for (const attempt of [() => send(id), sendWith(good), sendWith(damaged)]) {
      await expectRefusal(server, attempt, '402 mysign.document.envelope_quota_exceeded');
    }
    await changeWorkspace(server, workspace, { monthlyEnvelopes: null });
  });
});

test('cancelling needs a reason, which joins the trail', async () => {
  const { id } = await api.send();
  for (const json of [undefined, {}, { reason: ' ' }, { reason: 'a'.repeat(501) }]) {
    const attempt = () => api.post(`/documents/${id}/cancel`, { json });
    const { details } = await expectRefusal(server, attempt, '422 mysign.integration.invalid_request');
    expect(details).toMatchObject([{ path: 'reason' }]);
  }
  const canceled = { status: 'canceled', canceled_at: expect.any(String), signers: [{ status: 'canceled' }] };
  expect((await api.cancel(id, 'Desistiu')).body).toMatchObject(canceled);
  expect(await trailOf(server, id, 'envelope_canceled')).toEqual([{ reason: 'Desistiu' }]);
  await expectRefusal(server, () => api.cancel(id), '409 mysign.document.envelope_closed');
});

describe('integration_id', () => {
  test('makes a repeat answer 200 before its body is looked at, for this application alone', async () => {
    const first = await api.create({ integration_id: 'OS-1' });
    expect([first.status, first.headers.has('x-idempotent-replay')]).toEqual([201, false]);
    const now = (await send(first.body.id)).body;
    for (const changes of [{}, { expires_at: '2020-01-01' }, { files: [], title: 5 }]) {
      const { status, headers, body } = await api.create({ integration_id: 'OS-1', ...changes });
      expect([status, headers.get('x-idempotent-replay'), body]).toEqual([200, 'true', now]);
    }
    expect((await attaching.create({ integration_id: 'OS-1' })).status).toBe(201);
    for (const integration_id of ['os-1', '', '', null])
      expect((await api.create({ integration_id })).status).toBe(201);
  });

  test.each(['2027/0042/', 'nº 7 ?#%41+', 'artifacts/sealed/url', 'ç'.repeat(120)])(
    '%s can be looked up',
    async (key) => {
      const document = await api.draft({ integration_id: key });
      expect((await api.get(`/documents/by-integration-id/${encodeURIComponent(key)}`)).body).toEqual(document);
    },
  );

  test('is found when a proxy has decoded its slash, and is refused once its document is deleted', async () => {
    const { id } = await api.draft({ integration_id: 'OS/9' });
    expect((await api.get('/documents/by-integration-id/OS/9')).body.id).toBe(id);
    await trashEnvelope(server.context, owner, id);
    await deleteEnvelope(server.context, owner, id);
    expect(outcome(await api.get('/documents/by-integration-id/OS/9'))).toBe(
      '404 mysign.integration.document_not_found',
    );
    await expectRefusal(server, () => api.create({ integration_id: 'OS/9' }), '409 mysign.document.envelope_deleted');
  });
});

describe('catalogues', () => {
  test("a unit is needed, and the application's folder is used only where it fits", async () => {
    await expectRefusal(server, unitless.create, '422 mysign.integration.unit_required');
    expect((await unitless.draft({ unit_id: unit_id.toUpperCase() })).unit_id).toBe(unit_id);
    const branch = await add('units', { name: 'Filial' });
    const folder = await add('folders', { name: 'Ordens', unitId: unit_id, parentId: null });
    const settings = { name: 'Filing', defaultUnitId: unit_id, defaultFolderId: folder.id };
    const filing = integrationApi(server.url, (await createApplication(server.context, owner, settings)).key);
    expect(await filing.draft()).toMatchObject({ unit_id, folder_id: folder.id });
    expect(await filing.draft({ unit_id: branch.id })).toMatchObject({ unit_id: branch.id, folder_id: null });
    const misplaced = () => api.create({ unit_id: branch.id, folder_id: folder.id });
    await expectRefusal(server, misplaced, '422 mysign.document.folder_not_found');

    expect((await api.get('/folders')).body).toEqual({ data: [{ id: folder.id, name: 'Ordens' }] });
    await removeEntry(server.context, owner, 'folders', folder);
    expect((await api.get('/folders')).body).toEqual({ data: [] });
    expect((await filing.draft()).folder_id).toBeNull();
    await expectRefusal(server, () => api.create({ folder_id: folder.id }), '422 mysign.document.folder_not_found');
  });

  test('a signer takes a role from the list', async () => {
    const { data } = (await api.get('/roles')).body;
    expect(data.map(({ name }) => name)).toEqual(['Parte', 'Contratante', 'Contratada', 'Testemunha']);
    expect((await api.draft(signer({ role_id: data[3].id }))).signers[0].role_id).toBe(data[3].id);
  });

  test('an attachment group is ignored unless attachments are on', async () => {
    const group = await add('attachmentGroups', { name: 'Identidade', items: [{ label: 'RG', required: true }] });
    const asked = async (partner, attachment_group_id) => {
      const { id } = await partner.send(signer({ attachment_group_id }));
      return server.db.selectFrom('attachments').select('label').where('envelopeId', '=', id).execute();
    };
    for (const id of [group.id, NO_SUCH_ID, 'anything']) expect(await asked(api, id)).toEqual([]);
    expect(await asked(attaching, group.id)).toEqual([{ label: 'RG' }]);
    const unknown = () => attaching.create(signer({ attachment_group_id: NO_SUCH_ID }));
    await expectRefusal(server, unknown, '422 mysign.document.attachment_group_not_found');
  });
});
