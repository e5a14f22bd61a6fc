import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { degrees, PDFDocument, PDFName } from 'pdf-lib';
import { describe, expect, test } from 'vitest';
import { inkBox, pageTexts, qpdfCheck, renderPages } from '../../../test/support/pdf-judges.js';
import { lacks } from '../../../test/support/prerequisites.js';
import { HELVETICA, handmadePdf, streamObject } from '../../../test/support/sample-pdfs.js';
import { sealAndSearch } from './seal-and-search.js';

const fixture = (producer) => readFileSync(`test/fixtures/placement/${producer}.pdf`);

async function search(bytes, texts = [], tags = false) {
  const files = [{ name: 'contrato.pdf', bytes }];
  const sealed = await sealAndSearch({
    files,
    appendOnlyAllowed: true,
    maxPages: 9,
    search: { texts, tags, maxPlaces: 99 },
  });
  return { ...sealed.findings, rewritten: sealed.rewritten };
}

const placesOf = async (bytes, text) => (await search(bytes, [text])).anchors.get(text);

/** With `upright`, each page is drawn turned the other way, as a form, so that its text reads as before. */
async function rotated(bytes, angle, upright) {
  const source = await PDFDocument.load(bytes);
  const document = upright ? await PDFDocument.create() : source;
  for (const form of upright ? await document.embedPages(source.getPages()) : []) {
    const [width, height] = angle === 180 ? [form.width, form.height] : [form.height, form.width];
    const [x, y] = { 90: [width, 0], 180: [width, height], 270: [0, height] }[angle];
    document.addPage([width, height]).drawPage(form, { x, y, rotate: degrees(angle) });
  }
  for (const page of document.getPages()) page.setRotation(degrees(angle));
  return document.save();
}

/** Where poppler finds a word, in points of the page as shown. */
function popplerPlaces(bytes, word) {
  const pages = String(execFileSync('pdftotext', ['-bbox', '-', '-'], { input: bytes }))
    .split('<page')
    .slice(1);
  return pages.flatMap((page, index) =>
    [...page.matchAll(/xMin="(.*?)" yMin="(.*?)".*>(.*?)<\/word>/g)]
      .filter((found) => found[3] === word)
      .map(([, x, y]) => ({ page: index + 1, x: Number(x), y: Number(y) })),
  );
}

const isRed = (red, green, blue) => red > 200 && green < 110 && blue < 110;

/** Every pixel that a red tag did not tint is as it was, and the rest now has the colour of the page beside it. */
async function expectOnlyRedGone(before, after) {
  const [old, now] = await Promise.all([renderPages(before, { dpi: 96 }), renderPages(after, { dpi: 96 })]);
  expect(old.some((picture) => inkBox(picture, isRed))).toBe(true);
  old.forEach(({ rgb }, page) => {
    const harmed = [];
    const colours = new Set();
    for (let at = 0; at < rgb.length; at += 3) {
      const shown = now[page].rgb;
      if (rgb[at] === shown[at] && rgb[at + 1] === shown[at + 1] && rgb[at + 2] === shown[at + 2]) continue;
      // Red over any colour adds to its red, and takes from its green.
      if (rgb[at] < shown[at] || rgb[at + 1] > shown[at + 1]) harmed.push(at / 3);
      colours.add(shown.toString('hex', at, at + 3));
    }
    expect(harmed).toEqual([]);
    expect(inkBox(now[page], isRed)).toBeNull();
    if (now[page].rgb.includes(Buffer.from('a8d8f0', 'hex'))) expect(colours).toContain('a8d8f0');
  });
}

const LAYOUTS = [
  [0, false],
  [90, false],
  [180, false],
  [270, false],
  [90, true],
  [180, true],
  [270, true],
];

describe.skipIf(lacks('pdftoppm', 'pdftotext', 'qpdf'))('finding text', () => {
  describe.each(['libreoffice', 'chromium'])('from %s', (producer) => {
    test.each(LAYOUTS)('turned by %i degrees, text upright: %s', async (angle, upright) => {
      const bytes = angle ? await rotated(fixture(producer), angle, upright) : fixture(producer);
      const { pages, anchors, tags, rewritten } = await search(bytes, ['Locatário'], true);
      const expected = popplerPlaces(bytes, 'Locatário');
      expect(expected.map(({ page }) => page)).toEqual([1, 2]);
      expect(anchors.get('Locatário')).toHaveLength(2);
      anchors.get('Locatário').forEach(({ page, x, y }, at) => {
        const { width, height } = pages[page - 1];
        expect(Math.hypot(x * width - expected[at].x, y * height - expected[at].y)).toBeLessThan(2.5);
      });

      const named = tags.map(({ type, number, place }) => `${type} ${number} on ${place.page}`);
      expect(named.sort()).toEqual(['date 1 on 2', 'initials 1 on 1', 'signature 1 on 2', 'signature 2 on 2']);
      const [first] = await renderPages(bytes, { last: 1 });
      const ink = inkBox(first, isRed);
      const { x, y, width, height } = tags[0].place;
      const centre = [(x + width / 2) * first.width, (y + height / 2) * first.height];
      expect(Math.hypot(centre[0] - (ink.left + ink.right) / 2, centre[1] - (ink.top + ink.bottom) / 2)).toBeLessThan(
        3,
      );

      await expectOnlyRedGone(bytes, rewritten);
      expect((await pageTexts(rewritten)).join()).not.toMatch(/[{}]/);
      expect((await qpdfCheck(rewritten)).result).toBe('clean');
    });

    test('ligatures, accents, pieces, spacing and line breaks are read as a person reads them', async () => {
      const counts = {
        Certificação: 1,
        ['Certificação'.normalize('NFD')]: 1,
        'do oficial de': 1,
        "caixa-d'água": 1,
        'CONTRATO DE LOCAÇÃO': 1,
        'Assinatura  do\u00a0Locatário': 2,
        'até a entrega das chaves, ainda que prorrogado o prazo': 1,
        Certificacao: 0,
        Certificaça: 0,
        'assinatura do Fiador': 0,
        dooficial: 0,
        'of icial': 0,
        '.*': 0,
        '\u200b': 0,
      };
      const { anchors, rewritten } = await search(fixture(producer), Object.keys(counts));
      expect(Object.fromEntries([...anchors].map(([text, places]) => [text, places.length]))).toEqual(counts);
      expect(rewritten).toBeNull();
    });
  });

  const page = (text, options = {}) => handmadePdf({ content: `BT /F1 12 Tf ${text} ET`, ...options });

  test('pieces are joined whatever order they were drawn in, and only if they touch', async () => {
    const shuffled = page('53.35 250 Td (ador) Tj 0 -100 Td (outro) Tj -23.35 100 Td (O Fi) Tj');
    expect(await placesOf(shuffled, 'Fiador')).toHaveLength(1);
    expect(await placesOf(page('30 250 Td (Fi) Tj 120 0 Td (ador) Tj'), 'Fiador')).toEqual([]);
    expect(await placesOf(page('30 250 Td (O fia-) Tj 0 -14 Td (dor) Tj'), 'fiador')).toHaveLength(1);
  });

  test.each([
    ['LOCADOR', 1, '(O LOCADOR, a LOCADORA e o SUBLOCADOR) Tj'],
    ['LOCADOR', 4, '(___LOCADOR___ \\(LOCADOR\\) LOCADOR/2 LOCADOR - Ana) Tj'],
    ['LOCADOR', 0, '(LOCADOR2 2LOCADOR CO-LOCADOR LOCADOR-MOR \\311LOCADOR LOCADOR\\311) Tj'],
    ['LOCADOR', 0, '(o SUB-) Tj 0 -14 Td (LOCADOR e a LOCADOR-) Tj 0 -14 Td (A) Tj'],
    ['LOCADOR', 0, '(LOCADOR) Tj 0 -100 Td (outro) Tj 59.34 100 Td (A) Tj'],
    ['LOCADOR', 1, '(texto) Tj 0 -14 Td (LOCADOR) Tj 150 14 Td (outra co-) Tj 0 -14 Td (luna) Tj'],
    ['Testemunha 1', 1, '(Testemunha 10 Testemunha 1.2 Testemunha 1.) Tj'],
    ['Nome:', 1, '(Nome:Ana SobreNome:) Tj'],
    ['#a', 1, '(aqui#a #ab) Tj'],
  ])('%s shows as whole words %i times in %s', async (text, count, content) => {
    expect(await placesOf(page(`10 250 Td ${content}`, { page: '/MediaBox [0 0 600 300]' }), text)).toHaveLength(count);
  });

  test.each([
    ['甲方', 1, '由甲方签字'],
    ['ABC', 1, '由ABC签字'],
    ['임대인', 1, '임대인은'],
    ['임대이', 0, '임대인은'],
    ['Анна', 0, 'Аннам'],
  ])('%s is found %i times in %s, by the rules of its script', async (text, count, shown) => {
    const codes = [...shown].map((one, at) => `<${41 + at}> <${one.charCodeAt(0).toString(16).padStart(4, '0')}>`);
    const map = `1 begincodespacerange <00> <ff> endcodespacerange ${codes.length} beginbfchar ${codes.join(' ')} endbfchar`;
    const objects = { 5: HELVETICA.replace('>>', '/ToUnicode 6 0 R >>'), 6: streamObject(map) };
    const file = page(`30 250 Td (${'ABCDEFGHI'.slice(0, shown.length)}) Tj`, { objects });
    expect([(await placesOf(file, shown)).length, (await placesOf(file, text)).length]).toEqual([1, count]);
  });

  test('a place is a share of the cropped page, and what is cropped away does not show', async () => {
    const cropped = page('150 200 Td (Aqui) Tj -140 0 Td (Aqui) Tj', {
      page: '/CropBox [100 100 300 300] /UserUnit 2',
    });
    const [place, ...others] = await placesOf(cropped, 'Aqui');
    expect(others).toEqual([]);
    expect(place.x).toBeCloseTo(50 / 200);
    expect(place.y).toBeCloseTo((100 - 0.9 * 12) / 200);
  });

  test.each([
    ['spacing', '2 Tc 5 Tw 80 Tz 20 250 Td (a ) Tj 1 0 0 rg [({{ da) -40 (te:\\061 }})] TJ 0 g ( fim) Tj'],
    ['the quote operators', `14 TL 20 250 Td (a) Tj 1 0 0 rg 3 1 ({{date:) " <317d7D> Tj 0 g ( fim) Tj (b c) '`],
    ['a false bold', '1 0 0 rg 20 250 Td ({{date:1}}) Tj 0.3 0 Td ({{date:1}}) Tj 0 g ( fim) Tj'],
    ['a line break', '1 0 0 rg 20 250 Td ({{da) Tj 0 -14 Td (te:1}}) Tj 0 g ( fim) Tj'],
  ])('a tag with %s goes, and the rest stays put', async (_, content) => {
    const { tags, rewritten } = await search(page(content), [], true);
    expect(tags).toMatchObject([{ type: 'date', number: 1 }]);
    await expectOnlyRedGone(page(content), rewritten);
  });

  test('a tag goes from the middle of a string, and from a form that two pages share', async () => {
    const text = 'BT /F1 12 Tf 20 250 Td (Eu \\(Ana\\) {{signature:1}} assino {{nome}}) Tj ET';
    const leaf = '<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << /XObject << /X 7 0 R >> >> >>';
    const bytes = handmadePdf({
      content: '/X Do',
      objects: {
        2: '<< /Type /Pages /Kids [3 0 R 6 0 R] /Count 2 /MediaBox [0 0 300 300] >>',
        3: leaf,
        6: leaf,
        7: streamObject(text, `/Subtype /Form /BBox [0 0 300 300] /Resources << /Font << /F1 ${HELVETICA} >> >>`),
      },
    });
    const { tags, rewritten } = await search(bytes, [], true);
    expect(tags.map(({ place }) => place.page)).toEqual([1, 2]);
    expect(await pageTexts(rewritten)).toEqual(Array(2).fill('Eu (Ana) assino {{nome}}'));
    const [before, after] = [bytes, rewritten].map((file) => popplerPlaces(file, 'assino'));
    expect(after[1].x).toBeCloseTo(before[1].x, 2);
  });

  test('a tag whose pieces were drawn far apart goes too', async () => {
    const between = `0 -100 Td /F1 2 Tf (${'outro texto '.repeat(20)}) Tj /F1 12 Tf`;
    const pieces = `20 250 Td ({{) Tj ${between} 8 100 Td (date:1) Tj ${between} 33.4 100 Td (}}) Tj`;
    const { tags, rewritten } = await search(page(pieces), [], true);
    expect(tags).toMatchObject([{ type: 'date', number: 1 }]);
    expect((await pageTexts(rewritten)).join()).not.toMatch(/[{}]|date/);
  });

  test("a tag goes from a link's tip, and its mark stays off the page's edge", async () => {
    const link = '/Annots [<< /Subtype /Link /Rect [0 0 9 9] /Contents (Assine {{signature:1}}) >>]';
    const { tags, rewritten } = await search(page('190 250 Td ({{signature:1}}) Tj', { page: link }), [], true);
    expect((tags[0].place.x + tags[0].place.width) * 300).toBeCloseTo(280, 1);
    const annotation = (await PDFDocument.load(rewritten)).getPage(0).node.Annots().lookup(0);
    expect(annotation.get(PDFName.of('Contents')).decodeText()).toBe('Assine');
  });

  test('a tag that cannot be taken out refuses the file, rather than stay in a contract', async () => {
    const objects = { 5: '<< /Type /Font /Subtype /Type1 /BaseFont /Unknown >>' };
    await expect(search(page('20 250 Td ({{date:1}}) Tj', { objects }), [], true)).rejects.toMatchObject({
      code: 'pdf_too_complex',
      message: expect.stringContaining('"contrato.pdf" has a tag on page 1'),
    });
  });
});
