import { execFile, spawnSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { INTEGRATION_PREFIX } from '../support/integration-api.js';
import { findProgram, lacks, lacksLibrary } from '../support/prerequisites.js';
import { samplePdf } from '../support/sample-pdfs.js';
import { useServer } from '../support/server.js';

const server = await useServer();
const { api, partner } = await server.workspace({ applications: [{ name: 'ERP' }] });
// Large enough to arrive in several chunks.
const pdf = Buffer.from(await samplePdf({ padding: 300_000 }));

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const script = (name) => join(import.meta.dirname, name);
const jar = (name) => `/usr/share/java/${name}.jar`;
const JARS = ['httpclient', 'httpcore', 'httpmime', 'commons-logging', 'commons-codec'].map(jar).join(':');
const phpExtensions = () => spawnSync(findProgram('php'), ['-r', 'echo ini_get("extension_dir");']).stdout.toString();

const CLIENTS = [
  ...['binary', 'base64', 'quoted-printable'].map((encoding) => ({
    name: `curl, in ${encoding},`,
    missing: lacks('curl', 'jq'),
    command: ['sh', script('client.sh'), encoding],
  })),
  {
    name: 'PHP',
    missing: lacks('php') || lacksLibrary(join(phpExtensions(), 'curl.so'), 'php-curl'),
    command: ['php', script('client.php')],
  },
  {
    name: "Python's requests",
    missing: lacksLibrary('/usr/lib/python3/dist-packages/requests', 'python3-requests'),
    command: ['/usr/bin/python3', script('client.py')],
  },
  {
    name: "Java's Apache HttpClient",
    missing:
      lacksLibrary('/usr/bin/javac', 'default-jdk-headless') ||
      lacksLibrary(jar('httpclient'), 'libhttpclient-java') ||
      lacksLibrary(jar('httpmime'), 'libhttpmime-java'),
    command: ['/usr/bin/java', '-XX:TieredStopAtLevel=1', '-Dfile.encoding=UTF-8', '-cp', JARS, script('Client.java')],
  },
];

for (const { name, missing, command } of CLIENTS) {
  test.skipIf(missing)(`${name} creates and downloads on both APIs`, async () => {
    const cwd = mkdtempSync(join(server.dataDir, 'client-'));
    writeFileSync(join(cwd, 'contract.pdf'), pdf);
    const urls = { V1: `${server.url}/v1`, INTEGRATION: server.url + INTEGRATION_PREFIX };
    const env = { PATH: process.env.PATH, ...urls, TOKEN: api.token, KEY: partner.key, RUN: randomUUID() };
    await promisify(execFile)(command[0], command.slice(1), { cwd, env });

    const saved = (file) => readFileSync(join(cwd, file));
    const [envelope, document] = ['envelope.json', 'document.json'].map((file) => JSON.parse(saved(file)));
    const content = { title: 'Locação nº 7', signers: [{ name: 'João Conceição' }] };
    expect(envelope).toMatchObject({ ...content, document: { name: 'Locação.pdf' } });
    expect(document).toMatchObject(content);
    const files = await server.db
      .selectFrom('envelopeFiles')
      .selectAll()
      .where('envelopeId', 'in', [envelope.id, document.id])
      .execute();
    const sent = { name: 'Locação.pdf', sha256: sha256(pdf) };
    expect(files).toMatchObject([sent, sent]);
    const artifacts = await server.db.selectFrom('artifacts').selectAll().where('kind', '=', 'sealed').execute();
    const sealed = ({ id }) => artifacts.find(({ envelopeId }) => envelopeId === id).sha256;
    expect([sha256(saved('envelope.pdf')), sha256(saved('document.pdf'))]).toEqual([
      sealed(envelope),
      sealed(document),
    ]);
  });
}
