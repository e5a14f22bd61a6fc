import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sealed, throughQpdf } from '../../../test/corpus/sealing.js';
import { JUDGES, pageTexts, qpdfCheck } from '../../../test/support/pdf-judges.js';
import { lacks } from '../../../test/support/prerequisites.js';
import {
  bomb,
  bombPdf,
  edited,
  handmadePdf,
  loopingPdf,
  notPdf,
  ownerPasswordPdf,
  passwordPdf,
  samplePdf,
  showing,
  streamObject,
  truncatedPdf,
} from '../../../test/support/sample-pdfs.js';
import { decodeLzw } from './read/lzw.js';

const plain = handmadePdf();
const tree = (kids: string, count: number) =>
  `<< /Type /Pages /Kids [${kids}] /Count ${count} /MediaBox [0 0 300 300] >>`;
const shifted = (file: Buffer) => edited(file, /\n/, '\n% a line that moves every object\n');
const withContent = (object: string | null) => handmadePdf({ objects: { 4: object } });
const withImage = (image: string | null) =>
  handmadePdf({ resources: '/XObject << /I 6 0 R >>', content: '/I Do', objects: { 6: image } });
const xfa = (catalog: string, packet: string) =>
  handmadePdf({ catalog: `${catalog} /AcroForm << /Fields [] /XFA 6 0 R >>`, objects: { 6: streamObject(packet) } });
const revision = (text: string) => `4 0 obj\n${streamObject(showing(text))}\nendobj\n`;

/** LZW codes for a space and then ever longer runs of them, until the table is full, and then the longest again. */
function lzwRuns(repeats: number): Buffer {
  const codes = [32, ...Array.from({ length: 4096 - 258 }, (_, index) => 258 + index), ...Array(repeats).fill(4095)];
  const bits = codes.map((code, index) =>
    code.toString(2).padStart(Math.min(12, (257 + index + 1).toString(2).length), '0'),
  );
  return Buffer.from(
    bits
      .join('')
      .match(/.{8}/g)
      .map((byte) => Number.parseInt(byte, 2)),
  );
}

describe('a file that needs no change', () => {
  test.each([
    ['a plain file', () => samplePdf({ pages: 3 })],
    ['object streams', () => samplePdf({ pages: 3, objectStreams: true })],
    [
      'a link',
      () =>
        handmadePdf({
          page: '/Annots [<< /Subtype /Link /Rect [0 0 9 9] /A << /S /URI /URI (https://example.com) >> >>]',
        }),
    ],
    [
      'a blank signature line',
      () => handmadePdf({ page: '/Annots [<< /Subtype /Widget /FT /Sig /Rect [0 0 9 9] >>]' }),
    ],
    ['a blank page', () => edited(plain, '/Contents 4 0 R', ' '.repeat(15))],
    ['a filter by its short name', () => withContent(streamObject(deflateSync(showing('Contrato')), '/Filter /Fl'))],
    ['LZW content', () => withContent(streamObject(lzwRuns(0).subarray(0, 900), '/Filter /LZWDecode'))],
    [
      'a scan that inflates to 200 MiB',
      () => withImage(streamObject(bomb(200), '/Subtype /Image /Width 8192 /Height 8533 /Filter /FlateDecode')),
    ],
  ])('is its own sealed file: %s', async (_, make) => {
    expect(await sealed(await make())).toMatchObject({ rewritten: null, mode: 'standard', earlierSignatures: [] });
  });
});

test.skipIf(lacks('qpdf'))('LZW data is read as qpdf reads it', () => {
  const data = lzwRuns(10).subarray(0, 2000);
  const expected = throughQpdf(withContent(streamObject(data, '/Filter /LZWDecode')), '--stream-data=uncompress');
  expect(String(expected)).toContain(`/Length ${decodeLzw(data, 1, 2 ** 24).length} `);
  expect([...decodeLzw(Buffer.from('800b6050220c0c8501', 'hex'), 1, 99)]).toEqual([
    45, 45, 45, 45, 45, 65, 45, 45, 45, 66,
  ]);
});

describe('a refusal names the file and the cause', () => {
  test.each([
    ['text', notPdf, 'file_not_pdf', 'is not a PDF'],
    ['nothing', () => Buffer.alloc(0), 'file_not_pdf', 'is empty'],
    [
      'a zip with a PDF stored in it',
      () => Buffer.concat([Buffer.from('PK\x03\x04'), plain]),
      'file_not_pdf',
      'is not a PDF',
    ],
    ['half an upload', truncatedPdf, 'pdf_corrupt', 'cut short'],
    [
      'an upload cut in its last revision',
      () => Buffer.concat([plain, Buffer.from(revision('Novo'))]),
      'pdf_corrupt',
      'cut short',
    ],
    ['no pages', () => handmadePdf({ objects: { 2: tree('', 0) } }), 'pdf_corrupt', 'has no pages'],
    ['a lost page', () => handmadePdf({ objects: { 2: tree('3 0 R 9 0 R', 2) } }), 'pdf_corrupt', 'page 2 is missing'],
    [
      'fewer pages than a damaged file declares',
      () => shifted(handmadePdf({ objects: { 2: tree('3 0 R', 2) } })),
      'pdf_corrupt',
      'only 1 of its 2',
    ],
    [
      'a branch for a root',
      () => edited(handmadePdf({ objects: { 2: tree('3 0 R 3 0 R', 2) } }), '/Pages 2', '/Pages 3'),
      'pdf_corrupt',
      'only 1 of its 2',
    ],
    ['lost content', () => shifted(withContent(null)), 'pdf_corrupt', 'part of page 1 is missing'],
    ['a lost scan', () => shifted(withImage(null)), 'pdf_corrupt', 'part of page 1 is missing'],
    [
      'garbled content',
      () => withContent(streamObject('x\x9c\xff\xff\xff', '/Filter /FlateDecode')),
      'pdf_corrupt',
      "page 1 can't be read",
    ],
    ['a page tree that loops', loopingPdf, 'pdf_corrupt', 'loops'],
    [
      'a page whose size depends on which parent is believed',
      () => edited(plain, '/Parent 2', '/Parent 5'),
      'pdf_corrupt',
      'size of page 1',
    ],
    ['no trailer', () => edited(plain, /xref.*startxref/s, 'startxref'), 'pdf_corrupt', 'no trailer'],
    ['a password', passwordPdf, 'pdf_password_protected', 'needs a password'],
    [
      'a password and wrong offsets',
      async () => shifted(await passwordPdf()),
      'pdf_password_protected',
      'needs a password',
    ],
    ['dynamic XFA', () => xfa('/NeedsRendering true', ''), 'pdf_too_complex', 'dynamic XFA'],
    [
      'dynamic XFA by its configuration',
      () => xfa('', '<dynamicRender\n>required</dynamicRender>'),
      'pdf_too_complex',
      'dynamic XFA',
    ],
    [
      'too many pages',
      () => handmadePdf({ objects: { 2: tree('3 0 R '.repeat(2001), 2001) } }),
      'pdf_too_complex',
      '2000 pages',
    ],
    ['a bomb in a page', bombPdf, 'pdf_too_complex', '128 MiB'],
    [
      'an LZW bomb',
      () => withContent(streamObject(lzwRuns(500_000), '/Filter /LZWDecode')),
      'pdf_too_complex',
      '128 MiB',
    ],
    [
      'a bomb in one pixel',
      () => withImage(streamObject(bomb(200), '/Subtype /Image /Width 1 /Height 1 /Filter /FlateDecode')),
      'pdf_too_complex',
      '128 MiB',
    ],
    [
      'a bomb among the objects',
      () =>
        shifted(
          handmadePdf({ objects: { 6: streamObject(bomb(200), '/Type /ObjStm /N 1 /First 4 /Filter /FlateDecode') } }),
        ),
      'pdf_too_complex',
      '128 MiB',
    ],
    [
      'one stream drawn again and again',
      () =>
        handmadePdf({
          page: `/Contents [${'4 0 R '.repeat(999)}]`,
          objects: { 4: streamObject(bomb(8), '/Filter /FlateDecode') },
        }),
      'pdf_too_complex',
      '512 MiB',
    ],
  ])('%s', async (_, make, code, cause) => {
    const refusal = await sealed([plain, await make()]).catch((error) => error);
    expect(refusal).toMatchObject({ name: 'PdfRefusal', code, message: expect.stringContaining(cause) });
    expect(refusal.message).toMatch(/^"2\.pdf" /);
  });

  test('a heavy page that is listed many times', async () => {
    const file = handmadePdf({ page: `/Filler (${'x'.repeat(1e6)})`, objects: { 2: tree('3 0 R '.repeat(500), 500) } });
    await expect(sealed(file)).rejects.toThrow('"1.pdf" would grow past the limit of 128 MiB.');
  });

  test('the page limit counts all the files', async () => {
    expect((await sealed([plain, plain], { maxPages: 2 })).pagesPerFile).toEqual([1, 1]);
    await expect(sealed([plain, plain, plain], { maxPages: 2 })).rejects.toThrow(/"3.pdf".*limit of 2 pages/);
  });
});

describe.skipIf(lacks(...JUDGES))('what viewers open is mended', () => {
  const encrypted = (...how: string[]) =>
    throughQpdf(plain, '--allow-weak-crypto', '--encrypt', '', 'dono', ...how, '--', '--object-streams=generate');
  const before = (junk: string, file: Buffer) => Buffer.concat([Buffer.from(junk), file]);
  const after = (file: Buffer, junk: string) => Buffer.concat([file, Buffer.from(junk, 'latin1')]);
  const updated = (file: Buffer, rows: string, entries: string) =>
    after(
      file,
      `xref\n${rows}trailer\n<< /Root 1 0 R /Prev ${file.indexOf('xref')} ${entries} >>\nstartxref\n${file.length}\n%%EOF\n`,
    );
  const deflated = deflateSync(showing('Contrato'));

  test.each([
    ['a byte order mark', () => before('\ufeff', plain)],
    ['a warning before the header', () => before('<b>Warning</b>: headers already sent\n'.repeat(40), plain)],
    ['a web page after the end', () => after(plain, '<html>'.repeat(500))],
    ['padding after the end', () => after(plain, '\0'.repeat(5000))],
    ['no end marker', () => edited(plain, '%%EOF\n', '')],
    ['wrong offsets', () => shifted(plain)],
    ['two offsets swapped', () => edited(plain, /(\d{10} 00000 n \n)(\d{10} 00000 n \n)trailer/, '$2$1trailer')],
    ['no table', () => edited(plain, /xref.*trailer/s, 'trailer')],
    ['a table that is its own predecessor', () => edited(plain, '/Size', `/Prev ${plain.indexOf('xref')} /Size`)],
    ['a generation past the last', () => edited(plain, '65535', '65536')],
    ['short rows in the table', () => edited(plain, / n \n/g, ' n\n')],
    [
      'an object freed by a later revision',
      () => updated(handmadePdf({ objects: { 6: '()' } }), '6 1\n0000000000 00000 f \n', '/Size 7'),
    ],
    ['a size that shrinks', () => updated(edited(plain, '/Size 6', '/Size 9'), '0 0\n', '/Size 6')],
    ['a hybrid table', () => updated(plain, '0 0\n', `/Size 6 /XRefStm ${plain.indexOf('xref')}`)],
    ['a size that is too small', () => edited(plain, '/Size 6', '/Size 3')],
    ['Windows line breaks', () => edited(plain, /\n/g, '\r\n')],
    [
      'a space after "stream"',
      () => withContent(streamObject(deflated, '/Filter /FlateDecode').replace('stream\n', 'stream \r\n')),
    ],
    ['a key without a value', () => handmadePdf({ page: '/Tabs' })],
    ['a page without a type', () => edited(plain, '/Type /Page ', ' '.repeat(12))],
    ['a page without a size', () => edited(plain, '/MediaBox', '/Whatever')],
    [
      'a page with the wrong parent',
      () => edited(handmadePdf({ page: '/MediaBox [0 0 300 300]' }), '/Parent 2', '/Parent 5'),
    ],
    ['a wrong page count', () => handmadePdf({ objects: { 2: tree('3 0 R', 7) } })],
    ['a reference past the last object', () => handmadePdf({ page: '/Annots [7 0 R]' })],
    [
      'a later revision with wrong offsets',
      () =>
        after(
          handmadePdf({ content: showing('Antigo') }),
          `${revision('Contrato')}trailer\n<< /Root 1 0 R >>\nstartxref\n1\n%%EOF`,
        ),
    ],
    [
      'wrong offsets around an attached PDF',
      () => shifted(handmadePdf({ objects: { 6: streamObject(handmadePdf({ content: showing('Anexo') })) } })),
    ],
    ['an owner password', () => ownerPasswordPdf({ text: 'Contrato' })],
    ['an owner password and wrong offsets', async () => shifted(await ownerPasswordPdf({ text: 'Contrato' }))],
    ['RC4 with 40 bits', () => encrypted('40')],
    ['RC4 with 128 bits', () => encrypted('128', '--use-aes=n')],
    ['AES with 128 bits and clear metadata', () => encrypted('128', '--use-aes=y', '--cleartext-metadata')],
    [
      'AES with 128 bits and no stated key length',
      () => edited(encrypted('128', '--use-aes=y'), '/Length 128', ' '.repeat(11)),
    ],
    ['AES with 256 bits and junk at the end', () => after(encrypted('256'), 'junk')],
  ])('%s', async (_, make) => {
    const { rewritten, bytes } = await sealed(await make());
    expect(rewritten).not.toBeNull();
    expect(await pageTexts(bytes)).toEqual([expect.stringMatching(/^Contrato/)]);
    expect(await qpdfCheck(bytes)).toMatchObject({ result: 'clean', output: expect.stringContaining('not encrypted') });
    expect((await sealed(bytes)).rewritten).toBeNull();
  });

  test('a page that is listed twice appears twice', async () => {
    const { bytes } = await sealed(handmadePdf({ objects: { 2: tree('3 0 R 3 0 R', 2) } }));
    expect(await pageTexts(bytes)).toEqual(['Contrato', 'Contrato']);
    expect((await qpdfCheck(bytes)).result).toBe('clean');
  });
});
