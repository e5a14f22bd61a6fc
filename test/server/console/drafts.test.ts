import { expect, test } from 'vitest';
import { HOUR } from '../../../src/domain/time.js';
import { createCertifier, MARK_BOX } from '../../corpus/certifier.js';
import { addMember, ifMatch } from '../../support/console.js';
import { envelopeDesk, fileForm, JOAO, MARIA, SIGNATURE, workspaceWithDesk } from '../../support/console-envelopes.js';
import { outcome, succeeded } from '../../support/http.js';
import { notPdf, passwordPdf, samplePdf, truncatedPdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';

const server = await useServer();
const workspace = await workspaceWithDesk(server, { owner: { saved_signature: 'Olga Lima' } });
const { desk } = workspace;
const [twoPages, threePages] = [await samplePdf({ pages: 2 }), await samplePdf({ pages: 3 })];
const fieldOn = (page: number, { id }) => ({ ...SIGNATURE, page, signerId: id });
const parallel = (signers: object[], rest = {}) => ({ signingOrder: 'parallel', signers, ...rest });

test('two files with placed fields are signed in sequence and certified', async () => {
  const draft = await desk.draft({ files: [twoPages, threePages], signers: [JOAO, MARIA], order: 'sequential' });
  const fields = [fieldOn(2, draft.signers[0]), fieldOn(5, draft.signers[1])];
  const sent = succeeded(await desk.send(succeeded(await desk.put(draft, 'fields', { fields }))));
  expect(sent).toMatchObject({ status: 'sent', seal: { pages: 5 }, fields });
  expect(sent.signers.map(({ inTurn }) => inTurn)).toEqual([true, false]);
  for (const index of [0, 1]) succeeded(await (await desk.asSigner(sent, index)).sign());
  await server.settle();
  expect(await desk.read(sent)).toMatchObject({ status: 'completed', certification: 'done' });
  const certified = await desk.client.get(`/envelopes/${sent.id}/artifacts/signed`);
  expect(certified.bytes.includes('/ByteRange')).toBe(true);
  expect((await desk.trail(sent)).at(-1)).toMatchObject({ type: 'artifact_downloaded', actor: { type: 'member' } });
  expect(outcome(await desk.put(await desk.read(sent), 'fields', { fields: [] }))).toBe('409 invalid_state');
});

test('a file that sending would refuse is refused at upload, and not kept', async () => {
  const draft = await desk.draft({ files: [] });
  const before = server.storedFiles();
  expect(outcome(await desk.upload(draft, notPdf()))).toBe('422 file_not_pdf');
  expect(outcome(await desk.upload(draft, await truncatedPdf()))).toBe('422 pdf_corrupt');
  expect(outcome(await desk.upload(draft, await passwordPdf()))).toBe('422 pdf_password_protected');
  expect(server.storedFiles()).toEqual(before);
  expect(await desk.read(draft)).toMatchObject({ files: [], version: draft.version });
});

test('fields follow their file when it moves, and go with it', async () => {
  const draft = await desk.draft({ files: [twoPages, threePages] });
  const [first, second] = draft.files.map(({ id }) => id);
  const fields = [2, 3].map((page) => ({ ...fieldOn(page, draft.signers[0]), label: `was on ${page}` }));
  const pagesIn = ({ fields }) => fields.map(({ label, page }) => `${label}, is on ${page}`).sort();
  const placed = succeeded(await desk.put(draft, 'fields', { fields }));
  const swapped = succeeded(await desk.put(placed, 'files', { fileIds: [second, first] }));
  expect(pagesIn(swapped)).toEqual(['was on 2, is on 5', 'was on 3, is on 1']);
  expect(outcome(await desk.put(swapped, 'files', { fileIds: [first, first] }))).toBe('400 invalid_parameter');
  const stored = server.storedFiles().length;
  expect(pagesIn(succeeded(await desk.put(swapped, 'files', { fileIds: [first] })))).toEqual(['was on 2, is on 2']);
  server.clock.advance(HOUR + 1000);
  await server.settle();
  expect(server.storedFiles()).toHaveLength(stored - 1);
});

test('a field must be on a page and belong to a signer, and a run of changes is one trail entry', async () => {
  let draft = await desk.draft();
  const other = await desk.draft();
  const place = (field: object) => desk.put(draft, 'fields', { fields: [field] });
  expect(outcome(await place(fieldOn(2, draft.signers[0])))).toBe('422 field_out_of_bounds');
  expect(outcome(await place(fieldOn(1, other.signers[0])))).toBe('422 field_signer_unknown');
  const { version } = draft;
  for (const x of [0.1, 0.2, 0.3]) draft = succeeded(await place({ ...fieldOn(1, draft.signers[0]), x }));
  expect(draft.version).toBe(version + 3);
  expect((await desk.trail(draft)).filter(({ data }) => data.changed?.includes('fields'))).toHaveLength(1);
});

test('every edit needs the latest version', async () => {
  const draft = await desk.draft();
  succeeded(await desk.put(draft, 'details', { ...desk.details, title: 'First' }));
  const late = [
    await desk.put(draft, 'details', { ...desk.details, title: 'Second' }),
    await desk.put(draft, 'signers', parallel([])),
    await desk.put(draft, 'files', { fileIds: [] }),
    await desk.put(draft, 'fields', { fields: [] }),
    await desk.put(draft, 'folder', { folderId: null }),
    await desk.upload(draft, twoPages),
    await desk.send(draft),
  ];
  expect(new Set(late.map(outcome))).toEqual(new Set(['412 stale_version']));
  expect(outcome(await desk.client.post(`/envelopes/${draft.id}/send`))).toBe('428 version_required');
  expect(await desk.read(draft)).toMatchObject({ title: 'First', status: 'draft', files: [{}], signers: [{}] });
});

test('the trail, which every party gets, tells nothing of the title and the people that a draft once had', async () => {
  const draft = await desk.draft({ signers: [JOAO, MARIA] });
  const newcomer = { id: draft.signers[0].id, name: 'Bia Reis', email: 'bia@example.com', level: 'simple' };
  const sent = succeeded(await desk.send(succeeded(await desk.put(draft, 'signers', parallel([newcomer])))));
  const trail = JSON.stringify(await desk.trail(sent));
  expect(trail).toContain(newcomer.email);
  for (const gone of [draft.title, JOAO.name, JOAO.email, MARIA.name, MARIA.email]) expect(trail).not.toContain(gone);
});

test('a signer who is saved again keeps their fields, CPF and birth date, which are never read back', async () => {
  const joao = { ...JOAO, level: 'advanced', cpf: '529.982.247-25', birthDate: '23/04/1985' };
  const draft = await desk.draft({ signers: [joao, MARIA] });
  const placed = succeeded(await desk.put(draft, 'fields', { fields: draft.signers.map((one) => fieldOn(1, one)) }));
  const { id } = draft.signers[0];
  const again = { ...JOAO, id, level: 'advanced', samePerson: true, name: 'João C. Neto' };
  const saved = await desk.put(placed, 'signers', parallel([again]));
  expect(saved.body).toMatchObject({
    fields: [{ signerId: id }],
    signers: [{ id, cpfLastFour: '4725', hasBirthDate: true }],
  });
  expect(saved.bytes.toString()).not.toMatch(/52998224725|1985-04|encrypted/);
  expect((await desk.trail(draft)).slice(-2)).toMatchObject([
    { type: 'signer_removed', data: { signer_id: draft.signers[1].id } },
    { type: 'signer_updated', data: { corrections: [{ field: 'name', from: null, to: null }] } },
  ]);
  const cleared = succeeded(await desk.put(saved.body, 'signers', parallel([{ ...again, cpf: null }])));
  expect(outcome(await desk.act(cleared, 'rehearsal'))).toBe('422 assurance_data_missing');
  expect(outcome(await desk.put(cleared, 'signers', parallel([JOAO, JOAO])))).toBe('422 duplicate_signer');
});

test("a colleague's edit keeps the member who pre-signs, and only that member can send", async () => {
  const draft = succeeded(await desk.put(await desk.draft(), 'signers', parallel([JOAO], { preSigned: true })));
  const member = await addMember(server, workspace, ['send_envelopes', 'see_unit_envelopes']);
  const colleague = envelopeDesk(member, workspace.unit_id);
  const edited = succeeded(await colleague.put(draft, 'signers', parallel([JOAO, MARIA])));
  expect(edited.signers.map(({ preSignedBy }) => preSignedBy)).toEqual([null, null, workspace.owner.id]);
  expect(outcome(await colleague.send(edited))).toBe('403 permission_denied');
  const sent = succeeded(await desk.send(edited));
  expect(sent.signers[2].status).toBe('signed');
  const copy = succeeded(await colleague.act(sent, 'copy'));
  expect([copy.signers.length, copy.fields.length]).toEqual([2, 2]);
  expect(succeeded(await desk.act(sent, 'copy')).fields).toHaveLength(3);
});

test('a member sends only from their own units', async () => {
  const unitId = await workspace.addUnit('Filial');
  const branch = envelopeDesk(await addMember(server, workspace, ['send_envelopes'], { units: [unitId] }), unitId);
  expect(outcome(await branch.client.post('/envelopes', { json: desk.details }))).toBe('422 unit_not_found');
  expect(outcome(await branch.put(await branch.draft(), 'details', desk.details))).toBe('422 unit_not_found');
  expect((await branch.client.get('/envelope-choices')).body.units).toMatchObject([{ id: unitId }]);
  expect((await branch.client.post('/sample-envelope')).body).toMatchObject({ status: 'sent', unitId });
});

test('a member who has left a unit sends a draft of theirs only after moving it', async () => {
  const unitId = await workspace.addUnit('Depósito');
  const member = await addMember(server, workspace, ['send_envelopes']);
  const own = envelopeDesk(member, workspace.unit_id);
  const draft = await own.draft();
  const json = { profileId: member.profileId, units: [unitId] };
  succeeded(await desk.client.put(`/members/${member.id}`, { json, ...ifMatch(1) }));
  expect(outcome(await own.send(draft))).toBe('422 unit_not_found');
  const moved = succeeded(await own.put(draft, 'details', { ...own.details, unitId }));
  expect(succeeded(await own.send(moved))).toMatchObject({ status: 'sent', unitId });
});

test('the rehearsal says how a signed file will be treated, as sending then does, and keeps nothing', async () => {
  const certifier = await createCertifier(server.context.pdf);
  const signed = await certifier.certify(twoPages, 'append_only', [{ page: 1, ...MARK_BOX }]);
  for (const [mode, files] of Object.entries({ append_only: [signed], standard: [signed, twoPages] })) {
    const draft = await desk.draft({ files });
    await server.settle();
    const before = server.storedFiles();
    const { seal } = succeeded(await desk.act(draft, 'rehearsal'));
    expect(seal).toMatchObject({ mode, earlierSignatures: [{ fileName: 'contrato.pdf' }] });
    expect(server.storedFiles()).toEqual(before);
    expect(succeeded(await desk.send(draft)).seal).toEqual(seal);
  }
});

test("a partner's draft is mended and sent, with nothing drawn on its pages", async () => {
  const made = await workspace.partnerDraft('Proposta', { 'boa.pdf': twoPages, 'senha.pdf': await passwordPdf() });
  const { envelope, refused } = succeeded(await desk.act(made, 'file-check'));
  const [good, bad] = envelope.files;
  expect(envelope.sealError).toContain('senha.pdf');
  expect([good.pages, refused]).toEqual([2, { [bad.id]: { code: 'pdf_password_protected', meta: null } }]);
  const mended = succeeded(await desk.put(envelope, 'files', { fileIds: [good.id] }));
  const fields = [fieldOn(1, mended.signers[0])];
  expect(outcome(await desk.put(mended, 'fields', { fields }))).toBe('409 invalid_state');
  expect(succeeded(await desk.send(mended))).toMatchObject({
    status: 'sent',
    sealError: null,
    fields: [],
    creator: 'CRM',
  });
});

test("a draft's or a template's files may total 100 MiB, and not one byte more", async () => {
  const room = 100 * 2 ** 20 - twoPages.length;
  const draft = await desk.draft();
  const resize = (size: number) =>
    server.db.updateTable('envelopeFiles').set({ size }).where('envelopeId', '=', draft.id).execute();
  await resize(room + 1);
  const refused = await desk.upload(draft, twoPages);
  expect([outcome(refused), refused.body.error.meta]).toEqual([
    '413 file_too_large',
    { max_total_bytes: 100 * 2 ** 20 },
  ]);
  await resize(room);
  expect(succeeded(await desk.upload(draft, twoPages)).files).toHaveLength(2);

  const { id, version } = succeeded(
    await desk.client.post(`/envelopes/${(await desk.draft()).id}/template`, { json: { name: 'Grande' } }),
  );
  await server.db
    .updateTable('templateFiles')
    .set({ size: room + 1 })
    .where('templateId', '=', id)
    .execute();
  const answer = await desk.client.post(`/templates/${id}/files`, { body: fileForm(twoPages), ...ifMatch(version) });
  expect(outcome(answer)).toBe('413 file_too_large');
});
