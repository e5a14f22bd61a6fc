// Builds Word and OpenDocument files from pieces of their XML, and reads their text back.
import { buffer } from 'node:stream/consumers';
import { DOMParser } from '@xmldom/xmldom';
import { ZipFile } from 'yazl';
import { unzip } from './unzip.js';

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const WORD = 'application/vnd.openxmlformats-officedocument.wordprocessingml';
const NAMESPACES = Object.entries({
  w: 'http://schemas.openxmlformats.org/wordprocessingml/2006/main',
  r: OFFICE,
  a: 'http://schemas.openxmlformats.org/drawingml/2006/main',
  pic: 'http://schemas.openxmlformats.org/drawingml/2006/picture',
  wp: 'http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing',
  wps: 'http://schemas.microsoft.com/office/word/2010/wordprocessingShape',
  mc: 'http://schemas.openxmlformats.org/markup-compatibility/2006',
  v: 'urn:schemas-microsoft-com:vml',
  o: 'urn:schemas-microsoft-com:office:office',
})
  .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
  .join(' ');

const escaped = (text: string) => text.replace(/[&<>"]/g, (one) => `&#${one.charCodeAt(0)};`);

/** `properties` is the XML inside `w:rPr`, such as `<w:b/>`. */
export const run = (text: string, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${escaped(text)}</w:t></w:r>`;

/** Each piece is XML if it starts with `<`, and otherwise a run's text. */
export const paragraph = (...pieces: string[]) =>
  `<w:p>${pieces.map((piece) => (piece.startsWith('<') ? piece : run(piece))).join('')}</w:p>`;

const blocks = (content: string) => (content.startsWith('<') ? content : paragraph(content));

/** Each cell is text, or the XML of its paragraphs. */
export function table(...rows: string[][]) {
  const width = Math.floor(9000 / rows[0].length);
  const borders = ['top', 'left', 'bottom', 'right', 'insideH', 'insideV'].map(
    (side) => `<w:${side} w:val="single" w:sz="4"/>`,
  );
  const cell = (content: string) =>
    `<w:tc><w:tcPr><w:tcW w:w="${width}" w:type="dxa"/></w:tcPr>${blocks(content)}</w:tc>`;
  return `<w:tbl><w:tblPr><w:tblW w:w="9000" w:type="dxa"/><w:tblBorders>${borders.join('')}</w:tblBorders></w:tblPr><w:tblGrid>${`<w:gridCol w:w="${width}"/>`.repeat(rows[0].length)}</w:tblGrid>${rows.map((row) => `<w:tr>${row.map(cell).join('')}</w:tr>`).join('')}</w:tbl>`;
}

const drawing = (kind: string, content: string) =>
  `<w:drawing><wp:inline><wp:extent cx="3600000" cy="720000"/><wp:docPr id="1" name="Forma"/><a:graphic><a:graphicData uri="${kind}">${content}</a:graphicData></a:graphic></wp:inline></w:drawing>`;
const SHAPE = '<a:xfrm><a:off x="0" y="0"/><a:ext cx="3600000" cy="720000"/></a:xfrm><a:prstGeom prst="rect"/>';

/** A run with a text box, and the copy of it that Word saves for older programs. */
export function textBox(content: string) {
  const box = `<w:txbxContent>${blocks(content)}</w:txbxContent>`;
  const shape = `<wps:wsp><wps:cNvSpPr txBox="1"/><wps:spPr>${SHAPE}</wps:spPr><wps:txbx>${box}</wps:txbx><wps:bodyPr/></wps:wsp>`;
  return `<w:r><mc:AlternateContent><mc:Choice Requires="wps">${drawing('http://schemas.microsoft.com/office/word/2010/wordprocessingShape', shape)}</mc:Choice><mc:Fallback><w:pict><v:shape style="width:283pt;height:57pt"><v:textbox>${box}</v:textbox></v:shape></w:pict></mc:Fallback></mc:AlternateContent></w:r>`;
}

/** A run with the picture of one of the file's `relationships`. */
export function picture(id: string, how: 'embed' | 'link') {
  const content = `<pic:pic><pic:nvPicPr><pic:cNvPr id="2" name="Foto"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:${how}="${id}"/></pic:blipFill><pic:spPr>${SHAPE}</pic:spPr></pic:pic>`;
  return `<w:r>${drawing('http://schemas.openxmlformats.org/drawingml/2006/picture', content)}</w:r>`;
}

export function zipOf(files: Record<string, string | Buffer>) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, { compress: name !== 'mimetype', forceDosTimestamp: true });
  zip.end();
  return buffer(zip.outputStream);
}

const ROOTS = {
  header: 'hdr',
  footer: 'ftr',
  footnotes: 'footnotes',
  comments: 'comments',
  styles: 'styles',
  settings: 'settings',
};

/** The XML inside each part's root. */
type DocxParts = Partial<Record<keyof typeof ROOTS, string>> & {
  relationships?: { id: string; kind: string; target: string; isExternal?: boolean }[];
  files?: Record<string, string | Buffer>;
};

/** Each block is a paragraph's text, or XML. */
export function docx(body: string[], { relationships = [], files = {}, ...given }: DocxParts = {}) {
  const parts = Object.keys(given);
  const list = (all: typeof relationships) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${all.map(({ id, kind, target, isExternal }) => `<Relationship Id="${id}" Type="${OFFICE}/${kind}" Target="${escaped(target)}"${isExternal ? ' TargetMode="External"' : ''}/>`).join('')}</Relationships>`;
  const margins = parts
    .filter((part) => /header|footer/.test(part))
    .map((part) => `<w:${part}Reference w:type="default" r:id="${part}"/>`);
  const xml = (root: string, content: string) =>
    `<?xml version="1.0" encoding="UTF-8"?><w:${root} ${NAMESPACES}>${content}</w:${root}>`;
  return zipOf({
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="png" ContentType="image/png"/><Override PartName="/word/document.xml" ContentType="${WORD}.document.main+xml"/>${parts.map((part) => `<Override PartName="/word/${part}.xml" ContentType="${WORD}.${part}+xml"/>`).join('')}</Types>`,
    '_rels/.rels': list([{ id: 'main', kind: 'officeDocument', target: 'word/document.xml' }]),
    'word/document.xml': xml(
      'document',
      `<w:body>${body.map(blocks).join('')}<w:sectPr>${margins.join('')}<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1417" w:right="1417" w:bottom="1417" w:left="1417" w:header="708" w:footer="708"/></w:sectPr></w:body>`,
    ),
    'word/_rels/document.xml.rels': list([
      ...parts.map((part) => ({ id: part, kind: part, target: `${part}.xml` })),
      ...relationships,
    ]),
    ...Object.fromEntries(parts.map((part) => [`word/${part}.xml`, xml(ROOTS[part], blocks(given[part]))])),
    ...files,
  });
}

const ODF = ['office', 'text', 'style', 'table', 'script', 'manifest']
  .map((name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
  .join(' ')
  .concat(' xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"')
  .concat(' xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"');

/** `body` is the XML inside `office:text`, and `styles` that inside `office:automatic-styles`. */
export function odt(body: string, { styles = '', files = {} as Record<string, string | Buffer> } = {}) {
  const type = 'application/vnd.oasis.opendocument.text';
  const entries = [['/', type], ...['content.xml', ...Object.keys(files)].map((name) => [name, ''])];
  return zipOf({
    mimetype: type,
    'content.xml': `<office:document-content ${ODF} office:version="1.2"><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:text>${body}</office:text></office:body></office:document-content>`,
    'META-INF/manifest.xml': `<manifest:manifest ${ODF} manifest:version="1.2">${entries.map(([path, media]) => `<manifest:file-entry manifest:full-path="${path}" manifest:media-type="${media}"/>`).join('')}</manifest:manifest>`,
    ...files,
  });
}

/** The text of each paragraph in a part of a DOCX. A text box's paragraphs follow the one that holds it. */
export async function paragraphsOf(file: Uint8Array, part = 'document') {
  const xml = String((await unzip(Buffer.from(file)))[`word/${part}.xml`]);
  const textOf = (node): string =>
    ({ 'w:t': node.textContent, 'w:br': '\n', 'w:tab': '\t', 'w:p': '', 'w:pPr': '' })[node.nodeName] ?? inside(node);
  const inside = (node): string => Array.from(node.childNodes ?? [], textOf).join('');
  const all = new DOMParser().parseFromString(xml, 'text/xml').getElementsByTagName('w:p');
  return Array.from(all, (one) => inside(one).replaceAll('\u00a0', ' '));
}
