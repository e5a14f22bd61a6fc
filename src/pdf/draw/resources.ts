import type { PdfDict, PdfRef } from '@libpdf/core';
import { defaultColours } from '../claims/colours.js';
import { dict } from '../document/objects.js';
import type { Revision } from '../document/revision.js';
import type { Font } from './font.js';
import { FontSubset } from './font-subset.js';
import { PngImage } from './png-image.js';
import type { FontName } from './repertoire.js';
import type { Handwriting } from './types.js';

/** The fonts and images that drawing has used. They are compressed once, however many files they go into. */
export class Resources {
  private readonly fonts = new Map<FontName, FontSubset>();
  private readonly images = new Map<Uint8Array, { name: string; image: PngImage }>();

  constructor(private readonly handwritings: Record<string, Handwriting>) {}

  handwriting(key: string): Handwriting {
    const handwriting = this.handwritings[key];
    if (!handwriting) throw new Error(`The handwriting "${key}" was not given.`);
    return handwriting;
  }

  /** Among the resources, a font goes by its own name. */
  font(font: Font): FontSubset {
    const subset = this.fonts.get(font.name) ?? new FontSubset(font);
    this.fonts.set(font.name, subset);
    return subset;
  }

  image(png: Uint8Array): { name: string; image: PngImage } {
    const named = this.images.get(png) ?? { name: `image${this.images.size + 1}`, image: new PngImage(png) };
    this.images.set(png, named);
    return named;
  }

  embedFonts(revision: Revision): PdfDict {
    return dict(Object.fromEntries([...this.fonts].map(([name, subset]) => [name, subset.embed(revision)])));
  }

  /** A resource dictionary with all that was drawn so far. */
  embed(revision: Revision): PdfRef {
    const fonts = this.embedFonts(revision);
    const images = [...this.images.values()].map(({ name, image }) => [name, image.embed(revision)]);
    const drawn = { Font: fonts, XObject: dict(Object.fromEntries(images)) };
    return revision.add(dict({ ...drawn, ColorSpace: defaultColours(revision) }));
  }
}
