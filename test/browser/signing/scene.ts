import { press, see } from '../../support/browser.js';
import { useSmtp } from '../../support/mail.js';
import { useServer } from '../../support/server.js';

export async function useScene() {
  const smtp = await useSmtp();
  const server = await useServer({ settings: { SMTP_URL: smtp.url } });
  return { smtp, server };
}

export async function askForCode(page, smtp, { email }) {
  await press(page, 'Enviar código');
  await see(page, 'Estamos enviando um código');
  return (await smtp.waitFor(email, /Seu código/)).code;
}

export async function giveIdentity(page, { code, cpf = '52998224725', birthDate = '23041985' }) {
  await page.getByLabel('Código de 6 dígitos').fill(code);
  await page.getByLabel('CPF', { exact: true }).fill(cpf);
  await page.getByLabel('Data de nascimento').fill(birthDate);
  await press(page, 'Continuar');
}

export const heading = (page, name) => page.getByRole('heading', { level: 1, name }).waitFor();
