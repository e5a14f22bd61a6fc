import type { Mark } from '../../../domain/signing/signature.js';
import type { Handwriting } from '../../../pdf/index.js';
import { withoutPaper } from '../../../platform/images.js';
import type { MarkInput } from './read-mark.js';

/**
 * A stored mark as the PDF threads draw it. Version 0.1.0 stored pictures with their paper, and the trail binds those
 * bytes, so the paper is taken out here.
 */
export async function handwritingOf(mark: Mark): Promise<Handwriting> {
  return mark.kind === 'typed' ? mark : { kind: 'image', png: await inkOf(mark) };
}

/** A stored mark as screens take it, looking as it will be stamped. */
export async function shownMark(mark: Mark | null): Promise<MarkInput | null> {
  if (!mark || mark.kind === 'typed') return mark;
  return { kind: mark.kind, image_base64: (await inkOf(mark)).toString('base64') };
}

const inkOf = ({ pngBase64 }: { pngBase64: string }): Promise<Buffer> => withoutPaper(Buffer.from(pngBase64, 'base64'));
