import { expect, test } from 'vitest';
import { PERMISSIONS } from '../../../src/domain/access/permissions.js';
import { DAY } from '../../../src/domain/time.js';
import { accessAuditOf, newestMail, profilesOf, tokenIn, tryLogIn } from '../../support/accounts.js';
import { addMember, consoleClient, ifMatch, sessionFrom } from '../../support/console.js';
import { workspaceWithDesk } from '../../support/console-envelopes.js';
import { outcome, succeeded } from '../../support/http.js';
import { OWNER_PASSWORD, useServer } from '../../support/server.js';

const server = await useServer();
const visitor = consoleClient(server.url);
const json = { password: OWNER_PASSWORD };
const EXCEEDS = '403 grant_exceeds_own';

async function company() {
  const workspace = await workspaceWithDesk(server);
  const owner = workspace.desk.client;
  const profiles = await profilesOf(owner);
  return {
    workspace,
    owner,
    profiles,
    invite: (email: string, changes = {}, by = owner) =>
      by.post('/invitations', {
        json: { name: 'Bia Nunes', email, profileId: profiles.Remetente.id, units: 'all', ...changes },
      }),
    invitationPath: async () => `/login/invitations/${tokenIn((await newestMail(server, owner)).link)}`,
    actions: async () => (await accessAuditOf(server, workspace.workspace_id)).map(({ action }) => action),
  };
}

test('an invitation makes a member with its access, once, and removing them ends their session', async () => {
  const { workspace, owner, invite, invitationPath, actions } = await company();
  succeeded(await invite('Bia@Example.com', { units: [workspace.unit_id] }));
  expect(outcome(await invite('bia@example.com'))).toBe('409 already_member');
  expect(outcome(await invite(workspace.ownerEmail))).toBe('409 already_member');
  const path = await invitationPath();
  expect(succeeded(await visitor.get(path))).toMatchObject({ email: 'bia@example.com', hasAccount: false });
  expect(outcome(await visitor.post(path, { json: { password: 'curta' } }))).toBe('400 invalid_parameter');
  const both = await Promise.all([visitor.post(path, { json }), visitor.post(path, { json })]);
  expect(both.map(outcome).sort()).toEqual(['204', '404 access_link_invalid']);
  const bia = sessionFrom(
    server.url,
    both.find(({ status }) => status === 204),
  );
  const session = succeeded(await bia.get('/session'));
  expect(session).toMatchObject({ isOwner: false, permissions: ['send_envelopes'], units: [workspace.unit_id] });

  succeeded(await owner.delete(`/members/${session.user.id}`));
  expect(outcome(await bia.get('/session'))).toBe('401 session_required');
  expect(outcome(await tryLogIn(server, 'bia@example.com'))).toBe('403 no_workspace');
  expect(await actions()).toEqual(['member.invited', 'member.joined', 'session.started', 'member.removed']);
});

test('an invitation ends when it expires, is sent again or is withdrawn', async () => {
  const { owner, invite, invitationPath } = await company();
  const { id } = succeeded(await invite('caio@example.com'));
  const first = await invitationPath();
  server.clock.advance(7 * DAY);
  expect(outcome(await visitor.get(first))).toBe('404 access_link_invalid');
  expect(succeeded(await owner.get('/members')).items[1].status).toBe('invitation_expired');
  succeeded(await owner.post(`/invitations/${id}/resend`));
  const second = await invitationPath();
  expect([(await visitor.get(first)).status, (await visitor.get(second)).status]).toEqual([404, 200]);
  succeeded(await owner.delete(`/invitations/${id}`));
  expect(outcome(await visitor.post(second, { json }))).toBe('404 access_link_invalid');
});

test('an account made through the outbox can belong to no other workspace', async () => {
  const [first, second] = [await company(), await company()];
  const email = 'dora@example.com';
  await first.invite(email);
  succeeded(await visitor.post(await first.invitationPath(), { json }));
  await second.invite(email);
  expect(outcome(await visitor.post(await second.invitationPath(), { json }))).toBe('409 account_confined');
  await expect(server.workspace({ owner: { email } })).rejects.toMatchObject({ code: 'account_confined' });
});

test("neither an invitation nor provisioning changes an account's password", async () => {
  const { ownerEmail: email } = await server.workspace();
  const password = 'chosen by someone else';
  const { invite, invitationPath } = await company();
  await invite(email);
  expect(outcome(await visitor.post(await invitationPath(), { json: { password } }))).toBe('401 login_failed');
  await server.workspace({ owner: { email, password } });
  expect(outcome(await tryLogIn(server, email, password))).toBe('401 login_failed');
  expect(outcome(await tryLogIn(server, email))).toBe('204');
});

test('nobody grants, changes or removes access beyond their own', async () => {
  const { workspace, owner, profiles, invite } = await company();
  const units = [await workspace.addUnit('Filial')];
  const own = ['manage_members', 'send_envelopes'] as const;
  const manager = await addMember(server, workspace, own, { units });
  const wider = await addMember(server, workspace, []);
  const stronger = await addMember(server, workspace, ['see_full_cpf'], { units });
  const assign = (id: string, profileId: string, to: unknown = units) =>
    manager.put(`/members/${id}`, { json: { profileId, units: to }, ...ifMatch(1) });
  const edit = (id: string, permissions) =>
    manager.put(`/access-profiles/${id}`, { json: { name: id, permissions }, ...ifMatch(1) });
  const { id: strongInvitation } = succeeded(await invite('eva@example.com', { profileId: profiles.Gestor.id }));
  const refused = [
    await invite('a@example.com', { units, profileId: profiles.Administrador.id }, manager),
    await invite('a@example.com', { units: 'all' }, manager),
    await invite('a@example.com', { units: [workspace.unit_id] }, manager),
    await manager.post(`/invitations/${strongInvitation}/resend`),
    await manager.delete(`/invitations/${strongInvitation}`),
    await assign(manager.id, profiles.Administrador.id),
    await assign(manager.id, manager.profileId, 'all'),
    await assign(stronger.id, profiles.Remetente.id),
    await manager.delete(`/members/${wider.id}`),
    await manager.post('/access-profiles', { json: { name: 'Mais', permissions: ['see_full_cpf'] } }),
    await edit(manager.profileId, [...own, 'see_full_cpf']),
    await edit(stronger.profileId, []),
    await edit(wider.profileId, ['send_envelopes']),
    await manager.delete(`/access-profiles/${profiles.Administrador.id}`),
  ];
  expect(refused.map(outcome)).toEqual(refused.map(() => EXCEEDS));
  expect(outcome(await invite('a@example.com', { units }, manager))).toBe('201');
  expect(outcome(await manager.delete(`/members/${owner.id}`))).toBe('409 invalid_state');

  const other = await company();
  expect(outcome(await invite('b@example.com', { profileId: other.profiles.Gestor.id }))).toBe('404 not_found');
  expect(outcome(await invite('b@example.com', { units: [other.workspace.unit_id] }))).toBe('422 unit_not_found');
});

test('the invitations of someone who loses access go with it', async () => {
  const { workspace, owner, profiles, invite, invitationPath } = await company();
  const losses = [
    ({ id }) => owner.delete(`/members/${id}`),
    ({ id }) => owner.put(`/members/${id}`, { json: { profileId: profiles.Gestor.id, units: 'all' }, ...ifMatch(1) }),
    ({ profileId }) =>
      owner.put(`/access-profiles/${profileId}`, {
        json: { name: 'Menos', permissions: ['manage_members'] },
        ...ifMatch(1),
      }),
  ];
  for (const lose of losses) {
    const admin = await addMember(server, workspace, PERMISSIONS);
    succeeded(await invite('spare@example.com', { profileId: profiles.Administrador.id }, admin));
    const path = await invitationPath();
    succeeded(await lose(admin));
    expect(outcome(await visitor.get(path))).toBe('404 access_link_invalid');
  }
});

test('of two managers who remove each other at once, one stays', async () => {
  const { workspace, owner } = await company();
  const [one, other] = [
    await addMember(server, workspace, PERMISSIONS),
    await addMember(server, workspace, PERMISSIONS),
  ];
  await Promise.all([one.delete(`/members/${other.id}`), other.delete(`/members/${one.id}`)]);
  expect(succeeded(await owner.get('/members')).total).toBe(2);
});

test('a change of profile or units applies to the next request', async () => {
  const { workspace, owner, profiles } = await company();
  await workspace.desk.draft();
  const member = await addMember(server, workspace, []);
  const assign = (version: number, units: unknown) =>
    owner.put(`/members/${member.id}`, { json: { profileId: profiles.Gestor.id, units }, ...ifMatch(version) });
  const seen = async () => succeeded(await member.get('/envelopes')).items.length;
  expect(await seen()).toBe(0);
  succeeded(await assign(1, [workspace.unit_id]));
  const elsewhere = [await workspace.addUnit('Filial')];
  expect(outcome(await assign(1, elsewhere))).toBe('412 stale_version');
  expect(await seen()).toBe(1);
  succeeded(await assign(2, elsewhere));
  expect(await seen()).toBe(0);
});

test('access profiles have distinct names, and one in use stays', async () => {
  const { owner, invite, actions } = await company();
  const create = (name: string) =>
    owner.post('/access-profiles', { json: { name, permissions: ['manage_integrations'] } });
  const { id } = succeeded(await create('Integrações'));
  expect(outcome(await create(' INTEGRACOES '))).toBe('409 name_in_use');
  expect((await profilesOf(owner)).Integrações.permissions).toEqual(['view_integrations', 'manage_integrations']);
  const rename = () => owner.put(`/access-profiles/${id}`, { json: { name: 'TI', permissions: [] }, ...ifMatch(1) });
  expect([outcome(await rename()), outcome(await rename())]).toEqual(['204', '412 stale_version']);
  const invitation = succeeded(await invite('ti@example.com', { profileId: id }));
  expect(outcome(await owner.delete(`/access-profiles/${id}`))).toBe('409 profile_in_use');
  await owner.delete(`/invitations/${invitation.id}`);
  succeeded(await owner.delete(`/access-profiles/${id}`));
  expect((await actions()).filter((action) => action.startsWith('access_profile'))).toHaveLength(3);
});

test('the owner hands over with their password, and keeps the profile that they chose', async () => {
  const { workspace, owner, profiles, actions } = await company();
  const heir = await addMember(server, workspace, [], { units: [workspace.unit_id] });
  const handOver = (password: string) =>
    owner.post(`/members/${heir.id}/ownership`, { json: { profileId: profiles.Remetente.id, password } });
  expect(outcome(await handOver('wrong'))).toBe('422 password_incorrect');
  succeeded(await handOver(OWNER_PASSWORD));
  expect(succeeded(await heir.get('/session'))).toMatchObject({
    isOwner: true,
    permissions: PERMISSIONS,
    units: 'all',
  });
  expect(succeeded(await owner.get('/session'))).toMatchObject({ isOwner: false, permissions: ['send_envelopes'] });
  expect(await actions()).toEqual(['workspace.handed_over']);
});

test('members page, and are found without accents', async () => {
  const { owner, invite } = await company();
  for (let count = 0; count < 26; count++)
    await invite(`p${count}@example.com`, { name: count ? `Pessoa ${count}` : 'Conceição' });
  expect(succeeded(await owner.get('/members?page=9'))).toMatchObject({ total: 27, page: 2, items: { length: 2 } });
  expect(succeeded(await owner.get('/members?search=CONCEICAO')).items).toMatchObject([{ name: 'Conceição' }]);
  await server.settle();
  const { items, olderBefore } = succeeded(await owner.get('/outbox'));
  expect(items).toHaveLength(25);
  expect(succeeded(await owner.get(`/outbox?before=${olderBefore}`)).items).toMatchObject([
    { recipientName: 'Conceição' },
  ]);
});

test("the outbox shows mail where nothing runs, and offers the mail's own link, not a sender's", async () => {
  const { workspace, owner } = await company();
  await workspace.desk.sent({ title: `${server.url}/s/other`, message: '<script>alert(1)</script>' });
  const { id, link } = await newestMail(server, owner);
  expect(link).toMatch(/\/s\/[\w-]{20,}$/);
  const page = await owner.get(`/outbox/${id}/html`);
  expect(page.headers.get('content-security-policy')).toMatch(/^sandbox (?!.*allow-scripts).*default-src 'none'/);
  expect(page.bytes.toString()).toContain('&lt;script&gt;');
});
