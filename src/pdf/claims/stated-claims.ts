// What a file's metadata says that it conforms to.
import { type PdfDict, PdfStream } from '@libpdf/core';
import { stream } from '../document/objects.js';
import { bufferOf, type Resolve } from '../document/values.js';
import { decode } from '../intake/read/inflation.js';
import { Xmp, xmpText } from './xmp.js';

export type Level = 'A' | 'U' | 'B';

/** A claim of PDF/A-1, 2 or 3. */
export interface Archival {
  part: number;
  level: Level;
}

export interface StatedClaims {
  archival: Archival | undefined;
  /** The metadata with no claim but PDF/A-3 at this level, if one is given. Nothing, when it could not be read. */
  restated(level?: Level): PdfStream | undefined;
}

const PDF_A = 'http://www.aiim.org/pdfa/ns/id/';
const CLAIMING_NAMESPACES = [
  PDF_A,
  'http://www.aiim.org/pdfua/ns/id/',
  'http://www.aiim.org/pdfe/ns/id/',
  'http://www.npes.org/pdfx/ns/id/',
  'http://www.npes.org/pdfvt/ns/id/',
  'http://pdfa.org/declarations/',
];
/** The print and engineering standards are also claimed in the information dictionary, which XMP repeats. */
export const CLAIMING_KEYS = ['GTS_PDFXVersion', 'GTS_PDFXConformance', 'GTS_PDFVTVersion', 'ISO_PDFEVersion'];

const LEVELS: Level[] = ['A', 'U', 'B'];
/** As a tree, a longer packet could take all of a worker's memory. */
const LONGEST_PACKET = 16 * 2 ** 20;

const isClaim = (namespace: string, name: string): boolean =>
  CLAIMING_NAMESPACES.includes(namespace) || CLAIMING_KEYS.includes(name);

function textOf(metadata: PdfStream, resolve?: Resolve): string {
  try {
    return xmpText(bufferOf(decode(metadata, resolve)));
  } catch {
    // No viewer finds a claim in a stream that it can't decode.
    return '';
  }
}

function parsed(text: string): Xmp | undefined {
  try {
    return text.length > LONGEST_PACKET ? undefined : new Xmp(text);
  } catch {
    return undefined;
  }
}

/** Nothing, for a file that claims nothing. */
export function statedClaims(catalog: PdfDict, resolve?: Resolve): StatedClaims | undefined {
  const metadata = catalog.get('Metadata', resolve);
  const text = metadata instanceof PdfStream ? textOf(metadata, resolve) : '';
  if (![...CLAIMING_NAMESPACES, ...CLAIMING_KEYS].some((sign) => text.includes(sign))) return undefined;
  const xmp = parsed(text);
  if (!xmp) return { archival: undefined, restated: () => undefined };
  const part = Number(xmp.get(PDF_A, 'part'));
  const level = LEVELS.find((each) => each === xmp.get(PDF_A, 'conformance'));
  if (!xmp.remove(isClaim)) return undefined;
  return {
    archival: level && [1, 2, 3].includes(part) ? { part, level } : undefined,
    restated(conformance) {
      if (conformance) xmp.add(PDF_A, 'pdfaid', { part: '3', conformance });
      return stream({ Type: 'Metadata', Subtype: 'XML' }, { bytes: xmp.write(), deflated: false });
    },
  };
}

/** For a document that is being written anew. */
export function dropClaims(catalog: PdfDict): void {
  const stated = statedClaims(catalog);
  if (!stated) return;
  const metadata = stated.restated();
  if (metadata) catalog.set('Metadata', metadata);
  else catalog.delete('Metadata');
}
