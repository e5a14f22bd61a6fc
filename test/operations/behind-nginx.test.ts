import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Agent, request } from 'undici';
import { expect, onTestFinished, test, vi } from 'vitest';
import { INTEGRATION_PREFIXES } from '../../src/http/integration/door.js';
import { lacks } from '../support/prerequisites.js';
import { startServer } from '../support/server.js';
import { freePort, PATIENTLY } from '../support/services.js';
import { offerFor } from '../support/signer.js';

const SIGNER_ADDRESS = '127.0.0.77';
const FORGED = { 'x-forwarded-for': '203.0.113.9', 'x-forwarded-proto': 'https' };

/** With the configuration that we ship, moved to loopback. */
async function startNginx(folder: string, upstream: string) {
  const [http, https] = [await freePort(), await freePort()];
  const certificate = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', `${certificate} -keyout key.pem -out cert.pem`.split(' '), { cwd: folder, stdio: 'pipe' });
  const site = readFileSync('deploy/nginx.conf', 'utf8')
    .replace(/chancela-\d:3000/g, upstream)
    .replace('listen 80', `listen 127.0.0.1:${http}`)
    .replace('listen 443', `listen 127.0.0.1:${https}`)
    .replaceAll('/etc/nginx/tls', folder);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${folder}/t;`);
  const whole = `daemon off; master_process off; pid ${folder}/pid; events {} http { ${temporary.join(' ')}\n${site} }`;
  writeFileSync(join(folder, 'nginx.conf'), whole);
  const log = openSync(join(folder, 'nginx.log'), 'a');
  const nginx = spawn('nginx', ['-e', 'stderr', '-c', join(folder, 'nginx.conf')], {
    stdio: ['ignore', 'ignore', log],
  });
  closeSync(log);
  const exited = once(nginx, 'exit');
  onTestFinished(async () => {
    nginx.kill('SIGKILL');
    await exited;
  });
  const urls = { http: `http://127.0.0.1:${http}`, https: `https://127.0.0.1:${https}` };
  await vi.waitFor(() => fetch(urls.http, { redirect: 'manual' }), PATIENTLY);
  return { ...urls, ca: readFileSync(join(folder, 'cert.pem')) };
}

test.skipIf(lacks('nginx', 'openssl'))(
  "behind nginx the evidence has the signer's own address, and the API needs TLS",
  async () => {
    const server = await startServer({ settings: { TRUSTED_PROXIES: '127.0.0.1' } });
    onTestFinished(server.close);
    const { api, applications } = await server.workspace({ applications: [{ name: 'ERP' }] });
    const nginx = await startNginx(server.dataDir, `127.0.0.1:${new URL(server.url).port}`);
    const dispatcher = new Agent({ localAddress: SIGNER_ADDRESS, connect: { ca: nginx.ca } });
    onTestFinished(() => dispatcher.destroy());
    const send = async (url: string, json?: object) => {
      const headers = {
        ...FORGED,
        authorization: `Bearer ${api.token}`,
        'x-api-key': applications[0].key,
        'content-type': 'application/json',
      };
      const answer = await request(url, {
        dispatcher,
        headers,
        method: json ? 'POST' : 'GET',
        body: JSON.stringify(json),
      });
      return { status: answer.statusCode, text: await answer.body.text() };
    };

    const { id, signers } = await api.send();
    const routes = `/api/signing/${signers[0].signing_url.split('/s/')[1]}`;
    expect((await send(nginx.http + routes)).status).toBe(308);
    const shown = JSON.parse((await send(nginx.https + routes)).text);
    expect((await send(`${nginx.https}${routes}/sign`, offerFor(shown))).status).toBe(200);

    const evidence = await send(`${nginx.https}/v1/envelopes/${id}/artifacts/audit_trail`);
    expect(JSON.parse(evidence.text).trail.find(({ type }) => type === 'signer_signed').data.address).toBe(
      SIGNER_ADDRESS,
    );
    expect(evidence.text).not.toContain(FORGED['x-forwarded-for']);
    for (const path of ['/v1/me', ...INTEGRATION_PREFIXES.map((prefix) => `${prefix}/documents`)]) {
      expect((await send(nginx.http + path)).text).toContain('https_required');
    }
  },
);

test.skipIf(lacks('nginx', 'openssl'))("nginx logs no signer's link while the replicas are away", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'chancela-nginx-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const nginx = await startNginx(folder, `127.0.0.1:${await freePort()}`);
  const dispatcher = new Agent({ connect: { ca: nginx.ca } });
  onTestFinished(() => dispatcher.destroy());
  const { statusCode, body } = await request(`${nginx.https}/s/secret-link`, { dispatcher });
  await body.dump();
  expect(statusCode).toBe(502);
  expect(readFileSync(join(folder, 'nginx.log'), 'utf8')).not.toContain('secret-link');
});
