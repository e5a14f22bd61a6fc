// We draw in RGB. PDF/A allows that only where the file says which RGB is meant.
import { type PdfDict, PdfStream } from '@libpdf/core';
import { assign, dict, toObject, type Value } from '../document/objects.js';
import type { Page } from '../document/pages.js';
import type { Revision } from '../document/revision.js';
import { dictsIn } from '../document/values.js';
import { statedClaims } from './stated-claims.js';

const D65 = [0.9505, 1, 1.089];
const SRGB_PRIMARIES = [0.4124, 0.2126, 0.0193, 0.3576, 0.7152, 0.1192, 0.1805, 0.0722, 0.9505];

const screenColours = (): Value => [
  'CalRGB',
  dict({ WhitePoint: D65, Gamma: [2.2, 2.2, 2.2], Matrix: SRGB_PRIMARIES }),
];

/** Of the profile in the file's PDF/A output intent: 1 for grey, 3 for RGB, 4 for CMYK. */
function intentChannels({ pdf, resolve }: Revision): number | undefined {
  const profile = dictsIn(pdf.getCatalog().get('OutputIntents', resolve), resolve)
    .find((intent) => intent.getName('S', resolve)?.value === 'GTS_PDFA1')
    ?.get('DestOutputProfile', resolve);
  return profile instanceof PdfStream ? profile.getNumber('N', resolve)?.value : undefined;
}

const isArchival = ({ pdf, resolve }: Revision): boolean => !!statedClaims(pdf.getCatalog(), resolve)?.archival;

/** The `ColorSpace` entry for the resources of what we draw, if the file needs one. */
export function defaultColours(revision: Revision): PdfDict | undefined {
  if (intentChannels(revision) === 3 || !isArchival(revision)) return undefined;
  return dict({ DefaultRGB: screenColours(), DefaultGray: ['CalGray', dict({ WhitePoint: D65, Gamma: 2.2 })] });
}

/** With no output intent, a page must say in which colours a signature's transparent paper is blended. */
export function stateBlending(revision: Revision, pages: Page[]): void {
  if (intentChannels(revision) || !isArchival(revision)) return;
  const space = revision.add(toObject(screenColours()));
  for (const page of pages) {
    if (page.dict.getDict('Group', revision.resolve)?.has('CS')) continue;
    assign(revision.editDict(revision.touch(page.dict), 'Group'), { S: 'Transparency', CS: space });
  }
}
