import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSettings } from './config.js';

test('with nothing set it serves on this machine only, and links follow the port', () => {
  expect(readSettings({})).toMatchObject({
    host: '127.0.0.1',
    publicUrl: 'http://localhost:3000',
    databaseUrl: null,
    smtpUrl: null,
    jobLeaseMs: 30_000,
  });
  expect(readSettings({ CHANCELA_JOB_LEASE_SECONDS: '2' }).jobLeaseMs).toBe(2000);
  expect(readSettings({ CHANCELA_PORT: ' 8080 ', CHANCELA_SMTP_URL: '' }).publicUrl).toBe('http://localhost:8080');
  expect(readSettings({ CHANCELA_PUBLIC_URL: 'https://Sign.Example.com/' }).publicUrl).toBe('https://sign.example.com');
});

test.each([
  ['PORT', '70000', 'a whole number'],
  ['PUBLIC_URL', 'sign.example.com', 'URL'],
  ['PUBLIC_URL', 'https://example.com/sign', 'no path'],
  ['DATABASE_URL', 'mysql://user:hunter2@db', 'postgres://'],
  ['SMTP_URL', 'mail.example.com:25', 'smtp://'],
  ['MAIL_FROM', 'Acme', 'an address'],
  ['SECRET_KEY', 'hunter2', '64 hex digits'],
  ['TRUSTED_PROXIES', '10.0.0.0/8, proxy', 'a range'],
  ['WEBHOOK_RETRY_SECONDS', '60,soon', 'seconds'],
  ['TLS_CERT', 'no-such-file.pem', 'PEM file'],
])('a bad %s stops the start with its name and what is expected, and without its value', (name, value, expected) => {
  const read = () => readSettings({ [`CHANCELA_${name}`]: value });
  expect(read).toThrow(new RegExp(`^CHANCELA_${name} must be .*${expected}`));
  expect(read).not.toThrow('hunter2');
});

test.each([
  ['s3.sa-east-1.amazonaws.com', undefined, 'sa-east-1'],
  ['s3-sa-east-1.amazonaws.com', undefined, 'sa-east-1'],
  ['s3.dualstack.us-gov-west-1.amazonaws.com', undefined, 'us-gov-west-1'],
  ['s3.eu-central-1.storage.example.com', undefined, 'eu-central-1'],
  ['s3.amazonaws.com', undefined, 'us-east-1'],
  ['my-store-1.example.com:9000', undefined, 'us-east-1'],
  ['s3.sa-east-1.amazonaws.com', 'auto', 'auto'],
])('the region of %s, with AWS_REGION %s, is %s', (host, AWS_REGION, region) => {
  const keys = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'secret' };
  expect(readSettings({ CHANCELA_S3_URL: `https://${host}/contracts`, AWS_REGION, ...keys }).s3.region).toBe(region);
});

test.each([
  [{ TSA_CLIENT_SECRET: '' }, 'must be set together'],
  [{ TSA_URL: '' }, 'need CHANCELA_TSA_URL'],
  [{ TSA_URL: 'http://tsa.example.com' }, 'CHANCELA_TSA_URL must be an https:// URL'],
  [{ TSA_TOKEN_URL: 'http://tsa.example.com' }, 'CHANCELA_TSA_TOKEN_URL must be an https:// URL'],
  [{ TSA_POLICY: 'AD-RT' }, 'must be an OID'],
])('a time-stamp authority with a log-in and %o is refused', (change, message) => {
  const [TSA_URL, TSA_TOKEN_URL] = ['https://tsa.example.com', 'https://tsa.example.com/token'];
  const all = Object.entries({ TSA_URL, TSA_TOKEN_URL, TSA_CLIENT_ID: 'id', TSA_CLIENT_SECRET: 'secret', ...change });
  const environment = Object.fromEntries(all.map(([name, value]) => [`CHANCELA_${name}`, value]));
  expect(() => readSettings(environment)).toThrow(message);
});

test('PostgreSQL needs a secret key', () => {
  expect(() => readSettings({ CHANCELA_DATABASE_URL: 'postgres://db/chancela' })).toThrow(
    'CHANCELA_SECRET_KEY is required',
  );
});

test('the settings page has every setting that is read', () => {
  const read = new Set<string>();
  readSettings(new Proxy({}, { get: (_, name) => void read.add(String(name).replace(/^CHANCELA_/, '')) }));
  const page = readFileSync('docs/operate/settings.md', 'utf8');
  expect(read).toContain('JOB_LEASE_SECONDS');
  expect([...read].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
