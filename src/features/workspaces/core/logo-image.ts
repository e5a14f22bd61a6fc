import sharp from 'sharp';
import { Refusal } from '../../../domain/errors.js';
import { withMemory } from '../../../platform/admission/index.js';
import { bytesToDecode } from '../../../platform/images.js';

export const MAX_LOGO_BYTES = 5 * 1024 * 1024;

const FORMATS = ['png', 'jpeg', 'webp', 'gif', 'svg'];
const MAX_PIXELS = 40_000_000;
// Several times the size at which mail and the signing page show it, for dense screens.
const STORED_SIZE = { width: 720, height: 240, fit: 'inside' } as const;

/** An upright PNG without metadata: every mail client shows it, and nothing in it can run. */
export async function logoFrom(bytes: Uint8Array): Promise<Buffer> {
  try {
    const image = sharp(bytes, { limitInputPixels: MAX_PIXELS }).timeout({ seconds: 20 });
    const facts = await image.metadata();
    const { format } = facts;
    if (!FORMATS.includes(format)) throw new Error(`A logo can't be ${format}.`);
    image.autoOrient().resize({ ...STORED_SIZE, withoutEnlargement: format !== 'svg' });
    return await withMemory(bytesToDecode(facts), () => image.png().toBuffer());
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const message = 'A logo must be a whole PNG, JPEG, WebP, GIF or SVG image of at most 40 megapixels.';
    throw new Refusal('logo_invalid', message, { param: 'file' });
  }
}
