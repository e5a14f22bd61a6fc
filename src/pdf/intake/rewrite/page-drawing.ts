import { PdfDict, PdfStream } from '@libpdf/core';
import { unclosedSaves } from '../../document/content-balance.js';
import { assign, dict, pack, packSyntax, stream } from '../../document/objects.js';
import { listOf } from '../../document/values.js';
import { decode } from '../read/inflation.js';
import { indirect } from './write-file.js';

const LINE_BREAK = Buffer.from('\n');

const contentStream = (syntax: string): PdfStream => stream({}, packSyntax(syntax));
const partsOf = (page: PdfDict): PdfStream[] =>
  listOf(page.get('Contents')).filter((part) => part instanceof PdfStream);
export const contentOf = (page: PdfDict): Buffer =>
  Buffer.concat(partsOf(page).flatMap((part) => [decode(part), LINE_BREAK]));

/** Moves the page's content and resources into a form, where neither a fault nor a later edit can reach. */
export function encloseContent(page: PdfDict): void {
  const entries = { Type: 'XObject', Subtype: 'Form', BBox: page.get('MediaBox'), Resources: page.get('Resources') };
  const content = stream(entries, pack(contentOf(page)));
  assign(page, {
    Resources: indirect(dict({ XObject: dict({ Page: content }) })),
    Contents: contentStream('/Page Do\n'),
  });
}

/** Paints a form over the page, in the page's initial graphics state. */
export function paintOver(page: PdfDict, form: PdfStream): void {
  const saves = unclosedSaves(contentOf(page));
  if (saves === null) encloseContent(page);
  // Copies, since other pages may share these.
  const resources = page.getDict('Resources')?.clone() ?? new PdfDict();
  const forms = resources.getDict('XObject')?.clone() ?? new PdfDict();
  let name = 'Fields';
  while (forms.has(name)) name += '_';
  assign(page, {
    Resources: indirect(assign(resources, { XObject: assign(forms, { [name]: form }) })),
    Contents: [
      contentStream('q\n'),
      ...partsOf(page),
      contentStream(`\n${'Q\n'.repeat((saves ?? 0) + 1)}/Artifact BMC /${name} Do EMC\n`),
    ],
  });
}
