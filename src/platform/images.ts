import { fileTypeFromBuffer } from 'file-type';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import sharp, { type Sharp } from 'sharp';
import { inkOf, STORED_SIZE, WORKING_SIDE } from '../domain/ink/ink-of.js';
import { hasPaper, type Picture } from '../domain/ink/picture.js';
import { inPackage } from './package-root.js';

/** Out of 255. Text can be read through it. */
const VEIL_OPACITY = 64;

// Finding the ink in a photo takes tenths of a second, which other requests must not wait for.
const inkThread = new Piscina<Picture, Picture | null>({
  filename: inPackage('dist/server/domain/ink/ink-of.js'),
  name: inkOf.name,
  minThreads: 0,
  maxThreads: 1,
  idleTimeout: 20_000,
  execArgv: [],
});
// A thread that dies between tasks is replaced by the next task; unheard, the event would end the server.
inkThread.on('error', () => {});
/** A decoded picture takes up to 10 MB. */
const whenFree = pLimit(8);

export type InkResult = { png: Buffer } | { fault: 'unreadable' | 'too_large' | 'blank' };

/** A PNG or JPEG as an upright RGBA PNG of its ink alone, without its metadata. */
export function reduceToInk(bytes: Uint8Array, maxSide: number): Promise<InkResult> {
  return whenFree(reduce, bytes, maxSide);
}

async function reduce(bytes: Uint8Array, maxSide: number): Promise<InkResult> {
  let picture: Picture;
  try {
    // Judged before decoding, since even measuring an SVG means parsing all of it.
    const type = await fileTypeFromBuffer(bytes);
    if (!['png', 'apng', 'jpg'].includes(type?.ext ?? '')) return { fault: 'unreadable' };
    // Cameras and scanners write JPEGs with harmless flaws, which the default would refuse.
    const image = sharp(bytes, { limitInputPixels: false, failOn: 'truncated' });
    const { width, height } = await image.metadata();
    if (Math.max(width, height) > maxSide) return { fault: 'too_large' };
    picture = await decode(image);
  } catch {
    return { fault: 'unreadable' };
  }
  const ink = hasPaper(picture) ? await inkThread.run(picture) : inkOf(picture);
  return ink ? { png: await encode(ink) } : { fault: 'blank' };
}

/** For a PNG that was accepted with its paper and can't be refused any more. With no ink to find, it is made faint. */
export async function withoutPaper(png: Buffer): Promise<Buffer> {
  const picture = await decode(sharp(png));
  if (!hasPaper(picture)) return png;
  return encode((await inkThread.run(picture)) ?? veiled(picture));
}

function veiled(picture: Picture): Picture {
  return { ...picture, data: picture.data.map((value, at) => (at % 4 === 3 ? Math.min(value, VEIL_OPACITY) : value)) };
}

async function decode(image: Sharp): Promise<Picture> {
  const { data, info } = await image
    .autoOrient()
    .resize({ width: WORKING_SIDE, height: WORKING_SIDE, fit: 'inside', withoutEnlargement: true })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

function encode({ data, width, height }: Picture): Promise<Buffer> {
  return sharp(data, { raw: { width, height, channels: 4 } })
    .resize({ ...STORED_SIZE, fit: 'inside', withoutEnlargement: true })
    .png()
    .toBuffer();
}
