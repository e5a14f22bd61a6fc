import { expect, onTestFinished, test } from 'vitest';
import { ANA, BRUNO, envelopeApi } from '../../support/envelope-api.js';
import { newInstallation } from '../../support/installation.js';
import { startSmtp } from '../../support/mail.js';
import { chancela, provisionByCommand, spawnServer } from '../../support/processes.js';
import { provisioningFile } from '../../support/server.js';
import { signAll } from '../../support/signer.js';

test('a server killed right after the last signature certifies and mails once it is started again', {
  timeout: 180_000,
}, async () => {
  const smtp = await startSmtp();
  const installation = await newInstallation();
  const env = { ...installation.env, CHANCELA_SMTP_URL: smtp.url, CHANCELA_LOG_LEVEL: 'info' };
  let server = await spawnServer({ ...env, CHANCELA_JOB_LEASE_SECONDS: '2' });
  onTestFinished(() => server.stop('SIGKILL').then(smtp.stop).then(installation.remove));
  const [{ token }] = (await provisionByCommand(env, provisioningFile())).api_keys;
  const envelope = await envelopeApi(server.url, token).send({ signers: [ANA, BRUNO] });

  await signAll(envelope);
  await server.stop('SIGKILL');
  expect(smtp.to(ANA.email, /^Assinado/)).toEqual([]);
  const logs = server.output.stderr;

  server = await spawnServer(env);
  const copies = await Promise.all([ANA, BRUNO].map(({ email }) => smtp.waitFor(email, /^Assinado/)));
  const certified = await envelopeApi(server.url, token).artifact(envelope.id, 'signed');
  expect(copies.map(({ attachments }) => attachments[0].content.equals(certified.bytes))).toEqual([true, true]);
  expect(await server.stop()).toBe(0);

  const lines = logs
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ route: '/api/signing/:token/sign', request_id: expect.stringMatching(/^req_/) }),
  );
  expect(logs).toContain('Set CHANCELA_PUBLIC_URL');
  for (const secret of [token, envelope.signers[0].signing_url.split('/s/')[1]]) expect(logs).not.toContain(secret);

  const wrongKey = await chancela(['serve'], { ...env, CHANCELA_SECRET_KEY: 'ab'.repeat(32) });
  expect(wrongKey).toMatchObject({ code: 1, stderr: expect.stringContaining('CHANCELA_SECRET_KEY is not the key') });
});
