import { describe, expect, test } from 'vitest';
import { adoptSignature, consentAndSign, documentShown, press, see, useBrowser } from '../../support/browser.js';
import { succeeded } from '../../support/http.js';
import { lacks } from '../../support/prerequisites.js';
import { useServer } from '../../support/server.js';
import { someone } from '../../support/signing-cases.js';

const server = await useServer();
const { api } = await server.workspace();

describe.skipIf(lacks('chromium'))('the last step', () => {
  const open = useBrowser();

  test('takes the CPF that partners test with, and asks again if the consent text changed meanwhile', async () => {
    const cpf = '123.456.789-09';
    const { id, signers } = await api.send({ require_cpf: true, signers: [someone('Ana', { document_number: cpf })] });
    const page = await open(`${server.url}/healthz`);
    async function asBeforeAnUpgrade(route) {
      const shown = await (await route.fetch()).json();
      const consent = { ...shown.consent, version: '1', text: 'Li este documento, e mais nada.' };
      await route.fulfill({ json: { ...shown, consent } });
    }
    await page.route(/\/api\/signing\/[^/]+\?/, asBeforeAnUpgrade, { times: 1 });
    await page.goto(signers[0].signing_url);
    await documentShown(page);
    await adoptSignature(page, 'typed');
    await press(page, 'Revisar e assinar');
    await page.getByLabel('CPF', { exact: true }).fill(cpf);
    await consentAndSign(page);

    await see(page, 'O texto de consentimento mudou');
    const box = page.getByRole('checkbox', { name: /verão minhas respostas/ });
    expect(await box.isChecked()).toBe(false);
    await consentAndSign(page);
    await see(page, 'Seu comprovante');
    const [{ proof }] = succeeded(await api.artifact(id, 'audit_trail')).signers;
    expect(proof).toMatchObject({ consent: { version: '2' }, document_last_four: '8909' });
  });
});
