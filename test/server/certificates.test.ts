import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { closeContext, openContext } from '../../src/app.js';
import { DAY, HOUR } from '../../src/domain/time.js';
import { certificateStatus, removeCertificate } from '../../src/features/certificates/index.js';
import { checkCertificates } from '../../src/features/operations/doctor/check-settings.js';
import { crlAsDer } from '../../src/pki/index.js';
import { completed, filesOf, noticesOf, ownAuthority, pemOf, upload, verified } from '../proof/certified.js';
import { lacks } from '../support/prerequisites.js';
import { useServer } from '../support/server.js';
import { startAuthority, type TestAuthority } from '../support/test-authority.js';

const server = await useServer({ settings: { ALLOWED_NETWORKS: '127.0.0.1/32' } });
const statusOf = ({ workspace_id }, name = 'Acme', context = server.context) =>
  certificateStatus(context, { id: workspace_id, name });

describe("the installation's own authority", () => {
  test('replicas that start together agree on it, and on the certificate that it issues', async () => {
    const acme = await server.workspace();
    const replica = await openContext(server.context.settings);
    const [one, other] = await Promise.all([statusOf(acme), statusOf(acme, 'Acme', replica)]);
    await closeContext(replica);
    expect(other).toEqual(one);
    expect(one).toMatchObject({ selfIssued: true, uploaded: null, inUse: { subject: 'Acme' } });
    const published = await ownAuthority(server);
    expect(new X509Certificate(published).subject).toBe(`CN=${one.inUse.issuer}`);
    expect(published.toString()).not.toContain('PRIVATE');
    const { file } = await filesOf(acme, await completed(server, acme));
    const report = await verified(server.context.pdf, file, [published]);
    expect(report).toMatchObject({ outcome: 'valid', signatures: [{ signer: one.inUse }] });
  });

  test('a renamed company gets a certificate in its new name', async () => {
    const acme = await server.workspace();
    await statusOf(acme);
    expect((await statusOf(acme, 'Açaí & Filhos')).inUse.subject).toBe('Açaí & Filhos');
  });
});

describe.skipIf(lacks('openssl'))('an uploaded certificate', () => {
  let authority: TestAuthority;
  beforeAll(async () => {
    authority = await startAuthority();
  });
  afterAll(() => authority.close());

  async function signerOfNext(workspace) {
    const { file } = await filesOf(workspace, await completed(server, workspace));
    const trusted = [pemOf(authority.root), await ownAuthority(server)];
    const { outcome, signatures } = await verified(server.context.pdf, file, trusted);
    expect(outcome).toBe('valid');
    return signatures[0].signer.subject;
  }

  test('signs for its own workspace until it is replaced or removed, and each step is audited', async () => {
    const [acme, other] = [await server.workspace(), await server.workspace()];
    await upload(server, acme, authority.pfx(authority.issue('Primeiro'), { password: '', flags: ['-legacy'] }), '');
    expect([await signerOfNext(acme), await signerOfNext(other)]).toEqual(['Primeiro', 'Acme']);
    await upload(server, acme, authority.pfx(authority.issue('Segundo')));
    expect(await signerOfNext(acme)).toBe('Segundo');
    await removeCertificate(server.context, acme.owner, acme.workspace_id);
    expect(await statusOf(acme)).toMatchObject({ selfIssued: true, uploaded: null });
    const audit = server.db.selectFrom('auditEntries').selectAll().where('action', 'like', 'certificate.%');
    const entries = await audit.where('workspaceId', '=', acme.workspace_id).orderBy('id').execute();
    expect(entries.map(({ action, actor, details }) => `${actor.name} ${action} ${details.name}`)).toEqual([
      'Olga Lima certificate.uploaded Primeiro',
      'Olga Lima certificate.uploaded Segundo',
      'Olga Lima certificate.removed Segundo',
    ]);
  });

  test('no private key or password is stored in the clear', async () => {
    const issued = authority.issue('Sigilo');
    await upload(server, await server.workspace(), authority.pfx(issued));
    const tables = ['certificates', 'installation', 'auditEntries'] as const;
    const stored = JSON.stringify(await Promise.all(tables.map((t) => server.db.selectFrom(t).selectAll().execute())));
    expect(stored).toContain('Sigilo');
    for (const secret of ['PRIVATE KEY', 'segredo', readFileSync(issued.key, 'utf8').split('\n')[2]]) {
      expect(stored).not.toContain(secret);
    }
  });

  test('a refused file names its cause and leaves the certificate in use', async () => {
    const acme = await server.workspace();
    const good = authority.pfx(authority.issue('Bom'));
    await upload(server, acme, good);
    const refusal = (bytes, password?) => upload(server, acme, bytes, password).catch((e) => `${e.code} ${e.param}`);
    expect(await refusal(good, 'errada')).toBe('certificate_wrong_password password');
    expect(await refusal(authority.pfx(authority.issue('Velho', { toDays: -1 })))).toBe('certificate_expired file');
    expect(await refusal(Buffer.from('texto'))).toBe('certificate_unreadable file');
    expect(await refusal(Buffer.alloc(300_000))).toBe('file_too_large file');
    expect((await statusOf(acme)).inUse.subject).toBe('Bom');
  });

  test('issuers that the file lacks are fetched, and it is accepted without them if they cannot be', async () => {
    const acme = await server.workspace();
    const issued = authority.issue('Sozinho', { issuer: authority.intermediate('AC'), publishes: ['issuer'] });
    const alone = authority.pfx(issued, { withChain: false });
    authority.faults.set('issuer', 503);
    expect((await upload(server, acme, alone)).subject).toBe('Sozinho');
    authority.faults.clear();
    await upload(server, acme, alone);
    expect(await signerOfNext(acme)).toBe('Sozinho');
  });

  async function pass(milliseconds = 0) {
    server.clock.advance(milliseconds);
    await server.settle();
  }
  const kindsOf = async (workspace) => (await noticesOf(server, workspace)).map(({ kind }) => kind);
  const doctorOn = async (name: string) =>
    (await checkCertificates(server.context)).find(({ text }) => text.includes(name));

  test.each(['crl', 'ocsp'] as const)('one revoked by %s stops signing within a day, for good', async (service) => {
    const name = `Firma ${service}`;
    const acme = await server.workspace({ workspace: { name } });
    const issued = authority.issue('Vazado', { publishes: [service] });
    await upload(server, acme, authority.pfx(issued));
    expect(await signerOfNext(acme)).toBe('Vazado');
    expect(await doctorOn(name)).toEqual({ level: 'ok', text: expect.stringContaining('last confirmed on') });
    authority.revoke(issued);
    const asked = authority.requests.length;
    await pass(22 * HOUR);
    expect(authority.requests).toHaveLength(asked);
    await pass(2 * HOUR);
    expect(await kindsOf(acme)).toEqual(['certificate_revoked']);
    expect(await doctorOn(name)).toEqual({ level: 'fault', text: expect.stringContaining('was revoked on') });
    await expect(upload(server, acme, authority.pfx(issued))).rejects.toMatchObject({ code: 'certificate_revoked' });
    expect(await statusOf(acme)).toMatchObject({ selfIssued: true, uploaded: { subject: 'Vazado', state: 'revoked' } });
    expect(await signerOfNext(acme)).toBe(name);
    if (service === 'crl') await removeCertificate(server.context, acme.owner, acme.workspace_id);
    await upload(server, acme, authority.pfx(authority.issue('Novo')));
    await expect(upload(server, acme, authority.pfx(issued))).rejects.toMatchObject({ code: 'certificate_revoked' });
    expect([await signerOfNext(acme), await kindsOf(acme)]).toEqual(['Novo', []]);
  });

  test("a revoked issuer is found just after the upload, though the holder's own status cannot be had", async () => {
    const acme = await server.workspace();
    const issuer = authority.intermediate('AC Revogada', { publishes: ['crl'] });
    authority.revoke(issuer);
    authority.faults.set('ocsp', 503);
    await upload(server, acme, authority.pfx(authority.issue('Órfão', { issuer, publishes: ['ocsp'] })));
    await pass();
    authority.faults.clear();
    expect(await kindsOf(acme)).toEqual(['certificate_revoked']);
  });

  test('no answer, or an unproven one, stops nothing and tells no one, and is asked for again in an hour', async () => {
    const acme = await server.workspace({ workspace: { name: 'Sem Rede' } });
    const issued = authority.issue('Isolado', { publishes: ['crl'] });
    authority.revoke(issued);
    const forged = Buffer.from(crlAsDer(authority.crlOf(authority.root)));
    forged[forged.length - 1] ^= 1;
    const stale = authority.crlOf(authority.root, '', '-crlhours', '1');
    authority.faults.set('crl', 503);
    await upload(server, acme, authority.pfx(issued));
    await pass();
    for (const answer of [503, Buffer.from('<html>Proxy</html>'), forged, stale]) {
      authority.faults.set('crl', answer);
      const asked = authority.requests.length;
      await pass(HOUR);
      expect([authority.requests.length - asked, await kindsOf(acme)]).toEqual([1, []]);
    }
    expect(await signerOfNext(acme)).toBe('Isolado');
    expect(await doctorOn('Sem Rede')).toEqual({ level: 'ok', text: expect.stringContaining('has not said') });
    authority.faults.clear();
    await pass(HOUR);
    expect(await kindsOf(acme)).toEqual(['certificate_revoked']);
  });

  test("notices come 30 and 7 days ahead, and once it expires the installation's own signs", async () => {
    const acme = await server.workspace();
    const daysAhead = (server.clock.now().getTime() - Date.now()) / DAY;
    await upload(server, acme, authority.pfx(authority.issue('Breve', { toDays: daysAhead + 40 })));
    async function noticesAfter(milliseconds: number) {
      server.clock.advance(milliseconds);
      await server.settle();
      const shown = (await noticesOf(server, acme)).filter(({ dismissedAt }) => !dismissedAt);
      return shown.map(({ kind, details }) => `${kind} ${details.days}`);
    }
    expect(await noticesAfter(9 * DAY)).toEqual([]);
    expect(await noticesAfter(DAY + HOUR)).toEqual(['certificate_expiring 30']);
    await server.db.updateTable('notices').set({ dismissedAt: server.clock.now() }).execute();
    expect(await noticesAfter(22 * DAY)).toEqual([]);
    expect(await noticesAfter(DAY)).toEqual(['certificate_expiring 7']);
    expect(await noticesAfter(7 * DAY)).toEqual(['certificate_expired 0']);
    expect(await signerOfNext(acme)).toBe('Acme');
    expect(await statusOf(acme)).toMatchObject({ selfIssued: true, uploaded: { subject: 'Breve', state: 'expired' } });
    await upload(server, acme, authority.pfx(authority.issue('Renovado')));
    expect(await noticesAfter(0)).toEqual([]);
  });
});
