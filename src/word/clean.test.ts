import { describe, expect, test } from 'vitest';
import { unzip } from '../../test/support/unzip.js';
import {
  docx,
  odt,
  paragraph,
  paragraphsOf,
  picture,
  run,
  table,
  textBox,
  zipOf,
} from '../../test/support/word-files.js';
import { asWork, MemoryBudget } from '../platform/admission/index.js';
import { cleanWordFile, readWordTemplate, wordFormatOf } from './index.js';

const PNG = Buffer.from('89504e470d0a1a0a', 'hex');
const clean = async (file) => (await cleanWordFile(await file)).bytes;
/** Every name and byte in the clean file. */
const allOf = async (bytes) =>
  Object.entries(await unzip(Buffer.from(bytes)))
    .flat()
    .join('\n');
const mark = (type: string) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const code = (text: string) => `<w:r><w:instrText>${text}</w:instrText></w:r>`;
const field = (instruction: string, result: string) =>
  mark('begin') + instruction + mark('separate') + run(result) + mark('end');
const styled = (style: string, content: string) => `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${content}</w:p>`;

describe('DOCX', () => {
  test('comments, hidden text and properties are left out', async () => {
    const styles = `<w:style w:styleId="Oculto"><w:rPr><w:vanish/></w:rPr></w:style><w:style w:styleId="Nota"><w:basedOn w:val="Oculto"/></w:style>`;
    const body = [
      paragraph(
        'Um',
        '<w:commentRangeStart w:id="0"/><w:r><w:commentReference w:id="0"/></w:r>',
        run('SEGREDO', '<w:vanish/>'),
      ),
      paragraph(run('SEGREDO', '<w:rStyle w:val="Nota"/>'), run('Dois', '<w:vanish w:val="0"/>')),
      styled('Nota', run('SEGREDO')),
      styled('Nota', run('Três', '<w:vanish w:val="false"/>')),
      paragraph('Quatro', textBox('SEGREDO').replace('<w:r>', '<w:r><w:rPr><w:vanish/></w:rPr>')),
      paragraph(
        'Cinco',
        textBox('SEGREDO').replace('name="Forma"', 'hidden="1"').replace('width:', 'visibility:hidden;width:'),
      ),
      table(['SEGREDO']).replace('<w:tr>', '<w:tr><w:trPr><w:hidden/></w:trPr>'),
      paragraph('Seis', '<w:r><w:rPr><w:vanish/></w:rPr><w:footnoteReference w:id="1"/></w:r>'),
    ];
    const bytes = await clean(
      docx(body, {
        styles,
        header: paragraph(run('SEGREDO', '<w:vanish/>')),
        comments: `<w:comment w:id="0"><w:ins>${paragraph('SEGREDO')}</w:ins></w:comment>`,
        footnotes: `<w:footnote w:id="1">${paragraph('SEGREDO')}</w:footnote>`,
        settings: '<w:trackRevisions/><w:docVars><w:docVar w:name="a" w:val="SEGREDO"/></w:docVars>',
        files: { 'docProps/core.xml': '<a>SEGREDO</a>', 'customXml/item1.xml': '<a>SEGREDO</a>' },
      }),
    );
    expect(await paragraphsOf(bytes)).toEqual(['Um', 'Dois', 'Três', 'Quatro', 'Cinco', 'Seis']);
    expect(await allOf(bytes)).not.toMatch(/SEGREDO|comment/);
  });

  test.each([
    ['an insertion', [paragraph(`<w:ins>${run('a')}</w:ins>`)], {}],
    ['a deletion in a header', ['a'], { header: paragraph('<w:del><w:r><w:delText>a</w:delText></w:r></w:del>') }],
    ['a move in a text box', [paragraph(textBox(paragraph(`<w:moveTo>${run('a')}</w:moveTo>`)))], {}],
    ['a change of format', [paragraph(run('a', '<w:rPrChange/>'))], {}],
    ['another prefix', [paragraph('<x:ins xmlns:x="http://purl.oclc.org/ooxml/wordprocessingml/main"/>')], {}],
  ])('tracked changes are refused: %s', async (_name, body, parts) => {
    await expect(clean(docx(body, parts))).rejects.toMatchObject({ code: 'document_has_revisions' });
  });

  test("a table with Google Docs' grid change and wrappers is no tracked change", async () => {
    const cell = `<w:sdt><w:sdtPr><w:tag w:val="goog_rdk_0"/></w:sdtPr><w:sdtContent>${paragraph('a')}</w:sdtContent></w:sdt>`;
    const body = [
      table([cell]).replace('</w:tblGrid>', '<w:tblGridChange w:id="0"><w:tblGrid/></w:tblGridChange>$&'),
      'b',
    ];
    expect(await paragraphsOf(await clean(docx(body)))).toEqual(['a', 'b']);
  });

  test('nothing is left that points outside the file or runs', async () => {
    const outside = (id: string, kind: string, target: string) => ({ id, kind, target, isExternal: true });
    const body = [
      paragraph(
        picture('disk', 'link'),
        picture('both', 'embed'),
        picture('own', 'embed').replace('"own"/>', '"own"><a:svgBlip r:embed="svg"/></a:blip>'),
      ),
      paragraph(
        '<w:r><w:pict><v:shape><v:imagedata src="file:///FORA.png" o:href="file:///FORA"/></v:shape></w:pict></w:r>',
      ),
      paragraph(
        field(code('INCLUDE') + code('TEXT "/FORA"'), 'a'),
        `<w:fldSimple w:instr="DDEAUTO FORA">${run('b')}</w:fldSimple>`,
      ),
      paragraph(field(code('REF ') + field(code('INCLUDETEXT FORA'), 'FORA'), 'c'), field(code(' PAGE '), '1')),
      paragraph(
        `<w:hyperlink r:id="share">${run('d')}</w:hyperlink><w:hyperlink r:id="site">${run('e')}</w:hyperlink>`,
      ),
    ];
    const relationships = [
      outside('disk', 'image', 'file:///FORA.png'),
      outside('both', 'hyperlink', 'http://127.0.0.1/FORA'),
      outside('share', 'hyperlink', 'file:///FORA'),
      outside('site', 'hyperlink', 'https://example.com/'),
      { id: 'macro', kind: 'vbaProject', target: 'vbaProject.bin' },
      { id: 'svg', kind: 'image', target: 'media/a.png' },
      { id: 'own', kind: 'image', target: 'media/b%20c.png' },
    ];
    const files = {
      'word/vbaProject.bin': 'FORA',
      'word/media/a.png': '<svg><image href="/FORA"/></svg>',
      'word/media/b c.png': PNG,
    };
    const bytes = await clean(docx(body, { relationships, files }));
    const all = await allOf(bytes);
    expect(all).not.toMatch(/FORA|vbaProject/);
    for (const kept of ['https://example.com/', ' PAGE ', 'word/media/b c.png', 'r:embed="own"'])
      expect(all).toContain(kept);
    expect(await paragraphsOf(bytes)).toEqual(['', '', 'ab', 'c1', 'de']);
  });

  test('a cross-reference to a bookmark that is gone keeps its text, and any other stays live', async () => {
    const body = [
      paragraph('<w:bookmarkStart w:id="0" w:name="_Ref1"/>', field(code(' REF _ref1 \\r '), '1')),
      paragraph(
        field(code(' REF _Ref2 \\r '), '5.1'),
        `<w:fldSimple w:instr="PAGEREF _Ref2">${run(' 3')}</w:fldSimple>`,
      ),
    ];
    const bytes = await clean(docx(body));
    expect(await paragraphsOf(bytes)).toEqual(['1', '5.1 3']);
    expect((await allOf(bytes)).match(/REF \w+/g)).toEqual(['REF _ref1']);
  });

  test('only the fonts that text is set in are named', async () => {
    const font = (name: string) => `<w:rFonts w:ascii="${name}"/>`;
    const styles = `<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:asciiTheme="minorHAnsi"/></w:rPr></w:rPrDefault></w:docDefaults><w:style w:styleId="T"><w:rPr>${font('Cambria')}</w:rPr></w:style><w:style w:styleId="U"><w:rPr>${font('Unused')}</w:rPr></w:style>`;
    const theme = `<theme xmlns="http://schemas.openxmlformats.org/drawingml/2006/main"><themeElements><fontScheme><minorFont><latin typeface="Aptos"/></minorFont></fontScheme></themeElements></theme>`;
    const file = await docx(['a', styled('T', run('b') + run('c', font('Arial')) + run(' ', font('Blank')))], {
      styles,
      relationships: [{ id: 't', kind: 'theme', target: '/word/theme.xml' }],
      files: { 'word/theme.xml': theme },
    });
    expect((await cleanWordFile(file)).fonts).toEqual(['Aptos', 'Cambria', 'Arial']);
  });
});

describe('ODT', () => {
  test('what is hidden or points outside is left out', async () => {
    const styles =
      '<style:style style:name="H" style:family="text"><style:text-properties text:display="none"/></style:style>';
    const body = `<text:p>Um<office:annotation><text:p>SEGREDO</text:p></office:annotation><text:span text:style-name="H">SEGREDO</text:span></text:p>
      <text:section text:display="none"><text:p>SEGREDO</text:p></text:section>
      <text:p><text:hidden-paragraph text:is-hidden="true"/>SEGREDO</text:p>
      <text:section><text:section-source xlink:href="file:///SEGREDO"/><text:p>Dois</text:p></text:section>
      <text:p><draw:frame><draw:image xlink:href="../SEGREDO.png"/><draw:image xlink:href="Pictures/a.png"/></draw:frame><text:script>SEGREDO</text:script></text:p>`;
    const files = {
      'meta.xml':
        '<a xmlns="urn:oasis:names:tc:opendocument:xmlns:meta:1.0"><generator>Writer</generator><keyword>SEGREDO</keyword></a>',
      'Basic/Standard/a.xml': '<a>SEGREDO</a>',
      'Pictures/a.png': PNG,
    };
    const bytes = await clean(odt(body, { styles, files }));
    const all = await allOf(bytes);
    expect(all).not.toMatch(/SEGREDO|Basic/);
    expect(all).toMatch(/Um.*Dois.*href="Pictures\/a.png"/s);
    expect(all).toContain('<generator>Writer<');
    expect(wordFormatOf(bytes)).toBe('odt');
  });

  test('a picture in SVG needs a plain copy beside it', async () => {
    const files = { 'Pictures/a.svg': '<svg/>', 'Pictures/a.png': PNG };
    const image = (type: string) => `<draw:image xlink:href="Pictures/a.${type}"/>`;
    const framed = (images: string) => clean(odt(`<text:p><draw:frame>${images}</draw:frame></text:p>`, { files }));
    expect(await allOf(await framed(image('svg') + image('png')))).not.toContain('a.svg');
    await expect(framed(image('svg'))).rejects.toMatchObject({ meta: { cause: 'picture_format' } });
  });

  test('tracked changes are refused, and so is its use as a template', async () => {
    const tracked = odt('<text:tracked-changes><text:changed-region/></text:tracked-changes>');
    await expect(clean(tracked)).rejects.toMatchObject({ code: 'document_has_revisions' });
    await expect(readWordTemplate(await odt('<text:p/>'))).rejects.toMatchObject({ meta: { cause: 'not_docx' } });
  });
});

describe('files that cannot be read', () => {
  const withBody = (xml: string) => docx([], { files: { 'word/document.xml': xml } });
  const encrypted = Buffer.concat([Buffer.from('d0cf11e0', 'hex'), Buffer.from('EncryptedPackage', 'utf16le')]);

  test('other files are not taken for Word files', async () => {
    const others = [Buffer.from('word/document.xml'), Buffer.alloc(0), await zipOf({ 'xl/word/a.xml': '' })];
    expect(others.map(wordFormatOf)).toEqual([null, null, null]);
  });

  test.each([
    ['cut short', 'damaged', async () => (await docx(['a'])).subarray(0, -30)],
    ['XML cut short', 'damaged', () => withBody('<a><b>')],
    ['an entity', 'damaged', () => withBody('<!DOCTYPE a [<!ENTITY e SYSTEM "file:///none">]><a>&e;</a>')],
    ['a field with no end', 'damaged', () => docx([paragraph(mark('begin')), 'a'])],
    ['a password', 'protected', () => encrypted],
    ['a document inside it', 'embedded_document', () => docx(['<w:altChunk r:id="a"/>'])],
    [
      'a picture that is only SVG',
      'picture_format',
      () =>
        docx([paragraph(picture('p', 'embed'))], {
          relationships: [{ id: 'p', kind: 'image', target: 'a.svg' }],
          files: { 'word/a.svg': '<svg/>' },
        }),
    ],
    ['a zip bomb', 'too_complex', () => withBody(' '.repeat(33 * 1024 * 1024))],
    ['endless nesting', 'too_complex', () => withBody('<a>'.repeat(1000))],
  ])('%s is known for a Word file, and refused as %s', async (_name, cause, make) => {
    const file = await make();
    expect(wordFormatOf(file)).toBe('docx');
    await expect(cleanWordFile(file)).rejects.toMatchObject({ code: 'conversion_failed', meta: { cause } });
  });
});

test("a workspace does not wait behind another's backlog", async () => {
  const [file, budget, order] = [await docx(['a']), new MemoryBudget(), [] as string[]];
  const read = (party: string) => asWork(budget, { party }, () => readWordTemplate(file)).then(() => order.push(party));
  await Promise.all(['busy', 'busy', 'busy', 'other'].map(read));
  expect(order).toEqual(['busy', 'other', 'busy', 'busy']);
});
