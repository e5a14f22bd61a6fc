import { PdfArray, PdfDict, type PdfObject, PdfRef, Standard14Font } from '@libpdf/core';
import iconv from 'iconv-lite';
import { dict } from '../../document/objects.js';
import { numbersIn } from '../../document/values.js';
import { startsRightToLeft } from '../../draw/direction.js';
import type { Font } from '../../draw/font.js';
import { FontSubset } from '../../draw/font-subset.js';
import { typeface } from '../../draw/typeface.js';
import { indirect } from '../rewrite/write-file.js';
import { operation } from './frame.js';

export interface FieldFont {
  /** The `Font` entry of an appearance's resources, once its text is shown. */
  resources: PdfDict;
  /** In ems. */
  widthOf(text: string): number;
  /** The operations that show a line from the current point. */
  show(text: string, size: number): string;
}

type StandardName = Parameters<typeof Standard14Font.of>[0];

const WIN_ANSI = 'win1252';
const winAnsi = (text: string): Buffer => iconv.encode(text, WIN_ANSI);
const isWestern = (text: string): boolean => iconv.decode(winAnsi(text), WIN_ANSI) === text;

export const canPrint = (text: string): boolean => isWestern(text) || typeface('regular').covers(text);

/** A font with one byte for each character. */
function simpleFont(font: PdfDict, widthOf: FieldFont['widthOf']): FieldFont {
  const show: FieldFont['show'] = (text, size) => `/F ${operation('Tf', size)}<${winAnsi(text).toString('hex')}> Tj`;
  return { resources: dict({ F: font }), widthOf, show };
}

export const DINGBATS = simpleFont(
  indirect(dict({ Type: 'Font', Subtype: 'Type1', BaseFont: 'ZapfDingbats' })),
  (text) => text.length * 0.8,
);

/** Chooses the fonts for one form's values. `finish` embeds what the form's own fonts could not print. */
export class FieldFonts {
  private readonly standard = new Map<StandardName, FieldFont>();
  private readonly embedded = new Map<Font, { resource: PdfDict; subset: FontSubset }>();

  fontFor(text: string, declared: PdfDict | undefined, resourceName: string): FieldFont {
    if (!isWestern(text)) return this.ourFonts(startsRightToLeft(text));
    const own = declared && ownFont(declared, text);
    if (own) return own;
    const name = nearestStandard(declared?.getName('BaseFont')?.value ?? resourceName);
    const font = this.standard.get(name) ?? standardFont(name);
    this.standard.set(name, font);
    return font;
  }

  finish(): void {
    for (const { resource, subset } of this.embedded.values()) {
      const parts: PdfObject[] = [];
      const font = subset.embed({ add: (part) => PdfRef.of(parts.push(indirect(part)) - 1) });
      for (const part of parts) withoutReferences(part, parts);
      for (const [key, value] of parts[font.objectNumber] as PdfDict) resource.set(key, value);
    }
  }

  private ourFonts(rightToLeft: boolean): FieldFont {
    const face = typeface('regular');
    const resources = new PdfDict();
    const show: FieldFont['show'] = (text, size) => {
      const shown = face.set(text, rightToLeft).map(({ font, glyphs }) => {
        const used = this.embedded.get(font) ?? { resource: indirect(new PdfDict()), subset: new FontSubset(font) };
        this.embedded.set(font, used);
        resources.set(font.name, used.resource);
        return `/${font.name} ${operation('Tf', size)}<${used.subset.encode(glyphs)}> Tj`;
      });
      return shown.join(' ');
    };
    return { resources, widthOf: (text) => face.measure(text), show };
  }
}

/** The form's own font, when it is whole and its codes are known. A subset may lack the letters needed. */
function ownFont(font: PdfDict, text: string): FieldFont | undefined {
  const widths = numbersIn(font.get('Widths'));
  const first = font.getNumber('FirstChar')?.value ?? 0;
  const widthsOf = (line: string): number[] => Array.from(winAnsi(line), (code) => (widths[code - first] ?? 0) / 1000);
  const isUsable =
    font.getName('Encoding')?.value === 'WinAnsiEncoding' &&
    !/^[A-Z]{6}\+/.test(font.getName('BaseFont')?.value ?? '') &&
    widthsOf(text.replace(/[\r\n]/g, '')).every(Boolean);
  if (!isUsable) return undefined;
  return simpleFont(font, (line) => widthsOf(line).reduce((sum, width) => sum + width, 0));
}

/** Takes a font's full name, or one of Acrobat's short ones such as `TiBo`. */
function nearestStandard(name: string): StandardName {
  const bold = /bold|^..B[oI]$/i.test(name) ? 'Bold' : '';
  const slanted = /italic|oblique|^..(It|Ob|BI)$/i.test(name);
  if (/times|^Ti..$/i.test(name)) return `Times-${slanted ? (`${bold}Italic` as const) : bold || 'Roman'}`;
  const family = /courier|mono|^Co..$/i.test(name) ? 'Courier' : 'Helvetica';
  if (slanted) return `${family}-${bold}Oblique`;
  return bold ? `${family}-${bold}` : family;
}

function standardFont(name: StandardName): FieldFont {
  const metrics = Standard14Font.of(name);
  const resource = indirect(dict({ Type: 'Font', Subtype: 'Type1', BaseFont: name, Encoding: 'WinAnsiEncoding' }));
  return simpleFont(resource, (text) => metrics.widthOfTextAtSize(text, 1));
}

function withoutReferences(value: PdfObject, parts: PdfObject[]): PdfObject {
  if (value instanceof PdfRef) return parts[value.objectNumber] ?? value;
  if (value instanceof PdfArray) return new PdfArray(value.toArray().map((item) => withoutReferences(item, parts)));
  if (value instanceof PdfDict) for (const [key, entry] of value) value.set(key, withoutReferences(entry, parts));
  return value;
}
