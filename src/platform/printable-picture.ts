import sharp, { type Metadata, type Sharp } from 'sharp';
import { LIMITS } from '../domain/limits.js';
import { FairShares, inTurn, withMemory } from './admission/index.js';

const MIB = 1024 * 1024;
/** 200 pixels an inch over the part of an A4 page that a picture may take. */
const PRINTED_SIZE = { width: 1390, height: 1880 };
const MAX_SIDE = 40_000;
const MAX_DECODING_BYTES = 448 * MIB;
const TIME_LIMIT_SECONDS = 30;

/** Decoding runs on the four threads that also read files and hash passwords. */
const decoders = new FairShares(2, 1);

export interface PrintablePicture {
  jpeg: Buffer;
  width: number;
  height: number;
}

export type PictureFault = 'unreadable' | 'too_large';

// Cameras and scanners write JPEGs with harmless flaws, which the default would refuse.
const open = (bytes: Uint8Array): Sharp => sharp(bytes, { limitInputPixels: false, failOn: 'truncated' });

/** From its header alone, which can be read of a HEIC file too. */
export function measurePicture(bytes: Uint8Array): Promise<Metadata | null> {
  return open(bytes)
    .metadata()
    .catch(() => null);
}

/** Most pictures are shrunk some hundreds of lines at a time, but a progressive one and a WebP are whole in memory. */
function bytesToShrink({ width, height, channels, depth, format, isProgressive }: Metadata): number {
  const bytesPerSample = depth === 'ushort' || format === 'jpeg' ? 2 : 1;
  const lines = Math.min(height, isProgressive || format === 'webp' ? height : 1024);
  const printed = Math.min(width * height, PRINTED_SIZE.width * PRINTED_SIZE.height);
  return printed * 12 + width * lines * (format === 'webp' ? 4 : channels) * bytesPerSample;
}

/**
 * A JPEG, PNG or WebP as an upright sRGB JPEG on white, with no metadata. Of an animation, the first frame.
 * `isUpright` is for pixels that were already turned, whatever their EXIF data still says.
 */
export async function printablePicture(
  bytes: Uint8Array,
  { isUpright }: { isUpright: boolean },
): Promise<PrintablePicture | PictureFault> {
  const facts = await measurePicture(bytes);
  if (!facts) return 'unreadable';
  const { width, height, format } = facts;
  const needed = bytesToShrink(facts);
  if (width * height > LIMITS.picturePixels || Math.max(width, height) > MAX_SIDE || needed > MAX_DECODING_BYTES) {
    return 'too_large';
  }
  const shrunk = (isUpright ? open(bytes) : open(bytes).autoOrient())
    .resize({ ...PRINTED_SIZE, fit: 'inside', withoutEnlargement: true })
    .flatten({ background: '#ffffff' })
    .toColourspace('srgb')
    // A PNG is likely a screenshot, whose coloured letters would smear.
    .jpeg(format === 'png' ? { quality: 88, chromaSubsampling: '4:4:4' } : { quality: 80 })
    .timeout({ seconds: TIME_LIMIT_SECONDS });
  return withMemory(bytes.length + needed, () =>
    inTurn(decoders, () =>
      shrunk.toBuffer({ resolveWithObject: true }).then(
        ({ data, info }) => ({ jpeg: data, width: info.width, height: info.height }),
        (error: Error) => (error.message.includes('timeout') ? 'too_large' : 'unreadable'),
      ),
    ),
  );
}
