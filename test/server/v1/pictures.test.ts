import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { decodeHeic } from '../../../src/platform/heic.js';
import { sha256Hex } from '../../../src/platform/secrets.js';
import { ifMatch } from '../../support/console.js';
import { workspaceWithDesk } from '../../support/console-envelopes.js';
import { creationForm } from '../../support/envelope-api.js';
import { outcome, succeeded } from '../../support/http.js';
import { inkBox, type Picture, pageTexts, qpdfCheck, renderPages } from '../../support/pdf-judges.js';
import { CAMERA, phonePhoto, quarters } from '../../support/photos.js';
import { lacks } from '../../support/prerequisites.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signAll } from '../../support/signer.js';
import { makeTemplate } from '../../support/templates.js';
import { unzip } from '../../support/unzip.js';

const server = await useServer();
const { api, desk, owner, unit_id } = await workspaceWithDesk(server);
const photo = await phonePhoto();
const folder = await mkdtemp(join(tmpdir(), 'pictures-'));
afterAll(() => rm(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function withFiles(body: FormData, files: Uint8Array[]): FormData {
  for (const [index, bytes] of files.entries()) body.append('file', new Blob([bytes]), `foto-${index + 1}`);
  return body;
}

function create(files: Uint8Array[], parts = {}) {
  const body = withFiles(creationForm({ file: undefined, ...parts }), files);
  return api.post('/envelopes', { body, headers: { 'idempotency-key': randomUUID() } });
}

async function sealed(files: Uint8Array[], parts = {}): Promise<Buffer> {
  const { id } = succeeded(await create(files, parts));
  return (await desk.client.get(`/envelopes/${id}/documents/sealed`)).bytes;
}

/** The colours of the picture's quarters in reading order, and whether it is wide or tall. */
function seen(page: Picture): string {
  const { left, top, right, bottom } = inkBox(page);
  const colours = [0.25, 0.75].flatMap((down) =>
    [0.25, 0.75].map((across) => {
      const at =
        3 * (Math.round(top + down * (bottom - top)) * page.width + Math.round(left + across * (right - left)));
      const rgb = [...page.rgb.subarray(at, at + 3)];
      return Math.min(...rgb) > 240 ? 'W' : 'RGB'[rgb.indexOf(Math.max(...rgb))];
    }),
  );
  return `${colours.join('')} ${right - left > bottom - top ? 'wide' : 'tall'}`;
}

const shown = async (files: Uint8Array[]) => (await renderPages(await sealed(files), { dpi: 18 })).map(seen);

describe.skipIf(lacks('pdftoppm', 'pdftotext', 'qpdf'))('a picture becomes a page', () => {
  test('upright, in each of the eight orientations', async () => {
    const photos = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((orientation) => phonePhoto({ orientation })));
    expect(await shown(photos)).toEqual([
      ...['RGBW', 'GRWB', 'WBGR', 'BWRG'].map((colours) => `${colours} wide`),
      ...['RBGW', 'BRWG', 'WGBR', 'GWRB'].map((colours) => `${colours} tall`),
    ]);
  });

  test('on white and in its own colours, however it was saved', async () => {
    const frames = [await quarters().png().toBuffer(), await quarters().flop().png().toBuffer()];
    const pictures = await Promise.all(
      [
        quarters().png(),
        quarters().png({ palette: true }),
        quarters().toColourspace('rgb16').png({ progressive: true }),
        quarters().webp(),
        sharp(frames, { join: { animated: true } }).webp(),
        sharp(photo).jpeg({ progressive: true }),
        sharp(photo).withIccProfile('cmyk').jpeg(),
        sharp(photo).withIccProfile('p3').jpeg(),
      ].map((image) => image.toBuffer()),
    );
    const grey = await sharp(photo).toColourspace('b-w').jpeg().toBuffer();
    const pages = await renderPages(await sealed([grey, ...pictures]), { dpi: 18 });
    expect(pages.slice(1).map(seen)).toEqual(pictures.map(() => 'RGBW wide'));
    const isTinted = (...rgb: number[]) => Math.min(...rgb) < 240;
    expect(inkBox(pages[0], isTinted)).toEqual(inkBox(pages[1], isTinted));
  });

  test('of A4, at 200 pixels an inch, and `original` gives the upload', async () => {
    const large = await phonePhoto({ width: 4000, height: 3000 });
    const { id } = succeeded(await create([large]));
    const pdf = (await desk.client.get(`/envelopes/${id}/documents/sealed`)).bytes;
    const [page] = await renderPages(pdf);
    expect([page.width, page.height]).toEqual([596, 842]);
    const { left, right } = inkBox(page);
    const pixels = Number(pdf.toString('latin1').match(/\/Width (\d+)/)[1]);
    expect(Math.round(pixels / ((right - left) / 72) / 10) * 10).toBe(200);
    expect((await qpdfCheck(pdf)).result).toBe('clean');
    const original = await api.artifact(id, 'original');
    expect([original.headers.get('content-type'), original.bytes.equals(large)]).toEqual(['image/jpeg', true]);
  });

  test('pictures in a row are one file, with captions and every hash, and signers get none of their data', async () => {
    const photos = await Promise.all(
      Array.from({ length: 21 }, (_, index) => phonePhoto({ width: 40 + index, height: 30 })),
    );
    const captions = photos.map((_, index) => (index === 1 ? null : `Cômodo ${index + 1} (pia) {{x}}`));
    const envelope = succeeded(await create([await samplePdf(), ...photos], { captions }));
    await signAll(envelope);
    const signed = (await api.artifact(envelope.id, 'signed')).bytes;
    const texts = await pageTexts(signed);
    expect(texts.slice(1, 22).map((text) => text.match(/Cômodo.*?}}/)?.[0] ?? null)).toEqual(captions);
    for (const bytes of photos) expect(texts.slice(22).join()).toContain(sha256Hex(bytes));
    expect([photo, signed].map((bytes) => bytes.includes(CAMERA) || bytes.includes('Exif\0'))).toEqual([true, false]);

    const packaged = await unzip((await api.artifact(envelope.id, 'package')).bytes);
    expect(Object.values(await unzip(packaged['original-2.zip']))).toEqual(photos);
    const { files } = JSON.parse(String(packaged['audit_trail.json']));
    expect(files[1]).toMatchObject({ name: 'foto-2 (+20)', pages: 21, sha256: sha256Hex(packaged['original-2.zip']) });
  });

  describe.skipIf(lacks('heif-convert', 'heif-enc'))('HEIC', () => {
    async function heicOf(...pictures: [name: string, bytes: Buffer][]): Promise<Buffer> {
      for (const [name, bytes] of pictures) await writeFile(join(folder, name), bytes);
      await promisify(execFile)('heif-enc', [...pictures.map(([name]) => name), '-o', 'made.heic'], { cwd: folder });
      return readFile(join(folder, 'made.heic'));
    }

    test('is converted, with its transparency, and of a burst only the primary picture', async () => {
      const burst = await heicOf(['a.jpg', photo], ['b.jpg', await sharp(photo).flip().toBuffer()]);
      const clear = await heicOf(['a.png', await quarters().png().toBuffer()]);
      expect(await shown([burst, clear])).toEqual(['RGBW wide', 'RGBW wide']);
      expect(outcome(await create([clear.subarray(0, -200)]))).toBe('422 conversion_failed');
    });

    test('needs its program, which other pictures do not, and which is ended at its limit', async () => {
      const heic = await heicOf(['a.jpg', photo]);
      const hanging = join(folder, 'hanging');
      await writeFile(hanging, '#!/bin/sh\nexec tail -f /dev/null\n', { mode: 0o755 });
      expect(await decodeHeic(hanging, async () => heic, 50)).toBe('too_large');

      vi.stubEnv('PATH', folder);
      const refused = await create([heic]);
      expect(outcome(refused)).toBe('422 converter_unavailable');
      expect(refused.body.error.message).toContain('apt-get install libheif-examples');
      expect(outcome(await create([photo]))).toBe('201');
    });
  });
});

test('a picture that cannot be used, or a caption that cannot, is refused by name', async () => {
  const tooWide = await sharp({ create: { width: 40_001, height: 1, channels: 3, background: '#fff' } })
    .png()
    .toBuffer();
  const cases: [Uint8Array[], object, string, string][] = [
    [[photo, photo.subarray(0, -400)], {}, '422 conversion_failed', '"foto-2" is damaged'],
    [[tooWide], {}, '422 conversion_failed', '"foto-1" has too many pixels'],
    [[await quarters().gif().toBuffer()], {}, '422 file_not_pdf', 'foto-1'],
    [[photo, photo], { captions: ['Sala'] }, '400 invalid_parameter', '1 item(s) for 2 picture(s)'],
    [[photo], { captions: ['ครัว'] }, '422 character_not_printable', 'foto-1'],
  ];
  for (const [files, parts, expected, message] of cases) {
    const answer = await create(files, parts);
    expect([outcome(answer), answer.body.error.message]).toEqual([expected, expect.stringContaining(message)]);
  }
});

test('the console joins only pictures, and brings them back with their upload', async () => {
  const draft = await desk.draft({ files: [] });
  const add = (files: Uint8Array[]) => {
    const body = withFiles(new FormData(), files);
    body.append('name', 'Vistoria');
    return desk.client.post(`/envelopes/${draft.id}/files`, { body, ...ifMatch(draft.version) });
  };
  expect((await add([photo, await samplePdf()])).body.error.meta).toEqual({ picture: 'foto-2' });
  const added = succeeded(await add([photo, photo]));
  expect(added.files).toMatchObject([{ name: 'Vistoria', pages: 2, converted: { from: 'album' } }]);
  const removed = succeeded(await desk.put(added, 'files', { fileIds: [] }));
  const back = succeeded(await desk.put(removed, 'files', { fileIds: [added.files[0].id] }));
  succeeded(await desk.send(back));
  const { bytes } = await desk.client.get(`/envelopes/${draft.id}/artifacts/original`);
  expect(await unzip(bytes)).toEqual({ '001.jpg': photo, '002.jpg': photo });
});

test('a template remembers that its file was converted, also after it is brought back', async () => {
  const { id } = await makeTemplate(server.context, owner, unit_id);
  const path = `/templates/${id}/files`;
  const { version } = succeeded(await desk.client.get(`/templates/${id}`));
  const body = withFiles(new FormData(), [photo, photo]);
  const added = succeeded(await desk.client.post(path, { body, ...ifMatch(version) }));
  expect(added.files.map(({ converted }) => converted)).toEqual([undefined, { from: 'album', replacedFonts: [] }]);
  const removed = succeeded(await desk.client.put(path, { json: { fileIds: [] }, ...ifMatch(added.version) }));
  const json = { fileIds: added.files.map((file) => file.id) };
  expect(succeeded(await desk.client.put(path, { json, ...ifMatch(removed.version) })).files).toEqual(added.files);
});
