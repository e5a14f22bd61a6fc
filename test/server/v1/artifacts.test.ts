import { expect, test } from 'vitest';
import { listAudit } from '../../../src/features/workspaces/index.js';
import { sha256Hex } from '../../../src/platform/secrets.js';
import { outcome } from '../../support/http.js';
import { ownerPasswordPdf } from '../../support/sample-pdfs.js';
import { startServer, useServer } from '../../support/server.js';
import { signAll, signerAt } from '../../support/signer.js';
import { unzip } from '../../support/unzip.js';
import { trailOf, whileTimeFlies } from '../partners/helpers.js';

const server = await useServer();
const { api } = await server.workspace();

test('from sending there are the upload, byte for byte, and the trail so far', async () => {
  const file = await ownerPasswordPdf();
  const { id, document } = await api.send({ file, title: 'Contrato nº 7/2027 – "Ação"' });
  expect(document.sha256).not.toBe(sha256Hex(file));
  const { bytes, headers } = await api.artifact(id, 'original');
  expect(bytes.equals(file)).toBe(true);
  const [, plain, accented] = headers
    .get('content-disposition')
    .match(/^attachment; filename="?(.+?)"?; filename\*=UTF-8''(.+)$/);
  expect(plain).toBe('Contrato-no-7-2027-Acao-original.pdf');
  expect(decodeURIComponent(accented)).toBe('Contrato nº 7-2027 – Ação-original.pdf');
  expect(String((await api.artifact(id, 'audit_trail')).bytes)).toContain('artifact_downloaded');

  for (const kind of ['signed', 'certificate', 'package']) {
    expect(outcome(await api.artifact(id, kind))).toBe('404 artifact_not_ready');
  }
  for (const kind of ['sealed', 'constructor', '%00']) {
    expect(outcome(await api.artifact(id, kind))).toBe('404 artifact_not_found');
  }
  expect((await api.head(`/envelopes/${id}/artifacts/original`)).headers.get('content-length')).toBe(`${file.length}`);
  expect(await trailOf(server, id, 'artifact_downloaded')).toEqual([{ kind: 'original' }, { kind: 'audit_trail' }]);
});

test('whoever has seen the completion may download at once, and the package holds it all', async () => {
  const envelope = await api.send();
  await signAll(envelope);
  const signed = await api.artifact(envelope.id, 'signed');
  expect([signed.status, signed.headers.get('content-type')]).toEqual([200, 'application/pdf']);
  expect(signed.bytes.includes('/ByteRange')).toBe(true);

  const zip = await api.artifact(envelope.id, 'package');
  expect(zip.headers.get('content-type')).toBe('application/zip');
  const { SHA256SUMS, ...files } = await unzip(zip.bytes);
  expect(Object.keys(files).sort()).toEqual(['audit_trail.json', 'certificate.pdf', 'original.pdf', 'signed.pdf']);
  const sums = Object.entries(files).map(([name, bytes]) => `${sha256Hex(bytes)}  ${name}\n`);
  expect(String(SHA256SUMS)).toBe(sums.join(''));
  for (const kind of ['original', 'signed', 'certificate']) {
    expect((await api.artifact(envelope.id, kind)).bytes.equals(files[`${kind}.pdf`])).toBe(true);
  }
});

test("a partner's download joins the audit log, which names neither the title nor a signer", async () => {
  const { api, partner, owner } = await server.workspace({ applications: [{ name: 'OS' }] });
  const [envelope, document] = [await api.send(), await partner.send()];
  await api.artifact(envelope.id, 'original');
  await api.artifact(envelope.id, 'signed');
  await partner.artifactUrl(document.id, 'sealed');
  await signAll(envelope);
  await server.settle();
  await signerAt(envelope.signers[0].signing_url).get('/certified');
  expect(await trailOf(server, envelope.id, 'artifact_downloaded')).toHaveLength(2);
  const reading = { locale: 'en', timezone: 'UTC', area: 'envelopes', closedAmong: async () => new Set() };
  const { items } = await listAudit(server.db, owner, reading, 1);
  expect(items.map(({ who, action, subjectId, details }) => [who, action, subjectId, details])).toEqual([
    ['OS', 'envelope.url_issued', document.id, { name: document.verification_code, artifact: 'sealed' }],
    ['erp', 'envelope.downloaded', envelope.id, { name: envelope.verification_code, artifact: 'original' }],
  ]);
});

test('a certification that takes more than 30 seconds gives 503, never 404', async () => {
  const noWorker = await startServer({ role: 'web' });
  const { api } = await noWorker.workspace();
  const envelope = await api.send();
  await signAll(envelope);
  const asked = noWorker.clock.now();
  const answer = await whileTimeFlies(noWorker, api.artifact(envelope.id, 'signed'));
  const waited = noWorker.clock.now() - asked;
  await noWorker.close();
  expect(outcome(answer)).toBe('503 unavailable');
  expect(waited).toBeGreaterThan(30_000);
});
