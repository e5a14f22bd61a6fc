import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import Sqlite from 'better-sqlite3';
import { DAY } from '../../../src/domain/time.js';
import { zipOf } from '../../support/bulk.js';
import { call } from '../../support/http.js';
import { startSmtp } from '../../support/mail.js';
import { chancela } from '../../support/processes.js';
import { answers } from '../../support/receiver.js';
import { observe } from '../observe.js';
import { makeBulkSends, makeLease } from './bulk-sends.js';
import { makeCompany, makePeople, requestPasswordReset, uploadCompanyCertificate } from './company.js';
import { envelopeSteps } from './envelopes.js';
import { startStage } from './stage.js';

const PASSPHRASE = 'a passphrase for the sample';

const [release] = process.argv.slice(2);
if (!release) throw new Error('Name the release: npm run sample -- COMMIT');
const folder = join('test/released', release);
// Not recursive, so that a stored sample is never written over.
mkdirSync(folder);

const stage = await startStage();
const { icp, clock, installation } = stage;

// Yesterday, with webhooks that give up at once.
clock.advance(-DAY);
await stage.restart({ WEBHOOK_RETRY_SECONDS: '0', WEBHOOK_DISABLE_AFTER: '2' });
const company = await makeCompany(stage);
const people = await makePeople(stage, company);
const steps = envelopeSteps(stage, company);
await steps.closed();
await stage.settle();

// Today, with the company's own certificate and a time-stamp authority.
clock.set(new Date());
await stage.restart({ TSA_URL: icp.tsaUrl });
await uploadCompanyCertificate(stage, company);
await steps.halfWay();
const template = await makeLease(company);
const bulkSends = await makeBulkSends(stage, company, template);
company.inboxes.key.behaviour = answers(500);
await steps.signedByAll('time-stamped');
await steps.shortLived();
await stage.settle();
icp.faults.set('tsa', 503);
await steps.signedByAll('awaiting a time stamp');
await stage.settle();

// With a mail server, and then with no worker.
const smtp = await startSmtp();
await stage.restart({ TSA_URL: icp.tsaUrl, SMTP_URL: smtp.url, MAIL_FROM: 'sign@example.com' });
const passwordReset = await requestPasswordReset(stage, smtp);
await stage.app.jobs.stop();
await steps.queued();
await bulkSends.resume();

const text = async (path: string) => String((await call('GET', stage.url + path)).bytes);
const lists = [icp.root, icp.upper, icp.issuing].map(icp.crlUrlOf);
const sample = {
  secretKey: readFileSync(join(installation.dataDir, 'secret.key'), 'utf8').trim(),
  passphrase: PASSPHRASE,
  ...people,
  passwordReset,
  keys: company.keys,
  webhooks: company.webhooks,
  envelopes: steps.kept,
  template,
  bulkSends: bulkSends.ids,
  roots: [readFileSync(icp.root.certificate, 'utf8'), await text('/.well-known/chancela/ca.pem')],
  revocationLists: Object.fromEntries(
    await Promise.all(lists.map(async (url) => [url, (await call('GET', url)).bytes.toString('base64')])),
  ),
  instant: clock.now().toISOString(),
};
const observed = await observe(stage.url, sample);
await stage.app.close();

// A plain archive leaves out a key that is a setting.
const BACKUPS = [
  { args: [join(folder, 'backup.zip')], env: { CHANCELA_BACKUP_PASSPHRASE: PASSPHRASE } },
  { args: ['--unencrypted', join(folder, 'backup-without-key.zip')], env: { CHANCELA_SECRET_KEY: sample.secretKey } },
];
for (const { args, env } of BACKUPS) {
  const { code, stderr } = await chancela(['backup', ...args], { ...installation.env, ...env });
  if (code !== 0) throw new Error(stderr);
}
new Sqlite(join(installation.dataDir, 'chancela.sqlite')).exec('vacuum').close();
const files = readdirSync(installation.dataDir, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .map((path) => [relative(installation.dataDir, path), readFileSync(path)]);
writeFileSync(join(folder, 'data.zip'), await zipOf(Object.fromEntries(files)));
for (const [name, content] of Object.entries({ 'sample.json': sample, 'observed.json': observed }))
  writeFileSync(join(folder, name), `${JSON.stringify(content, null, 2)}\n`);

icp.close();
await Promise.all([installation.remove(), stage.receiver.close(), smtp.stop()]);
// The PDF threads would otherwise idle for two minutes.
process.exit();
