import { describe, expect, test } from 'vitest';
import { difference, sealed } from '../../../test/corpus/sealing.js';
import { inkBox, JUDGES, pageTexts, qpdfCheck, renderPages } from '../../../test/support/pdf-judges.js';
import { lacks } from '../../../test/support/prerequisites.js';
import { filledFormPdf, handmadePdf, showing, streamObject } from '../../../test/support/sample-pdfs.js';

const appearance = (content: string, entries = '') =>
  streamObject(content, `/Subtype /Form /BBox [0 0 100 20] /Resources << /Font << /F1 5 0 R >> >> ${entries}`);
const WEDGE = '0 0 m 100 0 l 0 20 l f';

function formPdf(
  field: string,
  { form = '', objects = {}, ...rest }: Parameters<typeof handmadePdf>[0] & { form?: string } = {},
) {
  return handmadePdf({
    content: '',
    ...rest,
    catalog: `/AcroForm << /Fields [6 0 R] /DA (/Helv 0 Tf 0 g) ${form} >>`,
    page: `/Annots [6 0 R] ${rest.page ?? ''}`,
    objects: {
      6: `<< /Type /Annot /Subtype /Widget /T (campo) /F 4 /Rect [50 100 250 140] ${field} >>`,
      7: appearance(WEDGE),
      ...objects,
    },
  });
}

describe.skipIf(lacks(...JUDGES))('a filled form', () => {
  test.each([true, false])('becomes page content (appearances: %s)', async (appearances) => {
    const form = await filledFormPdf({ nome: 'João (da) Conceição', valor: 'R$ 1.234,50' }, { appearances });
    const { bytes } = await sealed([form, form]);
    expect(await pageTexts(bytes)).toEqual(Array(2).fill('Contrato de teste Page 1 João (da) Conceição R$ 1.234,50'));
    expect(bytes.toString('latin1')).not.toMatch(/AcroForm|Widget/);
    expect((await qpdfCheck(bytes)).result).toBe('clean');
  });

  const stored = '/FT /Tx /V (x) /AP << /N 7 0 R >>';
  const box = (state: string) => `/FT /Btn /AS /${state} /AP << /N << /N#E3o 7 0 R >> >>`;
  test.each([
    ['stretched to its field', formPdf(stored)],
    [
      'turned, on a turned page',
      formPdf(stored, { page: '/Rotate 90', objects: { 7: appearance(WEDGE, '/Matrix [0 1 -1 0 5 5]') } }),
    ],
    ['upright, on a turned page', formPdf(`${stored} /F 20`, { page: '/Rotate 90' })],
    ['with its corners in reverse', formPdf(`${stored} /Rect [250 140 50 100]`)],
    ['hidden', formPdf(`${stored} /F 2`)],
    ['ticked', formPdf(box('N#E3o'))],
    ['not ticked', formPdf(box('Off'))],
    ['after an unclosed q', formPdf(stored, { content: '2 0 0 2 0 0 cm q 1 0 0 1 30 30 cm q 1 0 0 rg' })],
    [
      'after an unclosed text object',
      formPdf(stored, { content: `1 0 0 1 9 9 cm ${showing('a').replace(' ET', '')}` }),
    ],
  ])('keeps a stored appearance: %s', async (_, file) => {
    const { bytes } = await sealed(file);
    expect(bytes.includes('/Widget')).toBe(false);
    expect(await difference(file, bytes)).toBe(0);
  });

  const utf16 = (text: string) => `<feff${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;
  const long = 'Cláusula que não cabe em uma linha só. '.repeat(8).trim();
  test.each([
    ['Latin, Greek and Cyrillic', `/FT /Tx /V ${utf16('Łukasz Ωμέγα Иван')}`, 'Łukasz Ωμέγα Иван'],
    ['Chinese and Korean beside Latin', `/FT /Tx /V ${utf16('Li 李明 김민준')}`, 'Li 李明 김민준'],
    ['letters that no font of ours has', `/FT /Tx /V ${utf16('ก')}`, '�'],
    ['UTF-8', `/FT /Tx /V <efbbbf${Buffer.from('Ação').toString('hex')}>`, 'Ação'],
    ['a value on the parent field', '/Parent << /FT /Tx /V (Herdado) >>', 'Herdado'],
    [
      'a value too long for its line',
      `/FT /Tx /DA (/TiBo 20 Tf) /Q 2 /V ${utf16(long.slice(0, 60))}`,
      long.slice(0, 60),
    ],
    ['paragraphs too long for their box', `/FT /Tx /Ff 4096 /DA (/Helv 14 Tf) /V ${utf16(long)}`, long],
    ['a comb', '/FT /Tx /Ff 16777216 /MaxLen 4 /V (1234)', '1 2 3 4'],
    ['a password', '/FT /Tx /Ff 8192 /V (abc)', '***'],
    ["a choice's label", '/FT /Ch /Ff 131072 /Opt [[(SP) (Sao Paulo)] [(RJ) (Rio)]] /V (RJ)', 'Rio'],
    ['a list scrolled to its choice', '/FT /Ch /Opt [(a) (b) (c) (d) (e) (f)] /V (f)', 'e f'],
    ['a tick', '/FT /Btn /V /Yes', '✔'],
  ])('draws %s inside the field', async (_, field, text) => {
    const { bytes } = await sealed(formPdf(field));
    expect(await pageTexts(bytes)).toEqual([text]);
    const { left, right, top, bottom } = inkBox((await renderPages(bytes))[0]);
    expect(Math.min(left - 50, 250 - right, top - 160, 200 - bottom)).toBeGreaterThanOrEqual(0);
  });

  test('draws a turned field along its length', async () => {
    const { bytes } = await sealed(formPdf('/FT /Tx /Rect [100 50 120 250] /MK << /R 90 >> /V (Assinado em Recife)'));
    const { left, right, top, bottom } = inkBox((await renderPages(bytes))[0]);
    expect([left >= 100, right <= 120, bottom > 240, top < 150]).toEqual([true, true, true, true]);
  });

  test.each([
    ['the value, when the form asks the viewer to draw it', '/NeedAppearances true', 'Novo', 'Novo'],
    ['the appearance, when it does not', '', 'Novo', 'Antigo'],
    ['the appearance, when we could not print the value', '/NeedAppearances true', 'ก', 'Antigo'],
  ])('shows %s', async (_, form, value, text) => {
    const objects = { 7: appearance('BT /F1 12 Tf 2 5 Td (Antigo) Tj ET') };
    const { bytes } = await sealed(formPdf(`/FT /Tx /V ${utf16(value)} /AP << /N 7 0 R >>`, { form, objects }));
    expect(await pageTexts(bytes)).toEqual([text]);
  });
});
