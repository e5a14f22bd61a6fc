import { Refusal } from '../errors.js';
import { LIMITS } from '../limits.js';

export const totalSize = (files: { size: number }[]): number => files.reduce((sum, { size }) => sum + size, 0);

export function filesTooLarge(): Refusal {
  const message = `An envelope's files may total at most ${LIMITS.envelopeBytes / 2 ** 20} MiB, and each may have ${LIMITS.fileBytes / 2 ** 20} MiB.`;
  return new Refusal('file_too_large', message, { param: 'file', meta: { max_total_bytes: LIMITS.envelopeBytes } });
}

export function assertWithinTotal(files: { size: number }[]): void {
  if (totalSize(files) > LIMITS.envelopeBytes) throw filesTooLarge();
}
