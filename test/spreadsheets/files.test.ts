import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readSpreadsheet } from '../../src/features/authoring/index.js';
import { readSheets } from '../../src/features/authoring/spreadsheets/read-sheets.js';
import { excelCsv, zipOf } from '../support/bulk.js';
import { number, refusalOf, row, rowsIn, text, workbook } from './support.js';

const HEADER = ['Nome', 'E-mail', 'CPF', 'Nascimento', 'Imóvel', 'Aluguel'];
const JOAO = ['João Conceição', 'joao@example.com', '1234567890', '02/11/1979', 'Rua A, 12; fundos', 'R$ 1.500,50'];
const ZE = ['Zé D’Ávila', 'ze@example.com', '529.982.247-25', '25/03/1985', 'Sala "B"', '900,10'];
const READ = [
  ['João Conceição', 'joao@example.com', '01234567890', '1979-11-02', 'Rua A, 12; fundos', 'R$ 1.500,50'],
  ['Zé D’Ávila', 'ze@example.com', '52998224725', '1985-03-25', 'Sala "B"', '900,10'],
];
const PLAIN = iconv.decode(excelCsv([HEADER, JOAO, ZE]), 'windows-1252');
const quoted = (delimiter: string) =>
  [HEADER, JOAO, ZE].map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)).join('\n');

describe('a CSV', () => {
  test.each<[string, Buffer | string, number[]]>([
    ['from Brazilian Excel', excelCsv([HEADER, JOAO, ZE]), [2, 3]],
    ['under a title, with empty rows', excelCsv([['Locações de março'], [], HEADER, JOAO, [], ZE, [], []]), [4, 6]],
    [
      'under an export’s details',
      excelCsv([['Gerado por', 'ana@example.com'], ['Data', '01/03/2027'], HEADER, JOAO, ZE]),
      [4, 5],
    ],
    ['with a header on each page', excelCsv([HEADER, JOAO, HEADER, ZE]), [2, 4]],
    ['with a note over two lines', excelCsv([[...HEADER, 'Obs.'], [...JOAO, 'um\ndois'], ZE]), [2, 3]],
    [
      'with numbered rows still to be filled',
      excelCsv([['Nº', ...HEADER], ['1', ...JOAO], ['2', ...ZE], ['3']]),
      [2, 3],
    ],
    ['formatted to the bottom of the sheet', PLAIN + ';;;;;\r\n'.repeat(1_000_000), [2, 3]],
    ['with a row of totals', excelCsv([HEADER, JOAO, ZE, ['TOTAL', '2', '', '', '', 'R$ 2.400,60']]), [2, 3]],
    ['with invisible marks', `${PLAIN.replace('.com', '.com\u200e').replace('Conc', 'Con\u00adc')}\x1a`, [2, 3]],
    ['in UTF-8', PLAIN, [2, 3]],
    ['in UTF-8 with a mark', `\ufeff${quoted(';')}`, [2, 3]],
    ['as Excel’s Unicode text', iconv.encode(quoted('\t'), 'utf16le', { addBOM: true }), [2, 3]],
    ['with accents apart', PLAIN.normalize('NFD'), [2, 3]],
    ['with commas', quoted(','), [2, 3]],
    ['with a space after each comma', quoted(', '), [2, 3]],
    ['with bars', quoted('|'), [2, 3]],
    ['that announces its separator', `sep=;\r\n${PLAIN}`, [2, 3]],
    ['with old Mac line ends and blank lines', PLAIN.replaceAll('\r\n', '\r\r'), [3, 5]],
    ['with a separator after each data row', PLAIN.replace(/0\r\n/g, '0;\r\n'), [2, 3]],
    ['that guards its zeros', PLAIN.replace('1234567890', '="01234567890"'), [2, 3]],
    ['with quotation marks left bare', PLAIN.replace('"Sala ""B"""', 'Sala "B"'), [2, 3]],
  ])('%s is read the same, with the spreadsheet’s row numbers', async (_, file, numbers) => {
    expect(await rowsIn(file)).toEqual(READ.map((values, at) => ({ number: numbers[at], values, faults: [] })));
  });

  test('keeps every accent in Windows-1252, however few or late they are', async () => {
    const name = fc.constantFrom(
      'José',
      'JOÃO',
      'Inês',
      'Ângela',
      'Cauã',
      'Müller',
      'ÉRICA',
      'Luís',
      ...['D’Ávila', 'O’Neil', 'D’marco', 'Sant’anna', 'Olho d’Água', 'Bob’s', 'We’ll', 'Rio—Niterói', 'Cœur'],
      'nº 1ª',
      '60 m²',
      ...['êxito', 'ma’am', '«Lote 2»', '§ 1º', '1¼ pol.', '10 µm', 'PREÇO', 'Rio — RJ'],
    );
    const reads = fc.asyncProperty(fc.array(name, { minLength: 1, maxLength: 4 }), async (names) => {
      const [{ rows }] = await readSheets(excelCsv(names.map((one) => [one, 'x'])), 'pt-BR');
      expect(rows.map(({ cells }) => cells[0].text)).toEqual(names);
    });
    await fc.assert(reads, { seed: 5, numRuns: 100 });
    const [{ rows }] = await readSheets(excelCsv([...Array(4000).fill(['a'.repeat(60), 'b']), ['João', 'b']]), 'pt-BR');
    expect(rows.at(-1).cells[0].text).toBe('João');
  });

  test('with commas in every amount and address is still split at its semicolons', async () => {
    const file = 'Nome;Aluguel\nSilva, Ana, Dra.;1,50\nLima, Rui, Sr.;2,50\nReis, Eva, Sra.;3,50\nPaz, Ivo, Sr.;4,50\n';
    expect((await rowsIn(file))[0].values).toEqual(['Silva, Ana, Dra.', '1,50']);
  });

  test('may have a message of two lines, with commas and an address', async () => {
    const message = 'Olá, Ana,\nescreva, se quiser, a rui@example.com';
    const [{ values }] = await rowsIn(`Nome,E-mail,Mensagem\nAna,ana@example.com,"${message}"\n`);
    expect(values).toEqual(['Ana', 'ana@example.com', message]);
  });

  test('with no header loses no row', async () => {
    const [{ rows }] = await readSheets(excelCsv([JOAO, ZE]), 'pt-BR');
    expect(rows).toHaveLength(2);
    expect((await rowsIn(excelCsv([JOAO, ZE]))).map(({ number }) => number)).toEqual([1, 2]);
  });

  test.each([
    ['an unquoted separator', PLAIN.replace('"Rua A, 12; fundos"', 'Rua A, 12; fundos'), ['2 extra_cells']],
    ['a number that Excel shortened', PLAIN.replace('1234567890', '1,23457E+09'), ['C2 digits_lost']],
    ['a failed look-up', PLAIN.replace('900,10', '#N/D'), ['F3 formula_error']],
    ['a formula', PLAIN.replace('900,10', '=F2*2'), ['F3 formula_not_calculated']],
    ['accents that were converted twice', PLAIN.replace('João', 'JoÃ£o'), ['A2 garbled']],
    ['an í that was converted twice', PLAIN.replace('João', 'LuÃ\u00ads'), ['A2 garbled']],
    ['an à that was converted twice', PLAIN.replace('900,10', '900 Ã\u00a0 vista'), ['F3 garbled']],
    ['American dates', PLAIN.replace('25/03', '03/25'), ['D2 date_month_first', 'D3 date_month_first']],
    ['a Mac’s í, saved again as UTF-8', PLAIN.replace('João', 'Lu’s'), ['A2 garbled']],
    ['a date looked up in a blank', PLAIN.replace('900,10', '00/01/1900'), ['F3 formula_error']],
    [
      'American dates that only another column shows',
      'Nome,Nascimento,Início\nAna,3/4/1980,3/25/2027\n',
      ['B2 date_month_first'],
    ],
    ['a row pasted twice', excelCsv([HEADER, JOAO, ZE, JOAO]), ['4 repeated_row']],
  ])('with %s has its fault named', async (_, file, faults) => {
    expect((await rowsIn(file)).flatMap((one) => one.faults)).toEqual(faults);
  });

  test.each([
    ['open_quote 2', 'Nome;Celular;Obs\nAna;11912345678;"urgente\nRui;(11) 91234-5679;tela de 14"\n'],
    ['open_quote 3', PLAIN.replace('900,10', '"900,10')],
    [
      'open_quote 2',
      'Nome;E-mail;Obs\nAna;a@example.com;"urgente\nRui;r@example.com;\nEva;e@example.com;tela de 14"\n',
    ],
    ['garbled 1', iconv.encode(PLAIN, 'macroman')],
    ['garbled 1', iconv.encode(PLAIN, 'cp850')],
    ...['Luís', 'Patrícia', 'Lívia', 'Júlia', 'Vitória', 'Álvaro', 'JOÃO', 'Inês', 'Antônio', 'José', 'Itajaí'].map(
      (name) => ['garbled 3', iconv.encode(`Nome;Obs\rAna;x\rRui;${name}\r`, 'macroman')],
    ),
    ...['Érica', 'Ângela', 'Isaías', 'Itaú', 'Jacó', 'MÁRIO', 'Müller', '1º andar', '2ª via'].flatMap((name) =>
      ['macroman', 'cp850'].map((encoding) => ['garbled 2', iconv.encode(`Nome;Obs\rRui;${name}\r`, encoding)]),
    ),
    ['too_many_rows', 'a;b\n'.repeat(6000)],
    ['too_many_columns 1', 'a;'.repeat(300)],
    ['empty', ''],
    ['empty', ';;\r\n;;\r\n'],
    ['other_format', '<html><table><tr><td>Nome</td></tr></table></html>'],
    ['other_format', '%PDF-1.7\n'],
    ['old_or_protected', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ])('is refused as %s rather than misread', async (cause, file) => {
    expect(await refusalOf(rowsIn(file))).toBe(cause);
  });
});

describe('an XLSX file', () => {
  const header = row(HEADER.map(text));
  const ana = [text('Ana Lima'), text('ana@example.com')];

  // Both were saved by LibreOffice Calc set to Brazilian Portuguese, from cells typed as a person would.
  test.each(['libreoffice.xlsx', 'libreoffice.csv'])('%s is read as it shows', async (name) => {
    const rows = await rowsIn(readFileSync(`test/fixtures/spreadsheets/${name}`));
    expect(rows.map(({ number, faults }) => [number, ...faults])).toEqual([[4], [6, 'H6 formula_error'], [7]]);
    expect(rows[0].values.slice(0, -1)).toEqual([
      'João Conceição',
      'joao@example.com',
      '01234567890',
      '1979-11-02',
      '+5511912345678',
      'Rua das Flores, 12',
      'R$ 1.500,50',
      '4,50%',
    ]);
    expect(rows[0].values.at(-1)).toMatch(/^01\/03\/(20)?27$/);
    expect(rows[1].values).toContain('12000');
  });

  test.each<[string | number, number, string]>([
    [0, 1500.5, '1500,5'],
    [0, 0.1 + 0.2, '0,3'],
    [0, 5511912345678, '5511912345678'],
    [4, 1500.5, '1.500,50'],
    [10, 0.045, '4,50%'],
    [8, 1500.5, 'R$ 1.500,50'],
    [44, 1500.5, 'R$ 1.500,50'],
    [44, 0, 'R$ -'],
    ['"$"#,##0.00', 1500.5, '$1.500,50'],
    [14, 46447, '01/03/2027'],
    ['m"/"d"/"yyyy', 46447, '01/03/2027'],
    ['mm.dd.yyyy', 46447, '01/03/2027'],
    [22, 46447.5, '01/03/2027 12:00'],
    ['_-"R$"\\ * #,##0.00_-;\\-"R$"\\ * #,##0.00_-', 1500.5, 'R$ 1.500,50'],
    ['[$-416]d\\ "de"\\ mmmm\\ "de"\\ yyyy;@', 46447, '1 de março de 2027'],
    ['00000\\-000', 1310100, '01310-100'],
  ])('shows the format %s of %d as %s', async (format, value, shown) => {
    const [{ rows }] = await readSheets(
      await workbook([{ rows: [row([number(value, 1)])] }], { formats: [format] }),
      'pt-BR',
    );
    expect(rows[0].cells[0].text).toBe(shown);
  });

  test.each([
    ['the 1900 system', number(29161, 1), ''],
    ['a format that hides its century', number(29161, 2), ''],
    ['the 1904 system', number(29161 - 1462, 1), '<workbookPr date1904="1"/>'],
    ['LibreOffice’s 1904 system', number(29161 - 1462, 1), '<workbookPr backupFile="false" date1904="true"/>'],
    ['LibreOffice’s 1900 system', number(29161, 1), '<workbookPr backupFile="true" date1904="false"/>'],
  ])('gives the right day in %s', async (_, date, properties) => {
    const rows = [header, row([...ana, number(1234567890), date])];
    const [{ values }] = await rowsIn(await workbook([{ rows }], { formats: [14, 'd/mmm'], properties }));
    expect(values).toEqual(['Ana Lima', 'ana@example.com', '01234567890', '1979-11-02']);
  });

  test('gives a date in ISO form its own day, whatever the server’s zone', async () => {
    const file = await workbook([{ rows: [row(['<c t="d" s="1"><v>1979-11-02</v></c>'])] }], { formats: [14] });
    const zone = process.env.TZ;
    process.env.TZ = 'America/Sao_Paulo';
    const [{ rows }] = await readSpreadsheet(file, 'pt-BR').finally(() => {
      if (zone) process.env.TZ = zone;
      else delete process.env.TZ;
    });
    expect(rows[0].cells).toEqual([{ text: '02/11/1979', day: '1979-11-02' }]);
  });

  test('names hidden rows, formulas with no value and numbers that lost digits', async () => {
    const rest = (cell: string) => row([...ana, '<c/>', '<c/>', cell]);
    const rows = [header, row(ana, 'r="5" hidden="1"'), rest('<c><f>A1</f></c>'), rest(number('1234567890123450000'))];
    expect((await rowsIn(await workbook([{ rows }]))).flatMap(({ faults }) => faults)).toEqual([
      '5 hidden_row',
      'E6 formula_not_calculated',
      'E7 digits_lost',
    ]);
  });

  test.each([
    ['<calcPr fullCalcOnLoad="1"/>', ['E2 formula_not_calculated']],
    ['<calcPr/>', []],
  ])('takes a formula’s zero under %s to have the faults %j', async (properties, faults) => {
    const blank = '<c t="str"><f>T(1)</f><v></v></c>';
    const rows = [header, row([...ana, blank, blank, '<c><f>2*750</f><v>0</v></c>']), row([blank])];
    expect((await rowsIn(await workbook([{ rows }], { properties }))).flatMap((one) => one.faults)).toEqual(faults);
  });

  test('names a row that was filtered out in LibreOffice', async () => {
    const rows = [header, row(ana, 'hidden="true"'), row([text('Rui'), ana[1]], 'hidden="false" customHeight="true"')];
    expect((await rowsIn(await workbook([{ rows }]))).map(({ faults }) => faults)).toEqual([['2 hidden_row'], []]);
  });

  test('repeats a merged cell for each of its rows, and reads a header of two rows', async () => {
    const rows = [
      row([text('Imóvel'), text('Fiador'), '<c/>', text('Locatária')]),
      row(['<c/>', ...['Nome', 'E-mail', 'Nome', 'E-mail'].map(text)]),
      row([text('Casa 1'), text('Rui'), text('rui@example.com'), ...ana]),
      row(['<c/>', text('não possui'), text('-'), text('Eva'), text('eva@example.com')]),
    ];
    const after = `<mergeCells>${['A1:A2', 'B1:C1', 'D1:E1', 'A3:A4'].map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`;
    expect((await rowsIn(await workbook([{ rows, after }]))).map(({ values }) => values)).toEqual([
      ['Ana Lima', 'ana@example.com', 'Rui', 'rui@example.com', 'Casa 1'],
      ['Eva', 'eva@example.com', 'Casa 1'],
    ]);
  });

  test('keeps the row numbers across rows that are only formatted', async () => {
    const blank = ['<row r="2"/>', '<row r="3" ht="20"><c r="A3" s="0"/><c r="B3" s="0"/></row>'];
    const rows = await rowsIn(
      await workbook([{ rows: [header, ...blank, row(['<c r="A4"/>', ana[1]], 'r="4"'), row(ana)] }]),
    );
    expect(rows.map(({ number, values }) => [number, values.length])).toEqual([
      [4, 1],
      [5, 2],
    ]);
  });

  test('leaves out hidden and empty sheets, and keeps a short one beside one that is too long', async () => {
    const long = Array(5100).fill(row([number(1)]));
    const file = await workbook([
      { rows: [header], state: 'hidden' },
      { rows: [] },
      { rows: long },
      { rows: [header] },
    ]);
    const sheets = await readSheets(file, 'pt-BR');
    expect(sheets.map(({ name, rows }) => [name, rows?.length])).toEqual([
      ['Plan3', undefined],
      ['Plan4', 1],
    ]);
  });

  const prefixed = (xml: string) => xml.replace(/<(\/?)(?=\w)/g, '<$1x:').replace('xmlns=', 'xmlns:x=');
  test.each<[string, (text: string) => string]>([
    ['another prefix for relationships', (xml) => xml.replace('xmlns:r=', 'xmlns:ns=').replace('r:id', 'ns:id')],
    ['a prefix on every element', prefixed],
    ['its sheet outside worksheets/', (one) => one.replace('worksheets/sheet0', 'Dados')],
    [
      'its parts at absolute addresses',
      (one) => one.replace('Target="worksheets/sheet0', 'Target="/A%20b').replace('xl/worksheets/sheet0', 'a b'),
    ],
    ['its workbook elsewhere', (one) => one.replace(/^xl\/|(?<=")xl\//, 'livro/').replace('workbook.xml', 'w.xml')],
    [
      'the strict namespaces',
      (xml) =>
        xml.replace(/schemas.openxmlformats.org\/(officeDocument|spreadsheetml)\/2006/g, 'purl.oclc.org/ooxml/$1'),
    ],
    [
      'a relationship to shared texts that it does not have',
      (xml) =>
        xml.replace('"styles.xml"/>', '$&<Relationship Id="s" Type="x/sharedStrings" Target="sharedStrings.xml"/>'),
    ],
    ['indented XML', (xml) => xml.replaceAll('><', '>\n  <')],
    [
      'text in runs, escapes and CDATA',
      (xml) =>
        xml.replace('<t>Ana Lima</t>', '<r><t>A_x006E_a </t></r><r><t><![CDATA[Lima]]></t></r><rPh><t>x</t></rPh>'),
    ],
  ])('with %s is read the same', async (_, rewrite) => {
    const rows = [header, row([...ana, '<c/>', number(29161, 1)])];
    expect(await rowsIn(await workbook([{ rows }], { formats: [14], rewrite }))).toEqual([
      { number: 2, values: ['Ana Lima', 'ana@example.com', '1979-11-02'], faults: [] },
    ]);
  });

  test('is refused for a value past the last column that is read, though not for formatting there', async () => {
    const withCell = async (cell: string) =>
      refusalOf(rowsIn(await workbook([{ rows: [header, row([...ana, cell])] }])));
    expect(await withCell('<c r="IW2"><v>1</v></c>')).toBe('too_many_columns');
    expect(await withCell('<c r="IV2"><v>1</v></c><c r="XFD2" s="0"/>')).toBe('read');
  });

  test('is refused as soon as it is past a limit, whatever follows', async () => {
    const rows = [...Array(7000).fill(row([text('Ana')])), '<row'];
    expect(await refusalOf(rowsIn(await workbook([{ rows }])))).toBe('too_many_rows');
    expect(await refusalOf(rowsIn(await workbook([{ rows: ['<row>'.repeat(200)] }])))).toBe('too_complex');
  });

  test('is refused if a sheet’s XML stops half-way, or names a text that the file lacks', async () => {
    const rewrite = (xml: string) => xml.replace('</sheetData></worksheet>', '');
    expect(await refusalOf(rowsIn(await workbook([{ rows: [header] }], { rewrite })))).toBe('damaged');
    expect(await refusalOf(rowsIn(await workbook([{ rows: [row(['<c t="s"><v>7</v></c>'])] }])))).toBe('damaged');
  });

  test('is refused if it is cut short, is another kind of ZIP, or unpacks to too much', async () => {
    const whole = await workbook([{ rows: [header] }]);
    expect(await refusalOf(rowsIn(whole.subarray(0, -30)))).toBe('damaged');
    expect(await refusalOf(rowsIn(await zipOf({ 'content.xml': '<a/>' })))).toBe('other_format');
    const declaring = (size: number) => {
      const file = Buffer.from(whole);
      file.writeUInt32LE(size, file.lastIndexOf('PK\x01\x02', undefined, 'latin1') + 24);
      return file;
    };
    expect(await refusalOf(rowsIn(declaring(2 ** 30)))).toBe('too_complex');
    expect(await refusalOf(rowsIn(declaring(10)))).toBe('damaged');
  });
});
