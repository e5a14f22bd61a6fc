import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { marginInitials } from '../../../src/domain/fields/margin-initials.js';
import { JOAO, MARIA, workspaceWithDesk } from '../../support/console-envelopes.js';
import { ANA } from '../../support/envelope-api.js';
import { succeeded } from '../../support/http.js';
import { A4 } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signedByAnother } from '../../support/signed-pdfs.js';

const server = await useServer();
const { api, desk } = await workspaceWithDesk(server);

const people = (count: number) => Array.from({ length: count }, (_, at) => ({ ...ANA, email: `p${at}@example.com` }));
const CLAUSE = 'O locatário pagará o aluguel até o quinto dia útil de cada mês, na conta indicada. ';

type Line = [text: string, x: number, y: number];
/** Lines from margin to margin, between two shares of the page's height. */
const prose = (from: number, to: number): Line[] =>
  Array.from({ length: Math.round((to - from) / 0.02) }, (_, at) => [
    CLAUSE + CLAUSE.slice(0, 25),
    0.09,
    from + at * 0.02,
  ]);

async function pdfOf(...pages: Line[][]) {
  const document = await PDFDocument.create();
  for (const lines of pages) {
    const page = document.addPage(A4);
    for (const [text, x, y] of lines) page.drawText(text, { x: x * A4[0], y: (1 - y) * A4[1], size: 10 });
  }
  return document.save();
}

/** Grey paper that darkens towards the foot, with grain and dust, and rows of faint print between two heights. */
async function scanOf(from: number, to: number) {
  const [width, height] = [1240, 1754];
  let seed = 7;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const shades = Uint8Array.from({ length: width * height }, (_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const isPrint = y > from * height && y < to * height && y % 32 < 14 && x > 110 && x < 1130 && x % 7 < 2;
    return (isPrint ? 0.3 : 1) * (215 - (60 * y) / height) + (random() - 0.5) * 50;
  });
  for (let speck = 0; speck < 150; speck++) {
    const at = Math.floor(random() * shades.length);
    for (const row of [0, 1, 2]) shades.fill(30, at + row * width, at + row * width + 3);
  }
  const jpeg = await sharp(shades, { raw: { width, height, channels: 1 } })
    .jpeg({ quality: 60 })
    .toBuffer();
  const document = await PDFDocument.create();
  document.addPage(A4).drawImage(await document.embedJpg(new Uint8Array(jpeg)), { width: A4[0], height: A4[1] });
  return document.save();
}

const savedFields = ({ id }) =>
  server.db.selectFrom('fields').selectAll().where('envelopeId', '=', id).orderBy('position').execute();

async function fieldsOf(parts: Record<string, unknown>, type = 'signature') {
  return (await savedFields(await api.send(parts))).filter((field) => field.type === type);
}

const corners = (places) => places.map(({ page, x, y }) => [page, x, y]);
const slotsOf = async (file: Uint8Array, count: number, parts = {}) =>
  corners(await fieldsOf({ file, signers: people(count), ...parts }));

describe('the default grid', () => {
  test('takes the blank slots of a page, then those that cover least, and only then the page before', async () => {
    const file = await pdfOf([], [...prose(0.08, 0.66), ...prose(0.78, 0.96), ['Anexo I', 0.1, 0.7]]);
    const slots = await slotsOf(file, 19);
    expect(slots.slice(0, 2)).toEqual([
      [2, 0.54, 0.67],
      [2, 0.08, 0.67],
    ]);
    expect(slots.map(([page]) => page)).toEqual([...Array(18).fill(2), 1]);
    expect(slots[18]).toEqual([1, 0.08, 0.87]);
  });

  test('tells print from the grey, grain and dust of a scan', async () => {
    expect(await slotsOf(await scanOf(0.05, 0.75), 4)).toEqual([
      [1, 0.08, 0.87],
      [1, 0.54, 0.87],
      [1, 0.08, 0.77],
      [1, 0.54, 0.77],
    ]);
    expect(await slotsOf(await scanOf(0.56, 0.96), 2)).toEqual([
      [1, 0.08, 0.47],
      [1, 0.54, 0.47],
    ]);
  });

  test.each([
    ['is kept as it is', {}],
    ['is attached, with its stamp drawn into the page', { initials_on_every_page: true }],
  ])("goes under an earlier signature's stamp last of all, when the file %s", async (_, parts) => {
    const stamp = { page: 2, x: 0.1, y: 0.88, width: 0.05, height: 0.03 };
    const file = await signedByAnother(await pdfOf(prose(0.08, 0.96), prose(0.08, 0.86)), stamp);
    const slots = await slotsOf(file, 36, parts);
    expect([slots[0], slots[17][0], slots[35]]).toEqual([[2, 0.54, 0.87], 1, [2, 0.08, 0.87]]);
  });
});

describe('margin initials', () => {
  const FOOTER: Line = [CLAUSE, 0.3, 0.975];
  const SIDE: Line[] = prose(0.8, 0.96).map(([, , y]) => ['Via 1', 0.94, y]);
  const firstOf = async (file: Uint8Array) => (await fieldsOf({ file, initials_on_every_page: true }, 'initials'))[0];

  test('go at the foot, above the line of the page, unless another margin is clearer', async () => {
    const atFoot = await firstOf(await pdfOf(prose(0.08, 0.9)));
    expect([atFoot.y > 0.95, (1 - atFoot.y - atFoot.height) * A4[1]]).toEqual([true, expect.closeTo(11.9, 1)]);
    expect((await firstOf(await pdfOf([], [FOOTER], []))).x).toBeCloseTo(0.928);
    expect((await firstOf(await pdfOf([FOOTER], [], SIDE))).x).toBeCloseTo(0.012);
  });
});

test('the console is shown the places that sending then takes', async () => {
  const pages = await pdfOf([...prose(0.08, 0.5), ...prose(0.7, 0.84), [CLAUSE, 0.3, 0.975]]);
  const file = await signedByAnother(pages, { page: 1, x: 0.1, y: 0.88, width: 0.3, height: 0.05 });
  for (const initialsOnEveryPage of [false, true]) {
    const made = await desk.draft({ files: [file], signers: [JOAO, MARIA] });
    const draft = succeeded(await desk.put(made, 'fields', { fields: [], initialsOnEveryPage }));
    const { slots, margin } = succeeded(await desk.act(draft, 'default-places', { signers: 2 }));
    expect([corners(slots.slice(0, 2)), margin]).toEqual([
      [
        [1, 0.54, 0.87],
        [1, 0.08, 0.57],
      ],
      'right',
    ]);
    const sent = await savedFields(succeeded(await desk.send(draft)));
    const initials = initialsOnEveryPage
      ? marginInitials([{ id: 'a' }, { id: 'b' }], 1, { width: A4[0], height: A4[1] }, margin)
      : [];
    expect(corners(sent)).toEqual(corners([...slots.slice(0, 2), ...initials]));
  }
});
