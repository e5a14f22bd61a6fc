import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { IDENTITY } from '../support/envelope-api.js';
import { succeeded } from '../support/http.js';
import { useSmtp } from '../support/mail.js';
import { inkBox, renderPages } from '../support/pdf-judges.js';
import { lacks } from '../support/prerequisites.js';
import { useServer } from '../support/server.js';
import { signerAt } from '../support/signer.js';

const smtp = await useSmtp();
const server = await useServer({ settings: { SMTP_URL: smtp.url } });
const IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1';

describe.skipIf(lacks('pdftoppm'))('the sheet of two advanced signers', () => {
  test.each(['pt-BR', 'en'])('takes two pages in %s, with room for a few more rows', async (locale) => {
    const workspace = { name: 'Imobiliária Horizonte Azul Ltda.', locale };
    const { api, workspace_id: workspaceId } = await server.workspace({ workspace });
    const signers = [];
    for (const [name, role, address, cpf] of [
      ['Maria Aparecida dos Santos Oliveira', 'Locadora', 'maria.aparecida', IDENTITY.document_number],
      ['João Pedro de Albuquerque Nogueira', 'Locatário', 'joao.nogueira', '111.444.777-35'],
    ]) {
      const id = randomUUID();
      await server.db.insertInto('roles').values({ id, workspaceId, name: role, version: 1 }).execute();
      const email = `${address}@${locale.toLowerCase()}.example.com`;
      signers.push({ name, email, role_id: id, assurance_level: 'advanced', ...IDENTITY, document_number: cpf });
    }
    const { id } = await api.send({ title: 'Contrato de locação residencial, Rua das Acácias, 120', signers });
    for (const { email, document_number } of signers) {
      const person = signerAt((await smtp.waitFor(email)).link, { 'user-agent': IPHONE });
      succeeded(await person.post('/view'));
      succeeded(await person.post('/code'));
      const { code } = await smtp.waitFor(email, /./, 2);
      succeeded(await person.sign({ ...IDENTITY, document_number, code }));
    }
    await server.settle();
    const { bytes } = await api.artifact(id, 'certificate');
    const pages = await renderPages(bytes);
    expect(pages).toHaveLength(2);
    const { rgb, width } = pages[1];
    const aboveTheFooter = { rgb: rgb.subarray(0, 790 * width * 3), width, height: 790 };
    expect(inkBox(aboveTheFooter).bottom).toBeLessThan(790 - 3 * 13);
  });
});
