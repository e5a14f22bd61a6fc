import { expect, test } from 'vitest';
import { ANA, BRUNO } from '../../support/envelope-api.js';
import { succeeded } from '../../support/http.js';
import { pageTexts } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';

const server = await useServer();

test.skipIf(lacks('pdftotext'))("an unlisted proxy's address is not passed off as the signer's", async () => {
  const { api } = await server.workspace();
  const { id, signers } = await api.send({ signers: [ANA, BRUNO] });
  const relayed = signerAt(signers[0].signing_url, { 'x-forwarded-for': '203.0.113.7' });
  succeeded(await relayed.post('/view'));
  succeeded(await relayed.sign());
  succeeded(await signerAt(signers[1].signing_url).sign());
  await server.settle();

  const artifact = async (kind: string) => (await api.get(`/envelopes/${id}/artifacts/${kind}`)).bytes;
  const entries = JSON.parse(String(await artifact('audit_trail'))).trail.filter(({ data }) => data.address);
  expect(entries.map(({ type, data }) => [type, data.address, data.address_unverified])).toEqual([
    ['signer_viewed', '127.0.0.1', true],
    ['signer_signed', '127.0.0.1', true],
    ['signer_signed', '127.0.0.1', undefined],
  ]);
  const sheet = (await pageTexts(await artifact('certificate'))).join(' ');
  expect(sheet.match(/\(não verificado: o acesso/g)).toHaveLength(1);
  expect(sheet.match(/IP 127\.0\.0\.1 \(não verificado\)/g)).toHaveLength(2);
});
