import { describe, expect, test } from 'vitest';
import { DAY } from '../../../src/domain/time.js';
import { uploadAttachment, workspaceWithDesk } from '../../support/console-envelopes.js';
import { creationForm, IDENTITY } from '../../support/envelope-api.js';
import { outcome, succeeded } from '../../support/http.js';
import { useSmtp } from '../../support/mail.js';
import { pageTexts } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { notPdf, samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { someone } from '../../support/signing-cases.js';
import { expectRefusal, NO_SUCH_ID, trailOf } from '../partners/helpers.js';

const smtp = await useSmtp();
const server = await useServer({ settings: { SMTP_URL: smtp.url } });
const home = await workspaceWithDesk(server);
const { api, partner, desk } = home;

const simple = (signers) => signers.map((signer) => ({ required_assurance_level: 'simple', ...signer }));
const DOORS = [
  { name: 'the Envelope API', client: api, records: 'envelopes', send: (signers) => api.send({ signers }), prefix: '' },
  {
    name: 'the Integration API',
    client: partner,
    records: 'documents',
    send: (signers) => partner.send({ signers: simple(signers) }),
    prefix: 'mysign.document.',
  },
];

async function sheetOf(link: string) {
  await server.settle();
  return (await pageTexts((await signerAt(link).get('/certified')).bytes)).join(' ').replace(/\s+/g, ' ');
}

describe.each(DOORS)('on $name', ({ client, records, send, prefix }) => {
  const pathOf = ({ id, signers }, index = 0) => `/${records}/${id}/signers/${signers[index].id}`;
  const correct = (envelope, json: object, index = 0) => client.patch(pathOf(envelope, index), { json });

  test.skipIf(lacks('pdftotext'))(
    'a mistyped address is corrected: the old link dies, and the sheet tells',
    async () => {
      const [wrong, right] = [`ana.${records}@exmaple.com`, `ana.${records}@example.com`];
      const envelope = await send([{ name: 'Ana Souza', email: wrong }]);
      const stranger = signerAt((await smtp.waitFor(wrong)).link);
      succeeded(await stranger.post('/view'));

      const [signer] = succeeded(await correct(envelope, { email: ` ${right} ` })).signers;
      expect(signer).toMatchObject({ name: 'Ana Souza', email: right, status: 'pending', viewed_at: null });
      const { link } = await smtp.waitFor(right);
      expect(signer.signing_url).toBe(client === api ? link : undefined);
      for (const path of ['', '/document']) expect(outcome(await stranger.get(path))).toBe('410 link_replaced');

      succeeded(await correct(envelope, { email: right }));
      succeeded(await signerAt(link).sign());
      const sheet = await sheetOf(link);
      expect(sheet).toContain(`O remetente alterou o campo e-mail de ${wrong} para ${right} em`);
      expect(sheet.includes('também foi entregue ao remetente')).toBe(client === api);
      expect([smtp.to(wrong).length, smtp.to(right, /^Para assinar/).length]).toEqual([1, 1]);
      expect(outcome(await stranger.get('/certified'))).toBe('410 link_replaced');
    },
  );

  test('a resend ends the earlier link', async () => {
    const ana = someone();
    const envelope = await send([ana]);
    const first = await smtp.waitFor(ana.email);
    succeeded(await client.post(`${pathOf(envelope)}/resend`));
    const second = await smtp.waitFor(ana.email, /./, 2);
    expect(await Promise.all([first, second].map(({ link }) => signerAt(link).get().then(outcome)))).toEqual([
      '410 link_replaced',
      '200',
    ]);
  });

  test('a correction that cannot be made changes nothing', async () => {
    const people = [someone(), someone('Bruno Lima'), someone('Caio Reis')];
    const envelope = await send(people);
    succeeded(await signerAt((await smtp.waitFor(people[2].email)).link).sign());
    const invalid = client === api ? '400 invalid_parameter' : '422 mysign.integration.invalid_request';
    const refused = (json: object, expected: string, cause?: string, index?: number) =>
      expectRefusal(server, () => correct(envelope, json, index), expected, cause);
    await refused({}, invalid, 'at least one of');
    await refused({ email: 'ana@' }, invalid, 'e-mail address');
    await refused({ phone: '123' }, invalid, 'area code');
    await refused({ notification_channel: 'sms' }, invalid, 'phone is required');
    await refused({ document_number: '529.982.247-26' }, `422 ${prefix}invalid_document_number`);
    await refused(people[1], `422 ${prefix}duplicate_signer`);
    await refused({ name: 'Outro' }, `409 ${prefix}signer_already_signed`, 'signed', 2);
    const nobody = () => correct({ ...envelope, signers: [{ id: NO_SUCH_ID }] }, { name: 'Outro' });
    await expectRefusal(server, nobody, `404 ${prefix}signer_not_found`);
    succeeded(await client.post(`/${records}/${envelope.id}/cancel`, { json: { reason: 'Engano' } }));
    await refused({ name: 'Outro' }, `409 ${prefix}envelope_closed`);
  });

  test('with no channel, the partner gets each link, and only the final copy is mailed', async () => {
    const ana = someone('Ana Souza', { notification_channel: 'none' });
    const envelope = await send([ana]);
    const resent = succeeded(await client.post(`${pathOf(envelope)}/resend`));
    const [first, link] = [envelope, resent].map(({ signers }) => signers[0].signing_url);
    expect((await client.read(envelope.id)).signers).toMatchObject([
      { notification_channel: 'none', signing_url: null },
    ]);
    expect(outcome(await signerAt(first).get())).toBe('410 link_replaced');
    expect(outcome(await desk.act(envelope, `signers/${envelope.signers[0].id}/remind`))).toBe('409 invalid_state');
    succeeded(await signerAt(link).sign());
    await server.settle();
    expect(smtp.to(ana.email).map(({ subject }) => subject)).toEqual([expect.stringMatching(/^Assinado/)]);
    expect(await trailOf(server, envelope.id, 'signer_invited')).toMatchObject(
      Array(2).fill({ channel: 'none', link_given_to_sender: true }),
    );
  });
});

test('the Integration API gives a link only for a signer with no channel, also when a draft is sent', async () => {
  const signers = simple([someone('Ana', { notification_channel: 'none' }), someone('Bia', { phone: 'não tem' })]);
  const { id } = await partner.draft({ signers });
  const [ana, bia] = succeeded(await partner.post(`/documents/${id}/send`)).signers;
  expect([outcome(await signerAt(ana.signing_url).get()), 'signing_url' in bia]).toEqual(['200', false]);
});

test('null removes a value on the Envelope API, where the signer can do without it, and keeps it on the other', async () => {
  const envelope = await api.send({ signers: [someone('Ana Souza', IDENTITY)] });
  const path = `/envelopes/${envelope.id}/signers/${envelope.signers[0].id}`;
  await expectRefusal(
    server,
    () => api.patch(path, { json: { email: null } }),
    '400 invalid_parameter',
    'email is required',
  );
  await expectRefusal(server, () => api.patch(path, { json: { mail: 'a@example.com' } }), '400 unknown_field');
  const { signers } = succeeded(await api.patch(path, { json: { document_number: null } }));
  expect(signers[0].document_last_four).toBe(null);

  const document = await partner.send();
  const json = { name: 'Ana Souza Lima', email: '', document_number: null, birth_date: '', $type: 'Signer' };
  const corrected = succeeded(
    await partner.patch(`/documents/${document.id}/signers/${document.signers[0].id}`, { json }),
  );
  expect(corrected.signers).toMatchObject([
    { name: 'Ana Souza Lima', email: 'ana@example.com', document_last_four: '4725' },
  ]);
});

test('a creation takes several files, a role and a group, and a correction discards the uploads', async () => {
  const [first, second] = await Promise.all([2, 3].map((pages) => samplePdf({ pages })));
  const witness = succeeded(await partner.get('/roles')).data.find(({ name }) => name === 'Testemunha');
  const signer = someone('Ana Souza', {
    role_id: witness.id.toUpperCase(),
    attachment_group_id: await home.addGroup('RG'),
  });
  const create = (last: Uint8Array, signers = [signer]) => {
    const body = creationForm({ file: first, signers });
    body.append('file', new Blob([last]), 'anexo.pdf');
    return api.post('/envelopes', { body, headers: { 'idempotency-key': 'several-files' } });
  };
  await expectRefusal(server, () => create(notPdf()), '422 file_not_pdf', 'anexo.pdf');
  await expectRefusal(server, () => create(second, [{ ...signer, role_id: 'Testemunha' }]), '422 role_not_found');
  const noGroup = [{ ...signer, attachment_group_id: NO_SUCH_ID }];
  await expectRefusal(server, () => create(second, noGroup), '422 attachment_group_not_found');

  const envelope = succeeded(await create(second));
  expect(envelope.document).toMatchObject({ name: 'contrato.pdf', pages: 5 });
  expect((await create(first)).headers.get('idempotent-mismatch')).toBe('true');
  await uploadAttachment(signerAt(envelope.signers[0].signing_url), first);
  expect(await desk.read(envelope)).toMatchObject({
    files: [{ pages: 2 }, { name: 'anexo.pdf', pages: 3 }],
    signers: [{ role: 'Testemunha', attachments: [{ label: 'RG', status: 'uploaded' }] }],
  });
  succeeded(
    await api.patch(`/envelopes/${envelope.id}/signers/${envelope.signers[0].id}`, { json: { name: 'Ana Lima' } }),
  );
  expect((await desk.read(envelope)).signers[0].attachments).toMatchObject([{ status: 'missing' }]);
});

test('a deadline is extended, never shortened, and the links follow it', async () => {
  const inDays = (days: number) => new Date(server.clock.now().getTime() + days * DAY).toISOString();
  const [near, far] = [inDays(1), inDays(3)];
  const { id, signers } = await api.send({ expires_at: near });
  const extend = (expires_at: string, headers = {}) => api.patch(`/envelopes/${id}`, { json: { expires_at }, headers });
  const key = { 'idempotency-key': 'extension-1' };
  expect(succeeded(await extend(far, key)).expires_at).toBe(far);
  expect((await extend(inDays(9), key)).headers.get('idempotent-replayed')).toBe('true');
  expect(succeeded(await extend(far)).expires_at).toBe(far);
  expect(await trailOf(server, id, 'deadline_extended')).toEqual([{ expires_at: far }]);
  await expectRefusal(server, () => extend(near), '400 invalid_parameter', 'later than');
  await expectRefusal(server, () => extend('2020-01-01'), '422 expires_at_in_past');
  await expectRefusal(server, () => extend('amanhã'), '400 invalid_parameter', 'ISO 8601');
  server.clock.advance(2 * DAY);
  expect(outcome(await signerAt(signers[0].signing_url).get())).toBe('200');
  server.clock.advance(2 * DAY);
  expect(outcome(await extend(inDays(9)))).toBe('409 envelope_closed');
});
