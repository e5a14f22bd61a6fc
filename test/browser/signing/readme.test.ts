import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { DESKTOP, signInBrowser, useBrowser } from '../../support/browser.js';
import { envelopeApi } from '../../support/envelope-api.js';
import { call } from '../../support/http.js';
import { JUDGES, objections, pageTexts, renderPages } from '../../support/pdf-judges.js';
import { lacks, publicPdfFolder } from '../../support/prerequisites.js';
import { provisionByCommand } from '../../support/processes.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { signerAt } from '../../support/signer.js';
import { useScene } from './scene.js';

const { smtp, server } = await useScene();
const publicPdfs = publicPdfFolder();
// The journey runs without the public files too, on a file of our own with as many pages.
const contract = publicPdfs
  ? readFileSync(join(publicPdfs, 'word-report-19-pages.pdf'))
  : await samplePdf({ pages: 19 });
const readme = readFileSync('README.md', 'utf8');

async function followReadme() {
  const made = await provisionByCommand(server.env, JSON.parse(readme.match(/<<'JSON'\n(.*?)\nJSON/s)[1]));
  const [{ token }] = made.api_keys;
  const command = readme.match(/```sh\n(curl .*?)```/s)[1].replace('http://localhost:3000', server.url);
  writeFileSync(join(server.dataDir, 'contract.pdf'), contract);
  const env = { PATH: process.env.PATH, CHANCELA_KEY: token };
  const { stdout } = await promisify(execFile)('sh', ['-c', command], { cwd: server.dataDir, env });
  return { api: envelopeApi(server.url, token), envelope: JSON.parse(stdout) };
}

/** The dots at which `after` differs from `before`, in fractions of the page. */
function addedInk(before, { rgb, width, height }) {
  const dots = [];
  for (let at = 0; at < rgb.length; at++) {
    const dot = Math.floor(at / 3);
    if (Math.abs(rgb[at] - before.rgb[at]) > 40)
      dots.push({ x: (dot % width) / width, y: Math.floor(dot / width) / height });
  }
  return dots;
}

const isIn = (field, { x, y }) =>
  Math.min(x - field.x, field.x + field.width - x, y - field.y, field.y + field.height - y) > -0.003;
/** The line on each page is within 4 mm of its foot. */
const PAGE_LINE = { x: 0, y: 0.985, width: 1, height: 0.015 };

describe.skipIf(lacks('chromium', 'curl', ...JUDGES))("the README's commands", () => {
  const open = useBrowser();

  test('send a PDF that two people sign from their mail, and give a certified file', async () => {
    const { api, envelope } = await followReadme();
    const views = await Promise.all(envelope.signers.map(({ signing_url }) => signerAt(signing_url).get()));
    const slots = views.flatMap(({ body }) => body.fields);
    expect(slots).toMatchObject(Array(2).fill({ page: 19, width: 0.38, height: 0.08 }));
    await signInBrowser(await open((await smtp.waitFor('ana@example.com')).link), 'drawn');
    await signInBrowser(await open((await smtp.waitFor('bruno@example.com')).link, DESKTOP), 'typed');

    const sealed = (await signerAt(envelope.signers[0].signing_url).get('/document')).bytes;
    const signed = (await api.artifact(envelope.id, 'signed')).bytes;
    expect(signed.subarray(0, sealed.length).equals(sealed)).toBe(true);
    const authority = String((await call('GET', `${server.url}/.well-known/chancela/ca.pem`)).bytes);
    expect(await objections(signed, [authority])).toEqual([]);

    const [[before], [after]] = await Promise.all(
      [sealed, signed].map((pdf) => renderPages(pdf, { first: 19, last: 19 })),
    );
    const ink = addedInk(before, after);
    expect(ink.filter((dot) => ![...slots, PAGE_LINE].some((place) => isIn(place, dot)))).toEqual([]);
    for (const place of [...slots, PAGE_LINE]) {
      const across = ink.filter((dot) => isIn(place, dot)).map(({ x }) => x);
      expect(Math.max(...across) - Math.min(...across)).toBeGreaterThan(0.1);
    }
    const sheet = (await pageTexts(signed)).slice(19).join(' ');
    for (const text of [envelope.verification_code, 'Ana Souza', 'Bruno Lima']) expect(sheet).toContain(text);

    for (const address of ['ana@example.com', 'bruno@example.com']) {
      expect((await smtp.waitFor(address, /^Assinado/)).attachments[0].content.equals(signed)).toBe(true);
    }
  });
});
