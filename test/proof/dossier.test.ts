import { expect, onTestFinished, test } from 'vitest';
import { openPkcs12 } from '../../src/pki/open-pkcs12.js';
import { logIn } from '../support/console.js';
import { outcome } from '../support/http.js';
import { lacks } from '../support/prerequisites.js';
import { samplePdf } from '../support/sample-pdfs.js';
import { startServer } from '../support/server.js';
import { startAuthority } from '../support/test-authority.js';
import { unzip } from '../support/unzip.js';
import { completed, pemOf, upload, verified } from './certified.js';
import { signedBy } from './tampering.js';

const namesIn = (pem: Buffer) => String(pem).match(/(?<=^# ).+/gm);

test.skipIf(lacks('openssl'))('a dossier has the certificates that signed then, and is stamped now', async () => {
  const authority = await startAuthority();
  const server = await startServer({ settings: { ...authority.settings, LOG_LEVEL: 'silent' } });
  onTestFinished(() => server.close().then(() => authority.close()));
  const acme = await server.workspace();
  const issuer = authority.intermediate('AC Final', { publishes: ['crl'] });
  await upload(server, acme, authority.pfx(authority.issue('Acme Antiga', { issuer, publishes: ['crl'] })));
  const theirs = { bytes: authority.pfx(authority.issue('Outra')), password: 'segredo', now: new Date() };
  const file = await signedBy((await openPkcs12(theirs)).identity, await samplePdf());
  const { id } = await completed(server, acme, { file });
  await upload(server, acme, authority.pfx(authority.issue('Acme Nova', { publishes: ['crl'] })));
  const owner = await logIn(server, acme.owner);

  authority.faults.set('tsa', 503);
  expect(outcome(await owner.post(`/envelopes/${id}/dossier`))).toBe('503 unavailable');
  authority.faults.clear();
  const files = await unzip((await owner.post(`/envelopes/${id}/dossier`)).bytes);
  expect(String(files['audit_trail.json'])).not.toContain('dossier_exported');
  const then = namesIn(files['certificates/signed.pem']);
  expect(then).toEqual(expect.arrayContaining(['Outra', 'Acme Antiga', 'AC Final', 'Test Time Stamps']));
  expect(then).not.toContain('Acme Nova');
  expect(namesIn(files['certificates/statement.pem'])[0]).toBe('Acme Nova');
  expect(await verified(server.context.pdf, files['statement.pdf'], [pemOf(authority.root)])).toMatchObject({
    outcome: 'valid',
    signatures: [{ kind: 'certification' }, { kind: 'document_timestamp' }],
  });
});
