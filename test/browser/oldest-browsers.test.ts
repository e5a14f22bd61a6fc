import { readFileSync } from 'node:fs';
import { transform } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { OLDEST_BROWSERS } from '../../scripts/build-web.js';
import { filesUnder } from '../../scripts/sources.js';
import { see, signInBrowser, useBrowser } from '../support/browser.js';
import { logIn, openConsole } from '../support/console.js';
import { lacks } from '../support/prerequisites.js';
import { useServer } from '../support/server.js';

/** No compiler can rewrite these for a browser that lacks them: it only moves the error to run time. */
const LOOK_BEHIND = /.{0,40}\(\?<[=!].{0,40}/;

/** esbuild rewrites these out of caution: the oldest browsers have both. */
const supported = { 'regexp-unicode-property-escapes': true, 'function-or-class-property-access': true };

/** What in a file is too new for the oldest browsers: the first line that esbuild would have to rewrite for them. */
async function tooNewIn(name: string, code: string): Promise<string | undefined> {
  const loader = name.endsWith('.css') ? 'css' : 'js';
  const linesFor = async (target: string[]) => (await transform(code, { loader, target, supported })).code.split('\n');
  const [asShipped, rewritten] = await Promise.all([linesFor(['esnext']), linesFor(OLDEST_BROWSERS)]);
  const changed = rewritten.find((line, index) => line !== asShipped[index]);
  return changed ?? code.match(LOOK_BEHIND)?.[0];
}

test.each([
  ['a.js', 'class Worker { static { this.ready = true } }'],
  ['a.js', 'text.split(RegExp("(?<= )"))'],
  ['a.css', 'a { & b { color: red } }'],
  ['a.css', '@media (width >= 40rem) { a { color: red } }'],
])('the check finds what is too new in %s: %s', async (name, code) => {
  expect(await tooNewIn(name, code)).toBeDefined();
});

test('every script, worker and style sheet that is shipped is written for the oldest browsers', async () => {
  const shipped = filesUnder('dist/web').filter((path) => /\.(m?js|css)$/.test(path));
  for (const part of ['embed.js', 'pdf.worker', 'key-file-worker', 'nowasm_fallback', '.css'])
    expect(shipped.join()).toContain(part);
  const faults = await Promise.all(
    shipped.map(async (path) => [path, await tooNewIn(path, readFileSync(path, 'utf8'))]),
  );
  expect(faults.filter(([, fault]) => fault !== undefined)).toEqual([]);
});

test('the manual names the browsers that the build is for', () => {
  const manual = readFileSync('docs/use/signing-page.md', 'utf8').toLowerCase();
  for (const browser of OLDEST_BROWSERS) expect(manual).toContain(browser.replace(/\d/, ' $&'));
});

/** Runs in the page and in its workers. At least one of the oldest browsers lacks each of these. */
function removeNewerBuiltIns() {
  const typedArray = Object.getPrototypeOf(Uint8Array.prototype);
  const copying = ['toSorted', 'toReversed', 'toSpliced', 'with'];
  const newer = [
    [Array.prototype, copying],
    [typedArray, copying],
    [Array, ['fromAsync']],
    [Object, ['groupBy']],
    [Map, ['groupBy']],
    [Map.prototype, ['getOrInsert', 'getOrInsertComputed']],
    [Set.prototype, ['union', 'intersection', 'difference', 'isSubsetOf', 'isSupersetOf', 'isDisjointFrom']],
    [String.prototype, ['isWellFormed', 'toWellFormed']],
    [Promise, ['withResolvers', 'try']],
    [Math, ['sumPrecise']],
    [Uint8Array, ['fromBase64', 'fromHex']],
    [Uint8Array.prototype, ['toBase64', 'toHex']],
    [ArrayBuffer.prototype, ['transfer', 'transferToFixedLength']],
    [Object.getPrototypeOf(Object.getPrototypeOf([].values())), ['map', 'filter', 'some', 'every', 'find', 'toArray']],
    [URL, ['parse', 'canParse']],
    [AbortSignal, ['any', 'timeout']],
    [Response.prototype, ['bytes']],
    [ReadableStream.prototype, [Symbol.asyncIterator, 'values']],
    [Intl, ['Segmenter']],
    [globalThis.Element?.prototype ?? {}, ['checkVisibility']],
    [globalThis.HTMLFormElement?.prototype ?? {}, ['requestSubmit']],
    [globalThis, ['Iterator', 'Float16Array', 'OffscreenCanvas', 'ImageDecoder', 'DecompressionStream']],
  ];
  for (const [owner, names] of newer) for (const name of names) delete owner[name];
}

describe.skipIf(lacks('chromium'))('without the built-ins that came after the oldest browsers', async () => {
  const open = useBrowser();
  const server = await useServer();

  test('the document is drawn by its worker, is signed, and shows in the console', async () => {
    const { api, owner } = await server.workspace();
    const place = { page: 1, x: 0.1, width: 0.4, height: 0.05, signer_index: 0 };
    const fields = [0.1, 0.3].map((y) => ({ ...place, type: 'signature', y }));
    const { id, signers } = await api.send({ fields });
    const page = await open(`${server.url}/healthz`);
    const removal = `(${removeNewerBuiltIns})();`;
    await page.addInitScript(removal);
    await page.context().route('**/pdf.worker*', async (route) => {
      const body = removal + (await (await route.fetch()).text());
      await route.fulfill({ contentType: 'text/javascript', body });
    });
    await page.goto(signers[0].signing_url);
    await page.locator('[data-page="1"]').getByText('Page 1').waitFor();
    expect(await page.workers()[0].evaluate(() => typeof OffscreenCanvas)).toBe('undefined');
    await signInBrowser(page, 'drawn');

    const desk = await openConsole(open, await logIn(server, owner), '/healthz');
    await desk.addInitScript(removal);
    await desk.goto(`${server.url}/envelopes/${id}`);
    await see(desk, 'Baixar PDF assinado');
  });
});
