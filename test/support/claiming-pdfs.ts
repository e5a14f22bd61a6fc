// Small PDF/A files, spelled out object by object. The tests have veraPDF judge each before they rely on it.
import { PDF } from '@libpdf/core';
import { PDFDocument, PDFHexString, PDFString } from 'pdf-lib';
import { readFont } from '../../src/pdf/draw/repertoire.js';
import { handmadePdf, showing, streamObject } from './sample-pdfs.js';

export const PDF_A = 'http://www.aiim.org/pdfa/ns/id/';

export const description = (attributes: string, children = '') =>
  `<rdf:Description rdf:about="" ${attributes}>${children}</rdf:Description>`;

/** A claim such as `2b`, as attributes. */
export const claimOf = ([part, level]: string) =>
  description(`xmlns:pdfaid="${PDF_A}" pdfaid:part="${part}" pdfaid:conformance="${level.toUpperCase()}"`);

export const TITLE = 'Locação & fiança';

export function packet(...descriptions: string[]): string {
  const title = `<rdf:Alt><rdf:li xml:lang="x-default">${TITLE.replace('&', '&amp;')}</rdf:li></rdf:Alt>`;
  return [
    '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>',
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">',
    description('xmlns:dc="http://purl.org/dc/elements/1.1/"', `<dc:title>${title}</dc:title>`),
    ...descriptions,
    '</rdf:RDF></x:xmpmeta>',
    '<?xpacket end="w"?>',
  ].join('\n');
}

const INTENTS = { 'RGB ': 3, CMYK: 4, GRAY: 1 };

/** An ICC profile's header with no tables, which is all that says what an output intent is for. */
export function profile(space: keyof typeof INTENTS): string {
  const bytes = Buffer.alloc(132);
  bytes.writeUInt32BE(bytes.length);
  bytes.write(`\x02\x10\0\0prtr${space}XYZ `, 8, 'latin1');
  bytes.write('acsp', 36);
  return streamObject(bytes, `/N ${INTENTS[space]}`);
}

/** Every ASCII letter is a bar, so that the font is whole and needs no file. `a` stands for `meaningOfA`. */
function barFont(meaningOfA: string) {
  const codes = Array.from({ length: 95 }, (_, index) => index + 32);
  const ranges = ['<20> <60> <0020>', `<61> <61> <${meaningOfA}>`, '<62> <7e> <0062>'];
  return {
    5: `<< /Type /Font /Subtype /Type3 /FontBBox [0 0 500 700] /FontMatrix [0.001 0 0 0.001 0 0] /FirstChar 32
      /LastChar 126 /Widths [${codes.map(() => 500).join(' ')}] /ToUnicode 7 0 R /Resources << >>
      /Encoding << /Differences [32 ${codes.map((code) => `/c${code}`).join(' ')}] >>
      /CharProcs << ${codes.map((code) => `/c${code} 6 0 R`).join(' ')} >> >>`,
    6: streamObject('500 0 0 0 400 700 d1 0 0 400 700 re f'),
    7: streamObject(`/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Bars def /CMapType 2 def
      1 begincodespacerange <00> <ff> endcodespacerange 3 beginbfrange ${ranges.join(' ')} endbfrange
      endcmap CMapName currentdict /CMap defineresource pop end end`),
  };
}

/** A whole TrueType font in place of the bars, with one byte or two for a code. `more` goes in the composite one. */
export function trueTypeFont(kind: 'simple' | 'composite', more = '/CIDToGIDMap /Identity') {
  const file = readFont('hand');
  const { program } = PDF.create().embedFont(file);
  const widths = (glyphOf: (code: number) => number) =>
    Array.from({ length: 128 }, (_, code) => (program.getAdvanceWidth(glyphOf(code)) * 1000) / program.unitsPerEm);
  const common = '/Type /Font /BaseFont /Hand';
  const simple = `/Subtype /TrueType /Encoding /WinAnsiEncoding /FontDescriptor 6 0 R /FirstChar 0 /LastChar 127
    /Widths [${widths((code) => program.getGlyphId(code)).join(' ')}]`;
  const composite = `/Subtype /Type0 /Encoding /Identity-H /DescendantFonts [<< ${common} /Subtype /CIDFontType2 ${more}
    /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> /FontDescriptor 6 0 R
    /W [0 [${widths((code) => code).join(' ')}]] >>]`;
  return {
    5: `<< ${common} ${kind === 'simple' ? simple : composite} >>`,
    6: `<< /Type /FontDescriptor /FontName /Hand /Flags 32 /FontBBox [0 0 999 999] /ItalicAngle 0 /Ascent 900
      /Descent -200 /CapHeight 700 /StemV 80 /FontFile2 7 0 R >>`,
    7: streamObject(file, `/Length1 ${file.length}`),
  };
}

export interface ClaimingOptions {
  metadata?: Buffer;
  intent?: keyof typeof INTENTS | null;
  text?: string;
  meaningOfA?: string;
  /** More of the page's drawing, and more entries for these dictionaries. */
  content?: string;
  catalog?: string;
  page?: string;
  resources?: string;
  tags?: string;
  info?: Record<string, string>;
  /** From 20 on, or in place of the others. */
  objects?: Record<number, string>;
}

/** One tagged page that claims `claim`, such as `1b`. */
export async function claimingPdf(claim: string, options: ClaimingOptions = {}): Promise<Buffer> {
  const { metadata = Buffer.from(packet(claimOf(claim))), intent = 'RGB ', text = 'Contrato' } = options;
  const intents = '/OutputIntents [<< /S /GTS_PDFA1 /OutputConditionIdentifier (Test) /DestOutputProfile 9 0 R >>]';
  const file = handmadePdf({
    catalog: `/Metadata 8 0 R /StructTreeRoot 10 0 R /MarkInfo << /Marked true >> /Lang (pt-BR)
      /ViewerPreferences << /DisplayDocTitle true >> ${intent ? intents : ''} ${options.catalog ?? ''}`,
    page: `/StructParents 0 /Tabs /S ${options.page ?? ''}`,
    resources: `/ColorSpace << /Ink [/CalGray << /WhitePoint [0.95 1 1.09] >>] >> ${options.resources ?? ''}`,
    content: `/P <</MCID 0>> BDC /Ink cs 0 sc ${showing(text)} ${options.content ?? ''} EMC`,
    objects: {
      ...barFont(options.meaningOfA ?? '0061'),
      8: streamObject(metadata, '/Type /Metadata /Subtype /XML'),
      9: intent && profile(intent),
      10: `<< /Type /StructTreeRoot /K 11 0 R ${options.tags ?? '/ParentTree << /Nums [0 [12 0 R]] >>'} >>`,
      11: '<< /S /Document /P 10 0 R /K 12 0 R >>',
      12: '<< /S /P /P 11 0 R /Pg 3 0 R /K 0 >>',
      ...options.objects,
    },
  });
  const document = await PDFDocument.load(file, { updateMetadata: false });
  const { context } = document;
  const info = Object.entries(options.info ?? {}).map(([key, value]) => [key, PDFString.of(value)]);
  context.trailerInfo.Info = context.register(
    context.obj({ Title: PDFHexString.fromText(TITLE), ...Object.fromEntries(info) }),
  );
  context.trailerInfo.ID = context.obj([PDFHexString.of('01'), PDFHexString.of('01')]);
  return Buffer.from(await document.save({ useObjectStreams: false, updateFieldAppearances: false }));
}
