import { describe, expect, test } from 'vitest';
import { issueApiKey, listApiKeys, revokeApiKey, rollApiKey } from '../../../src/features/partners/index.js';
import {
  createEntry,
  editEntry,
  listCatalogue,
  removeEntry,
  restoreEntry,
} from '../../../src/features/workspaces/index.js';
import { ANA, envelopeApi, IDENTITY } from '../../support/envelope-api.js';
import { outcome } from '../../support/http.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { tally } from '../../support/signing-cases.js';
import { changeWorkspace, NO_SUCH_ID } from './helpers.js';

const server = await useServer();
const { context } = server;
const workspace = await server.workspace({ api_keys: [], applications: [{ name: 'OS', attachments: true }] });
const { owner, partner } = workspace;
const stranger = (await server.workspace()).owner;

const refusalOf = (attempt) =>
  attempt.then(
    () => 'none',
    ({ code }) => code,
  );

async function audited(subjectId) {
  const rows = await server.db
    .selectFrom('auditEntries')
    .select('action')
    .where('subjectId', '=', subjectId)
    .orderBy('id')
    .execute();
  return rows.map(({ action }) => action);
}

describe('API keys', () => {
  const issue = () => issueApiKey(context, owner, { name: 'erp', scopes: ['envelopes:read', 'envelopes:write'] });

  test('rolling keeps the envelopes, and revoking leaves them going', async () => {
    const { key, token } = await issue();
    const api = envelopeApi(server.url, token);
    const { id, signers } = await api.send();
    expect(await refusalOf(rollApiKey(context, { ...owner, id: stranger.id }, key))).toBe('permission_denied');
    const rolled = await rollApiKey(context, owner, key);
    const rolledApi = envelopeApi(server.url, rolled.token);
    expect(outcome(await api.get('/me'))).toBe('401 api_key_invalid');
    expect((await rolledApi.read(id)).id).toBe(id);

    expect(await refusalOf(revokeApiKey(context, owner, key))).toBe('stale_version');
    expect(await refusalOf(revokeApiKey(context, stranger, rolled.key))).toBe('not_found');
    const revoked = await revokeApiKey(context, owner, rolled.key);
    expect(outcome(await rolledApi.get('/me'))).toBe('401 api_key_invalid');
    expect(await refusalOf(rollApiKey(context, owner, revoked))).toBe('invalid_state');
    expect((await signerAt(signers[0].signing_url).sign()).status).toBe(200);
    expect(await audited(key.id)).toEqual(['api_key.created', 'api_key.rolled', 'api_key.revoked']);
    const tokenEnds = `${rolled.token.slice(0, 12)}…${rolled.token.slice(-4)}`;
    await expect
      .poll(async () => (await listApiKeys(server.db, owner, 1)).items)
      .toMatchObject([
        { tokenEnds, creatorName: 'Olga Lima', revokedAt: expect.any(Date), lastUsedAt: expect.any(Date) },
      ]);
  });

  test('none is made without API access, and at most 25 are active', async () => {
    await changeWorkspace(server, workspace, { apiAccess: false });
    expect(await refusalOf(issue())).toBe('api_access_not_in_plan');
    await changeWorkspace(server, workspace, { apiAccess: true });
    const attempts = await Promise.all(Array.from({ length: 27 }, () => refusalOf(issue())));
    expect(tally(attempts)).toEqual({ none: 25, too_many_api_keys: 2 });
    await revokeApiKey(context, owner, (await listApiKeys(server.db, owner, 1)).items[24]);
    expect(await refusalOf(issue())).toBe('none');
  });
});

describe('catalogues', () => {
  const add = (catalogue, given) => createEntry(context, owner, catalogue, given);
  const offered = async (path) => (await partner.get(path)).body.data.map(({ name }) => name);
  const current = async (catalogue, { id }) =>
    (await listCatalogue(server.db, owner, catalogue)).find((one) => one.id === id);

  test('an entry has a name of its own, is renamed at the version that was read, and is deleted if unused', async () => {
    const role = await add('roles', { name: 'Fiador' });
    expect(await refusalOf(add('roles', { name: 'FIADOR' }))).toBe('name_in_use');
    expect(await refusalOf(editEntry(context, owner, 'roles', role, { name: 'parte' }))).toBe('name_in_use');
    const renamed = await editEntry(context, owner, 'roles', role, { name: 'Avalista' });
    expect(await offered('/roles')).toContain('Avalista');
    expect(await refusalOf(removeEntry(context, owner, 'roles', role))).toBe('stale_version');
    expect(await refusalOf(removeEntry(context, stranger, 'roles', renamed))).toBe('not_found');
    expect(await removeEntry(context, owner, 'roles', renamed)).toBe('deleted');
    expect(await current('roles', role)).toBeUndefined();
    expect(await audited(role.id)).toEqual(['role.created', 'role.updated', 'role.deleted']);
  });

  test('one in use is archived, and a draft that names it is still sent', async () => {
    const role = await add('roles', { name: 'Procurador' });
    const made = await add('attachmentGroups', { name: 'Identidade', items: [] });
    const group = await editEntry(context, owner, 'attachmentGroups', made, {
      items: [{ label: 'RG', required: true }],
    });
    const signers = [{ ...ANA, ...IDENTITY, role_id: role.id, attachment_group_id: group.id }];
    const { id } = await partner.draft({ signers });
    expect(await removeEntry(context, owner, 'roles', role)).toBe('archived');
    expect(await removeEntry(context, owner, 'attachmentGroups', group)).toBe('archived');
    expect(await offered('/attachment-groups')).toEqual([]);
    expect(outcome(await partner.create({ signers }))).toBe('422 mysign.document.role_not_found');
    expect((await partner.post(`/documents/${id}/send`)).body).toMatchObject({
      status: 'sent',
      signers: [{ role_id: role.id }],
    });
  });

  test('folders nest inside one unit, and are archived and restored with what holds them', async () => {
    const unit = await add('units', { name: 'Filial' });
    const parent = await add('folders', { name: '2027', unitId: unit.id, parentId: null });
    const child = await add('folders', { name: 'Janeiro', unitId: unit.id, parentId: parent.id });
    const folder = (unitId, parentId) => refusalOf(add('folders', { name: 'Outra', unitId, parentId }));
    expect(await folder(workspace.unit_id, parent.id)).toBe('folder_not_found');
    expect(await folder(NO_SUCH_ID, null)).toBe('unit_not_found');

    expect(await removeEntry(context, owner, 'units', unit)).toBe('archived');
    expect([await offered('/units'), await offered('/folders')]).toEqual([['Matriz'], []]);
    expect(await refusalOf(restoreEntry(context, owner, 'folders', await current('folders', child)))).toBe(
      'unit_not_found',
    );
    const last = { id: workspace.unit_id, version: 1 };
    expect(await refusalOf(removeEntry(context, owner, 'units', last))).toBe('invalid_state');
    await restoreEntry(context, owner, 'units', await current('units', unit));
    expect(await offered('/folders')).toEqual(['2027', 'Janeiro']);
  });
});
