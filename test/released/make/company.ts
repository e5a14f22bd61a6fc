import sharp from 'sharp';
import { provision } from '../../../src/features/operations/index.js';
import { enrolTotp, newestMail, profilesOf, tokenIn, tryLogIn } from '../../support/accounts.js';
import { consoleClient, ifMatch, sessionFrom } from '../../support/console.js';
import { envelopeDesk } from '../../support/console-envelopes.js';
import { envelopeApi } from '../../support/envelope-api.js';
import { succeeded } from '../../support/http.js';
import { integrationApi } from '../../support/integration-api.js';
import { SMS, WHATSAPP } from '../../support/phone-providers.js';
import { answers } from '../../support/receiver.js';
import { OWNER_PASSWORD, provisioningFile } from '../../support/server.js';
import { strokePng } from '../../support/signing-cases.js';
import { trustRootOf } from '../../support/trust.js';

const OWNER = 'olga@example.com';
const MEMBER = 'marcos@example.com';

/** The workspace with its settings, catalogues, keys and webhooks, and the clients that reach it. */
export async function makeCompany(stage) {
  const { url, icp, receiver } = stage;
  const inboxes = { key: receiver.inbox(), application: receiver.inbox(), console: receiver.inbox(answers(500)) };
  await trustRootOf(stage, icp);
  const unhurried = { rate_limit_per_second: 100_000 };
  const made = await provision(
    stage.context,
    provisioningFile({
      workspace: { name: 'Imobiliária Horizonte', qualified_signatures: true, embed_origins: ['https://example.com'] },
      owner: { email: OWNER, saved_signature: 'Olga Lima' },
      channels: { whatsapp: WHATSAPP, sms: SMS },
      api_keys: [{ name: 'erp', ...unhurried }, { name: 'ensaio', test: true, ...unhurried }, { name: 'antiga' }],
      applications: [
        { name: 'CRM', subscriptions: [{ url: inboxes.application.url, events: ['document_completed'] }] },
      ],
    }),
  );
  const [live, test, revoked] = made.api_keys;
  const [application] = made.applications;
  const owner = sessionFrom(url, await tryLogIn(stage, OWNER));
  const create = async (path: string, json?: object) => succeeded(await owner.post(path, { json }));
  const api = envelopeApi(url, live.token);

  succeeded(await owner.post(`/api-keys/${revoked.id}/revoke`, ifMatch(1)));
  await create('/webhooks', { name: 'Painel', url: inboxes.console.url, events: ['envelope.sent'] });
  const json = { name: 'ERP', url: inboxes.key.url, events: ['envelope.completed'] };
  const endpoint = succeeded(await api.post('/webhooks', { json, headers: { 'idempotency-key': 'webhook-0001' } }));
  const logo = sharp({ create: { width: 64, height: 32, channels: 3, background: '#0f5c4d' } }).png();
  await putSetting(owner, '/workspace/logo', await logo.toBuffer());

  const folder = await create('/catalogues/folders', { name: 'Locações', unitId: made.unit_id });
  await create('/catalogues/units', { name: 'Filial Recife' });
  const catalogue = {
    unit: made.unit_id,
    folder: (await create('/catalogues/folders', { name: 'Centro', unitId: made.unit_id, parentId: folder.id })).id,
    tenant: (await create('/catalogues/roles', { name: 'Inquilina titular' })).id,
    guarantor: (await create('/catalogues/roles', { name: 'Fiador solidário' })).id,
    identity: (await create('/catalogues/attachmentGroups', { name: 'Identidade', items: [RG] })).id,
  };
  return {
    owner,
    create,
    api,
    inboxes,
    catalogue,
    desk: envelopeDesk(owner, made.unit_id),
    testApi: envelopeApi(url, test.token),
    partner: integrationApi(url, application.key),
    keys: { live: live.token, test: test.token, revoked: revoked.token, application: application.key },
    webhooks: {
      key: { url: inboxes.key.url, secret: endpoint.secret },
      application: { url: inboxes.application.url, secret: application.subscriptions[0].secret },
    },
  };
}

const RG = { label: 'RG', required: true };

async function putSetting(owner, path: string, file: Uint8Array, texts: Record<string, string> = {}) {
  const body = new FormData();
  for (const [name, text] of Object.entries(texts)) body.append(name, text);
  body.append('file', new Blob([file]), 'arquivo');
  succeeded(await owner.put(path, { body, ...ifMatch(succeeded(await owner.get('/workspace')).version) }));
}

export function uploadCompanyCertificate({ icp }, { owner }) {
  const holder = icp.company('IMOBILIARIA HORIZONTE LTDA', '11222333000181', '39053344705');
  return putSetting(owner, '/certificate', icp.pfx(holder, { password: 'segredo' }), { password: 'segredo' });
}

/** A member with a second factor, an open invitation, a password reset, and an owner who may sign as a member. */
export async function makePeople(stage, { owner, create, catalogue }) {
  const mailed = async (pattern: RegExp) => (await newestMail(stage, owner)).text.match(pattern)[0];
  const mailedToken = async () => tokenIn(await mailed(/^http\S+$/m));
  const visitor = consoleClient(stage.url);

  await create('/access-profiles', { name: 'Corretores', permissions: ['send_envelopes'] });
  const assignment = { profileId: (await profilesOf(owner)).Corretores.id, units: [catalogue.unit] };
  await create('/invitations', { name: 'Marcos Teixeira', email: MEMBER, ...assignment });
  const joining = { json: { name: 'Marcos Teixeira', password: OWNER_PASSWORD } };
  const member = sessionFrom(stage.url, await visitor.post(`/login/invitations/${await mailedToken()}`, joining));
  const { secret, recoveryCodes } = await enrolTotp(stage, member);

  await create('/profile/address-code');
  await create('/profile/address-verification', { code: await mailed(/^\d{6}$/m) });
  const initials = { kind: 'drawn', image_base64: Buffer.from(await strokePng()).toString('base64') };
  succeeded(
    await owner.patch('/profile', { json: { initials }, ...ifMatch(succeeded(await owner.get('/profile')).version) }),
  );

  await create('/invitations', { name: 'Nádia Prado', email: 'nadia@example.com', ...assignment });
  const invitation = await mailedToken();
  return {
    owner: { email: OWNER, password: OWNER_PASSWORD, session: owner.token },
    member: { email: MEMBER, password: OWNER_PASSWORD, totpSecret: secret, recoveryCode: recoveryCodes[0] },
    invitation,
  };
}

/** A reset is mailed only through a mail server, so the stage must have one. */
export async function requestPasswordReset(stage, smtp) {
  succeeded(await consoleClient(stage.url).post('/login/password-resets', { json: { email: MEMBER } }));
  await stage.settle();
  return tokenIn(smtp.to(MEMBER)[0].link);
}
