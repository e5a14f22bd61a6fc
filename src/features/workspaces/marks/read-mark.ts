import { z } from 'zod';
import { Refusal } from '../../../domain/errors.js';
import * as input from '../../../domain/input/input.js';
import { LIMITS } from '../../../domain/limits.js';
import type { Mark } from '../../../domain/signing/signature.js';
import { reduceToInk } from '../../../platform/images.js';

export const markInput = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({ kind: z.literal('typed'), text: input.paragraph(LIMITS.nameLength) }),
    z.strictObject({ kind: z.enum(['drawn', 'uploaded']), image_base64: z.string().describe('A PNG or JPEG.') }),
  ],
  'must be typed, drawn or uploaded',
);

export type MarkInput = z.output<typeof markInput>;

const FAULTS = {
  blank: 'is blank',
  unreadable: 'is not a PNG or JPEG image that can be read',
  too_large: `must be at most 1 MiB, and ${LIMITS.markImagePixels} pixels a side`,
};

/** A signature or initials in the one form that is stored and stamped. */
export async function readMark(given: MarkInput, param: string): Promise<Mark> {
  const refusal = (fault: keyof typeof FAULTS): Refusal =>
    new Refusal('signature_invalid', `${param} ${FAULTS[fault]}.`, { param, meta: { cause: fault } });
  if (given.kind === 'typed') {
    if (!/[\p{L}\p{N}\p{P}\p{S}]/u.test(given.text)) throw refusal('blank');
    return { kind: 'typed', text: given.text.replace(/\s+/g, ' ') };
  }
  const bytes = Buffer.from(given.image_base64.replace(/^data:[^,]*,/, ''), 'base64');
  if (bytes.length > LIMITS.markImageBytes) throw refusal('too_large');
  const image = await reduceToInk(bytes, LIMITS.markImagePixels);
  if ('fault' in image) throw refusal(image.fault);
  return { kind: given.kind, pngBase64: image.png.toString('base64') };
}
