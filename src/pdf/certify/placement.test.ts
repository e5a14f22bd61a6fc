import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inkBox, type Picture, pageTexts, renderPages } from '../../../test/support/pdf-judges.js';
import { lacks } from '../../../test/support/prerequisites.js';
import { prepareVisibleSignature } from '../../../test/support/signed-pdfs.js';
import { certificationInput, type PageShape, quartersPng, shapedPdf, stamped } from '../../../test/support/stamping.js';
import type { Box, MarkContent, PlacedMark } from '../draw/types.js';

const PIXELS_PER_POINT = 2;
const handwritings = {
  image: { kind: 'image', png: await quartersPng(400, 200) },
  typed: { kind: 'typed', text: 'Ana Lígia' },
} as const;
const IMAGE: MarkContent = { kind: 'handwriting', key: 'image' };
const TOP_LEFT = { x: 0.02, y: 0.03, width: 0.3, height: 0.1 };

const only = (channel: number) => (red: number, green: number, blue: number) =>
  red > 127 === (channel === 0) && green > 127 === (channel === 1) && blue > 127 === (channel === 2);

// Poppler ignores the user unit, so the resolution applies it.
async function shown(pdf: Uint8Array, page = 1, unit = 1): Promise<Picture> {
  const [picture] = await renderPages(pdf, { dpi: 72 * PIXELS_PER_POINT * unit, first: page, last: page });
  return picture;
}

/** Each coloured quarter is within a point of its place, which it can only be if the image is upright too. */
function expectImageIn(picture: Picture, box: Box) {
  const [boxWidth, boxHeight] = [box.width * picture.width, box.height * picture.height];
  const half = Math.min(boxWidth / 2, boxHeight);
  const [middleX, middleY] = [box.x * picture.width + boxWidth / 2, box.y * picture.height + boxHeight / 2];
  const corners = [
    [middleX - half, middleY - half / 2],
    [middleX, middleY - half / 2],
    [middleX, middleY],
  ];
  corners.forEach(([left, top], channel) => {
    const found = inkBox(picture, only(channel));
    for (const [edge, place] of Object.entries({ left, top, right: left + half, bottom: top + half / 2 })) {
      expect(Math.abs(found?.[edge] - place) / PIXELS_PER_POINT, `${edge} of quarter ${channel}`).toBeLessThanOrEqual(
        1,
      );
    }
  });
}

const stampImage = (sealed: Uint8Array, ...marks: (Box & { page?: number })[]) =>
  stamped(sealed, { handwritings, marks: marks.map((mark) => ({ page: 1, ...mark, content: IMAGE })) });

const between = (min: number, max: number) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);

const anyPage = fc
  .record({
    origin: fc.tuple(between(-300, 300), between(-300, 300)),
    size: fc.tuple(fc.integer({ min: 200, max: 320 }), fc.integer({ min: 200, max: 320 })),
    // A negative margin is a crop box that passes the media box.
    margins: fc.option(fc.array(fc.integer({ min: -20, max: 40 }), { minLength: 4, maxLength: 4 })),
    rotate: fc.constantFrom(0, 90, 180, 270, -90, 450),
    unit: fc.constantFrom(1, 1, 0.5, 2, 4),
    swapped: fc.boolean(),
    inherited: fc.subarray(['MediaBox', 'CropBox', 'Rotate']),
  })
  // Poppler drops a crop box larger than the media box, where the standard and browsers take what they have in common.
  .filter(({ margins }) => !margins || (margins[0] + margins[2] >= 0 && margins[1] + margins[3] >= 0))
  .map(({ origin: [x, y], size: [width, height], margins, rotate, unit, swapped, inherited }) => {
    const media = [x, y, x + width / unit, y + height / unit];
    const crop = margins && media.map((edge, index) => edge + ((index < 2 ? 1 : -1) * margins[index]) / unit);
    const written = (box: number[]) => (swapped ? [box[2], box[3], box[0], box[1]] : box);
    const entries = Object.entries({
      MediaBox: written(media),
      Rotate: rotate,
      ...(crop && { CropBox: written(crop) }),
    });
    const those = (above: boolean) => Object.fromEntries(entries.filter(([key]) => inherited.includes(key) === above));
    return { own: { ...those(false), UserUnit: unit }, above: those(true), unit };
  });

const anyBox = fc
  .tuple(between(0.15, 0.6), between(0.1, 0.5), between(0, 1), between(0, 1))
  .map(([width, height, across, down]) => ({ x: across * (1 - width), y: down * (1 - height), width, height }));

describe.skipIf(lacks('pdftoppm', 'pdftotext'))('where a mark lands', () => {
  it('is within a point of its field and upright, on any page, as content or as a visible signature', async () => {
    const property = fc.asyncProperty(anyPage, anyBox, fc.boolean(), async ({ own, above, unit }, box, asSignature) => {
      const file = await shapedPdf([{ own }], above);
      const mark = { page: 1, ...box, content: IMAGE };
      const pdf = asSignature
        ? (await prepareVisibleSignature({ ...certificationInput(file), file, mark, handwritings })).bytes
        : await stampImage(file, box);
      expectImageIn(await shown(pdf, 1, unit), box);
    });
    await fc.assert(property, { seed: 1015, numRuns: 60 });
  });

  it('draws every kind of mark the same on pages that look the same', async () => {
    const contents: MarkContent[] = [
      { kind: 'handwriting', key: 'typed' },
      { kind: 'text', text: '23/04/2027' },
      { kind: 'check' },
    ];
    const marks = contents.map((content, row): PlacedMark => ({ page: 1, ...TOP_LEFT, y: 0.03 + row * 0.3, content }));
    const look = async (own: PageShape['own'], unit = 1) =>
      shown(await stamped(await shapedPdf([{ own }]), { handwritings, marks }), 1, unit);
    const plain = await look({ MediaBox: [0, 0, 400, 300] });
    expect(inkBox(plain)?.right).toBeLessThanOrEqual(0.32 * plain.width);
    const others = [
      await look({ MediaBox: [0, 0, 300, 400], Rotate: 90 }),
      await look({ MediaBox: [0, 0, 400, 300], Rotate: 180 }),
      await look({ MediaBox: [0, 0, 500, 500], CropBox: [70, 20, 370, 420], Rotate: 270 }),
      await look({ MediaBox: [0, 0, 100, 75], UserUnit: 4 }, 4),
    ];
    const inked = plain.rgb.filter((value) => value < 128).length;
    for (const other of others) {
      expect(other.rgb.filter((value, index) => Math.abs(value - plain.rgb[index]) > 128).length).toBeLessThan(
        inked / 10,
      );
    }
  });

  it('measures each field on its own page, and adds an upright A4 sheet whatever the pages inherit', async () => {
    const pages = [
      [0, 0, 595, 842],
      [0, 0, 1191, 842],
    ].map((box) => ({ own: { MediaBox: box, CropBox: box, Rotate: 0 } }));
    const sealed = await shapedPdf([...pages, {}], {
      MediaBox: [0, 0, 420, 595],
      CropBox: [30, 40, 400, 500],
      Rotate: 90,
    });
    const pdf = await stampImage(sealed, ...[1, 2, 3].map((page) => ({ page, ...TOP_LEFT })));
    for (const page of [1, 2, 3]) expectImageIn(await shown(pdf, page), TOP_LEFT);
    expect(await shown(pdf, 4)).toMatchObject({ width: 1191, height: 1684 });
  });

  const SHIFT = '0.5 0 0 0.5 40 40 cm 0 0 20 20 re f';
  const deflated = deflateSync(`q q ${SHIFT} ${'% padding\n'.repeat(9000)}`);
  it.each<[string, PageShape]>([
    ['a transformation that is never undone', { content: SHIFT }],
    ['unclosed saves', { content: `${SHIFT} q 2 0 0 2 9 9 cm q q` }],
    ['a restore too many', { content: `q Q ${SHIFT} Q` }],
    ['a clip', { content: `0 0 50 50 re W n q ${SHIFT}` }],
    ['a Q in a string, a name and a comment', { content: `${SHIFT} q /Q <</A (\\) Q (Q) Q)>> DP % Q\n` }],
    ['a Q in an inline image', { content: `${SHIFT} q BI /W 3 /H 1 /BPC 8 /CS /G ID  Q \nEI` }],
    ['an unclosed text object', { content: `${SHIFT} BT` }],
    ['an unclosed string', { content: `${SHIFT} (never ends` }],
    [
      'a wrong checksum',
      { content: Buffer.concat([deflated.subarray(0, -4), Buffer.alloc(4)]), filter: 'FlateDecode' },
    ],
  ])('is not moved by content with %s, which looks as before', async (_, page) => {
    const sealed = await shapedPdf([page]);
    const [before, after] = [await shown(sealed), await shown(await stampImage(sealed, TOP_LEFT))];
    expectImageIn(after, TOP_LEFT);
    const belowTheMark = before.rgb.length / 4;
    expect(inkBox(before)).not.toBeNull();
    expect(after.rgb.subarray(belowTheMark).equals(before.rgb.subarray(belowTheMark))).toBe(true);
  });

  it('lets the page show through the clear parts of an image', async () => {
    const sealed = await shapedPdf([{ content: '1 1 0 rg 0 0 300 300 re f' }]);
    const { rgb, width } = await shown(await stampImage(sealed, { x: 0, y: 0, width: 1, height: 0.5 }));
    const colourAt = (x: number, y: number) => [...rgb.subarray((y * width + x) * 3).subarray(0, 3)];
    expect([colourAt(150, 75), colourAt(150, 225)]).toEqual([
      [255, 0, 0],
      [255, 255, 0],
    ]);
  });

  it.each([
    ['a date in a narrow field', '23/04/2027', 0.08],
    ['a long answer', 'Rua das Acácias, 1200, apartamento 31, Belo Horizonte. '.repeat(9).trim(), 0.6],
    ['one long word', 'x'.repeat(500), 0.6],
  ])('shrinks %s until all of it fits', async (_, text, width) => {
    const mark: PlacedMark = { page: 1, x: 0.2, y: 0.4, width, height: 0.15, content: { kind: 'text', text } };
    const pdf = await stamped(await shapedPdf([{}]), { marks: [mark] });
    const ink = inkBox(await shown(pdf));
    expect([ink?.left >= 119, ink?.top >= 239, ink?.right <= 121 + width * 600, ink?.bottom <= 331]).not.toContain(
      false,
    );
    const [printed] = await pageTexts(pdf);
    expect(text.length === 500 ? printed.replaceAll(' ', '') : printed).toBe(text);
  });
});
