import { expect, test } from 'vitest';
import { outcome } from '../support/http.js';
import { pageTexts } from '../support/pdf-judges.js';
import { lacks } from '../support/prerequisites.js';
import { wordThenEdited } from '../support/revised-pdfs.js';
import { bombPdf, loopingPdf } from '../support/sample-pdfs.js';
import { useServer } from '../support/server.js';
import { signerAt } from '../support/signer.js';

const server = await useServer();
const { api } = await server.workspace();

test('the server refuses hostile files by name, and serves others meanwhile', async () => {
  const { id } = await api.send();
  const answers = await Promise.all([
    api.create({ file: bombPdf() }),
    api.create({ file: loopingPdf() }),
    api.create(),
    api.get(`/envelopes/${id}`),
  ]);
  expect(answers.map(outcome)).toEqual(['422 pdf_too_complex', '422 pdf_corrupt', '201', '200']);
  for (const { body } of answers.slice(0, 2)) expect(JSON.stringify(body)).toContain('contrato.pdf');
});

test.skipIf(lacks('pdftotext'))('a signer gets the last revision of a file that Word saved first', async () => {
  const { signers } = await api.send({ file: wordThenEdited() });
  const { bytes } = await signerAt(signers[0].signing_url).get('/document');
  expect(await pageTexts(bytes)).toEqual(['R$ 2.500']);
});

test('a file that viewers read differently is refused, with its page', async () => {
  const answer = await api.create({ file: wordThenEdited({ 4: null }) });
  expect(outcome(answer)).toBe('422 pdf_corrupt');
  expect(JSON.stringify(answer.body)).toContain('the text of page 1');
});
