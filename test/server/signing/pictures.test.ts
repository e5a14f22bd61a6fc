import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { hashOfMarks } from '../../../src/domain/signing/signature.js';
import { logIn } from '../../support/console.js';
import { outcome, succeeded } from '../../support/http.js';
import { inkBox, renderPages } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { useServer } from '../../support/server.js';
import { CLUTTER, inkIn, photoOfSignature, pictureOf } from '../../support/signature-pictures.js';
import { signerAt } from '../../support/signer.js';
import { someone } from '../../support/signing-cases.js';
import { shapedPdf } from '../../support/stamping.js';

const server = await useServer();
const { api, owner } = await server.workspace();

const asMark = (bytes, kind = 'uploaded') => ({ kind, image_base64: bytes.toString('base64') });
const jpegOf = async (scene) => (await pictureOf(scene)).jpeg({ quality: 80 }).toBuffer();
const pixelsOf = (png) => sharp(png).raw().toBuffer({ resolveWithObject: true });
const link = async () => signerAt((await api.send({ signers: [someone(), someone()] })).signers[0].signing_url);

/** What is kept of a picture that someone signs with. */
async function kept(bytes, kind?) {
  const { id, signers } = await api.send({ signers: [someone(), someone()] });
  succeeded(await signerAt(signers[0].signing_url).sign({ signature: asMark(bytes, kind) }));
  const row = await server.db.selectFrom('signatures').selectAll().where('envelopeId', '=', id).executeTakeFirst();
  return Buffer.from(row.signature.pngBase64, 'base64');
}

const SCENES = {
  'a clean scan': {},
  'tinted, grainy paper in failing light': { paper: '#e8d9a0', over: CLUTTER.dusk, grain: 12 },
  'a hard shadow across it, and a tilt': { paper: '#ddd', over: CLUTTER.hardShadow, grain: 6, tilt: 12 },
  'a faint pen beside a soft shadow': { paper: '#e4e0d8', pen: '#9aa6cf', over: CLUTTER.fingerShadow, grain: 6 },
  specks: { over: CLUTTER.specks, pen: '#111', grain: 5 },
  'ruled paper': { under: CLUTTER.ruledLines, grain: 4 },
  "slivers of the table's edge": { paper: '#ddd', over: CLUTTER.tableEdge, grain: 5 },
  'a wooden table': { under: CLUTTER.woodenTable, over: CLUTTER.hardShadow, grain: 8, tilt: -5 },
  'yellow paper on a white table': { under: CLUTTER.whiteTable, grain: 4 },
  'a felt pen, cropped close': { width: 300, height: 100, size: 1, pen: '#000', thickness: 18 },
};

/** The same strokes, drawn on nothing. */
async function inkAlone({ paper, under, over, grain, ...scene }) {
  const drawn = await (await pictureOf({ ...scene, paper: null, pen: '#000' })).png().toBuffer();
  return inkIn(await sharp(drawn).trim().png().toBuffer());
}

async function expectInkOf(scene, png) {
  const [found, wanted] = [await inkIn(png), await inkAlone(scene)];
  expect(Math.abs(found.width - wanted.width)).toBeLessThan(5);
  expect(Math.abs(found.height - wanted.height)).toBeLessThan(5);
  expect(found.cover / wanted.cover).toBeGreaterThan(0.85);
  expect(found.cover / wanted.cover).toBeLessThan(1.25);
  expect(found.colour[3]).toBe(255);
  expect(found.colour[0]).toBeLessThan(80);
}

describe('a picture of a signature', () => {
  test.each(Object.entries(SCENES))('with %s is reduced to its ink', async (_, scene) => {
    const png = await kept(await jpegOf(scene));
    await expectInkOf(scene, png);
    expect(png.length).toBeLessThan(12_000);
  });

  test('with no ink is refused, whatever else is in it', async () => {
    const ana = await link();
    for (const [name, scene] of [...Object.entries(SCENES), ['a black box', { paper: '#000' }]]) {
      const { body } = await ana.sign({ signature: asMark(await jpegOf({ ...scene, pen: null })) });
      expect([name, body.error?.code, body.error?.meta]).toEqual([name, 'signature_invalid', { cause: 'blank' }]);
    }
  });

  test('is turned as its camera says, and a blue pen stays blue', async () => {
    const sideways = await sharp(await jpegOf({ paper: '#e8d9a0' }))
      .rotate(270)
      .toBuffer();
    const png = await kept(await sharp(sideways).withMetadata({ orientation: 6 }).jpeg().toBuffer());
    await expectInkOf({}, png);
    const [red, , blue] = (await inkIn(png)).colour;
    expect(blue).toBeGreaterThan(2 * red);
  });

  test("loses the white of a partner's pad, and paper that has transparent margins", async () => {
    await expectInkOf({}, await kept(await (await pictureOf()).png().toBuffer(), 'drawn'));
    const cutOut = { paper: null, under: '<rect x="10" y="10" width="80" height="80" rx="20" fill="#ddd"/>' };
    await expectInkOf({}, await kept(await (await pictureOf(cutOut)).png().toBuffer()));
  });

  test('that has no paper keeps every pixel, and so does ink that was found before', async () => {
    const twoPens = { paper: null, over: '<path d="M30 45 70 55" stroke="#c00" stroke-width="0.5"/>' };
    const clean = await kept(await (await pictureOf(twoPens)).png().toBuffer(), 'drawn');
    expect((await pixelsOf(clean)).data.includes(Buffer.from([204, 0, 0, 255]))).toBe(true);
    for (const png of [clean, await kept(await photoOfSignature())]) expect((await kept(png)).equals(png)).toBe(true);
  });
});

describe.skipIf(lacks('pdftoppm'))('on the page', () => {
  const place = { type: 'signature', page: 1, x: 0.1, y: 0.4, width: 0.8, height: 0.3 };
  const redPage = () => shapedPdf([{ content: '1 0 0 rg 0 0 300 300 re f' }]);

  /** The ink spans its field, and nothing pale covers the red page. */
  async function expectOnlyInk(envelopeId) {
    const { bytes } = await api.artifact(envelopeId, 'signed');
    const [page] = await renderPages(bytes, { dpi: 144, last: 1 });
    const ink = inkBox(page, (red, _, blue) => blue > red);
    expect(Math.abs(ink.left / page.width - 0.1)).toBeLessThan(0.1);
    expect(Math.abs(ink.right / page.width - 0.9)).toBeLessThan(0.1);
    const [left, top, width, height] = [place.x, place.y, place.width, place.height].map((part) => part * page.width);
    let red = 0;
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        const at = (y * page.width + x) * 3;
        if (page.rgb[at] === 255 && page.rgb[at + 1] === 0) red++;
      }
    }
    expect(red / (width * height)).toBeGreaterThan(0.8);
    return bytes;
  }

  test('ten grainy photos hide nothing, and add little to the file', async () => {
    const signers = Array.from({ length: 10 }, () => someone());
    const fields = signers.map((_, index) => ({
      ...place,
      ...(index > 0 && { x: index / 11, y: 0.8, width: 0.08, height: 0.05 }),
      signer_index: index,
    }));
    const envelope = await api.send({ file: Buffer.from(await redPage()), signers, fields });
    for (const [index, { signing_url }] of envelope.signers.entries()) {
      const photo = await photoOfSignature({ tilt: index, grain: 12 });
      expect(outcome(await signerAt(signing_url).sign({ signature: asMark(photo) }))).toBe('200');
    }
    expect((await expectOnlyInk(envelope.id)).length).toBeLessThan(300_000);
  });

  test('a picture that was stored with its paper is shown and stamped as ink, and its stored bytes stay', async () => {
    const stored = await (await pictureOf({ paper: '#d8d0c0', over: CLUTTER.dusk, grain: 4 })).png().toBuffer();
    const savedSignature = { kind: 'uploaded', pngBase64: stored.toString('base64') } as const;
    await server.db.updateTable('users').set({ savedSignature }).where('id', '=', owner.id).execute();
    const { signature } = succeeded(await (await logIn(server, owner)).get('/profile'));
    await expectInkOf({}, Buffer.from(signature.image_base64, 'base64'));

    const fields = [
      { ...place, pre_signed: true },
      { ...place, y: 0.8, height: 0.1, signer_index: 0 },
    ];
    const file = Buffer.from(await redPage());
    const envelope = await api.send({ file, signers: [someone()], fields, pre_signed: true });
    succeeded(await signerAt(envelope.signers.find(({ signing_url }) => signing_url).signing_url).sign());
    await expectOnlyInk(envelope.id);
    const { trail } = succeeded(await api.artifact(envelope.id, 'audit_trail'));
    const { data } = trail.find(({ type }) => type === 'signer_pre_signed');
    const row = await server.db.selectFrom('signatures').selectAll().where('signerId', '=', data.signer_id).execute();
    expect([row[0].signature, hashOfMarks(row[0])]).toEqual([savedSignature, data.marks_sha256]);
  });
});
