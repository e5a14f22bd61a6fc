import type { FastifyRequest } from 'fastify';
import { Refusal } from '../../../domain/errors.js';
import { keepMemory } from '../../../platform/admission/index.js';
import { readForm } from '../../multipart/read-form.js';

/** A form with one small file, which is kept in memory and never reaches storage as it came. */
export async function readUpload(
  request: FastifyRequest,
  maxBytes: number,
  texts: string[] = [],
): Promise<{ name: string; bytes: Buffer; texts: Map<string, string> }> {
  const form = await readForm(request, { texts, maxFiles: 1, maxBytes }, async (content) => {
    await keepMemory(2 * Math.min(maxBytes, Number(request.headers['content-length'] ?? maxBytes)));
    const chunks: Uint8Array[] = [];
    for await (const chunk of content) chunks.push(chunk);
    return { bytes: Buffer.concat(chunks) };
  });
  const [file] = form.files;
  if (!file) throw new Refusal('invalid_parameter', 'file is required.', { param: 'file' });
  return { name: file.name, bytes: file.bytes, texts: form.texts };
}
