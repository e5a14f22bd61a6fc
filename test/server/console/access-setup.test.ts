import { expect, onTestFinished, test } from 'vitest';
import { setupLink } from '../../../src/features/accounts/index.js';
import { tokenIn } from '../../support/accounts.js';
import { consoleClient, logIn, sessionFrom } from '../../support/console.js';
import { call, outcome, succeeded } from '../../support/http.js';
import { newInstallation } from '../../support/installation.js';
import { useSmtp } from '../../support/mail.js';
import { chancela, spawnServer } from '../../support/processes.js';
import { startServer } from '../../support/server.js';

const smtp = await useSmtp();
const FIRST = {
  workspaceName: 'Imobiliária Horizonte',
  unitName: 'Sede',
  locale: 'pt-BR',
  timezone: 'America/Manaus',
  name: 'Olga Lima',
  email: ' Olga@Example.com ',
  password: 'uma frase comprida',
};

async function fresh(settings = {}) {
  const server = await startServer({ settings });
  onTestFinished(server.close);
  return {
    server,
    path: `/login/setup/${tokenIn(await setupLink(server.context))}`,
    visitor: consoleClient(server.url),
  };
}

test('serve prints a link that creates the first workspace, and the commands let its owner back in', async () => {
  const { env, remove } = await newInstallation();
  const running = await spawnServer(env);
  onTestFinished(() => running.stop().then(remove));
  const link = running.output.stdout.match(/http\S+\/setup\/\S+/)[0];
  const visitor = consoleClient(running.url);
  expect(succeeded(await visitor.get('/login'))).toEqual({ isSetUp: false, sendsMail: false });
  const owner = sessionFrom(running.url, await visitor.post(`/login/setup/${tokenIn(link)}`, { json: FIRST }));
  expect(succeeded(await owner.get('/session'))).toMatchObject({
    isOwner: true,
    user: { email: 'olga@example.com' },
    workspace: { name: FIRST.workspaceName, timezone: 'America/Manaus' },
    installation: { localOutbox: true, linksStayLocal: false },
  });
  expect(succeeded(await owner.get('/members/choices')).units).toMatchObject([{ name: 'Sede' }]);

  const asked = await visitor.post('/login/password-resets', { json: { email: 'olga@example.com' } });
  expect(outcome(asked)).toBe('409 mail_not_configured');
  const { stdout } = await chancela(['member', 'reset-password', 'OLGA@example.com'], env);
  const password = 'outra frase comprida';
  succeeded(await visitor.post(`/login/password-resets/${tokenIn(stdout)}`, { json: { password } }));
  expect(outcome(await owner.get('/session'))).toBe('401 session_required');
  expect(outcome(await visitor.post('/login', { json: { email: FIRST.email, password } }))).toBe('204');
  expect(await chancela(['member', 'reset-totp', 'nobody@example.com'], env)).toMatchObject({
    code: 1,
    stderr: 'chancela: No account has the address nobody@example.com.\n',
  });
});

test('only the link claims an installation, and only once, even when used twice at the same moment', async () => {
  const { server, path, visitor } = await fresh();
  expect(outcome(await visitor.post('/login/setup/guess', { json: FIRST }))).toBe('404 access_link_invalid');
  expect(outcome(await visitor.post(path, { json: { ...FIRST, password: 'curta' } }))).toBe('400 invalid_parameter');
  const both = await Promise.all(
    ['a', 'b'].map((name) => visitor.post(path, { json: { ...FIRST, email: `${name}@example.com` } })),
  );
  expect(both.map(outcome).sort()).toEqual(['204', '404 access_link_invalid']);
  expect(outcome(await visitor.get(path))).toBe('404 access_link_invalid');
  expect(await setupLink(server.context)).toBeNull();
});

test('provisioning a workspace ends the setup link', async () => {
  const { server, path, visitor } = await fresh();
  await server.workspace();
  expect(outcome(await visitor.post(path, { json: FIRST }))).toBe('404 access_link_invalid');
  const page = await call('GET', `${server.url}/api/nothing`, { headers: { accept: 'text/html' } });
  expect(outcome(page)).toBe('404 route_not_found');
});

test('under an HTTPS address the cookie is Secure, and mail that leaves raises no warning', async () => {
  const { server, path, visitor } = await fresh({ PUBLIC_URL: 'https://assinar.example.com', SMTP_URL: smtp.url });
  const answer = await visitor.post(path, { json: FIRST, headers: { origin: 'https://assinar.example.com' } });
  expect(answer.headers.get('set-cookie')).toMatch(/; HttpOnly; Secure; SameSite=Lax$/);
  const session = await (await logIn(server, (await server.workspace()).owner)).get('/session');
  expect(session.body.installation).toMatchObject({ localOutbox: false, linksStayLocal: false });
});
