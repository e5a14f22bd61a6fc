import { Readable } from 'node:stream';
import type { Multipart, MultipartFile } from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import { assertWithinTotal, filesTooLarge } from '../domain/envelopes/file-sizes.js';
import { Refusal } from '../domain/errors.js';
import { uploadName } from '../domain/input/input.js';
import { unknownField } from '../domain/input/shape.js';
import { LIMITS } from '../domain/limits.js';
import { keepMemory, withMemory } from '../platform/admission/index.js';
import { admitJson, COPIES_OF_A_BODY, readUpTo, utf8Text, withSpooledBody } from './bodies.js';

export interface Form<File> {
  texts: Map<string, string>;
  files: (File & { name: string })[];
}

export interface ExpectedParts {
  texts: string[];
  /** How many parts may be named `file`. */
  maxFiles: number;
  /** Of each file, where that is less than a PDF may have. */
  maxBytes?: number;
}

// Room for the most fields that an envelope takes, with labels and indentation.
const MAX_TEXT_BYTES = 4 * 1024 * 1024;
// All that is not a file: the texts, and the parts' headers.
const MAX_OTHER_BYTES = 2 * MAX_TEXT_BYTES;
// A text that is being read, or what a bucket is sent of a file at a time, and its copy.
const READING_BYTES = 10 * 1024 * 1024;

type Keep<File> = (content: AsyncIterable<Uint8Array>) => Promise<File>;

/** Reads the parts in any order. Each file streams through `keep`, and is never gathered in memory. */
export async function readForm<File>(
  request: FastifyRequest,
  expected: ExpectedParts,
  keep: Keep<File>,
): Promise<Form<File>> {
  if (!request.isMultipart()) throw new Refusal('invalid_parameter', 'The body must be multipart/form-data.');
  const { maxFiles, maxBytes = LIMITS.fileBytes } = expected;
  const maxBody = (maxFiles > 1 ? LIMITS.envelopeBytes : maxBytes) + MAX_OTHER_BYTES;
  const tooLarge = (): Refusal => (maxFiles > 1 ? filesTooLarge() : fileTooLarge(maxBytes));
  return withSpooledBody(request, maxBody, tooLarge, (body) =>
    withMemory(Math.min(2 * body.size, READING_BYTES), async () => {
      // The parser takes its bytes from the request, so it is given one that has the spooled body for them.
      const raw = Object.assign(Readable.from(body.chunks(), { objectMode: false }), { headers: request.headers });
      try {
        return await readParts(Object.create(request, { raw: { value: raw } }), { ...expected, maxBytes }, keep);
      } catch (error) {
        throw raw.errored ?? error;
      } finally {
        raw.destroy();
      }
    }),
  );
}

async function readParts<File>(
  request: FastifyRequest,
  { texts, maxFiles, maxBytes }: Required<ExpectedParts>,
  keep: Keep<File>,
): Promise<Form<File>> {
  const form: Form<File> = { texts: new Map(), files: [] };
  const sizes: { size: number }[] = [];
  let textLength = 0;
  for await (const part of partsOf(request)) {
    const name = part.fieldname ?? '';
    if (name === 'file' && part.type === 'file') {
      if (form.files.length === maxFiles) throw invalid(name, `may be given at most ${maxFiles} time(s)`);
      const tally = { size: 0 };
      form.files.push({ ...(await keep(contentOf(part, maxBytes, tally))), name: uploadName(part.filename) });
      sizes.push(tally);
      assertWithinTotal(sizes);
    } else {
      if (!texts.includes(name)) throw unknownField(name);
      if (form.texts.has(name)) throw invalid(name, 'is given twice');
      const text = await textOf(part);
      textLength += text.length;
      if (textLength > MAX_OTHER_BYTES) throw invalid(name, `takes the form's texts past ${MAX_OTHER_BYTES} bytes`);
      await keepMemory(COPIES_OF_A_BODY * text.length);
      await admitJson(text, name);
      form.texts.set(name, text);
    }
  }
  return form;
}

function fileTooLarge(maxBytes: number): Refusal {
  const limit = maxBytes % 2 ** 20 === 0 ? `${maxBytes / 2 ** 20} MiB` : `${maxBytes / 1024} kB`;
  return new Refusal('file_too_large', `A file may have at most ${limit}.`, { param: 'file' });
}

function invalid(param: string, cause: string): Refusal {
  return new Refusal('invalid_parameter', `${param} ${cause}.`, { param });
}

function malformed(error: unknown): Refusal {
  return new Refusal(
    'invalid_parameter',
    `The multipart body is malformed or cut short (${(error as Error).message}).`,
  );
}

async function* partsOf(request: FastifyRequest): AsyncIterable<Multipart> {
  // The parser fails on a name such as "constructor" without saying which it was.
  let reserved: string | undefined;
  try {
    yield* request.parts({
      limits: { fileSize: Number.POSITIVE_INFINITY, fieldSize: MAX_TEXT_BYTES, parts: 100 },
      // JSON is taken as bytes too, so that it is parsed here, where a fault can be named.
      isPartAFile: (name, type, fileName) => {
        if (name && name in Object.prototype) reserved ??= name;
        return name === 'file' || fileName !== undefined || /^application\//.test(type ?? '');
      },
    });
  } catch (error) {
    throw reserved ? unknownField(reserved) : malformed(error);
  }
}

async function* contentOf(
  { file }: MultipartFile,
  maxBytes: number,
  tally: { size: number },
): AsyncIterable<Uint8Array> {
  try {
    for await (const chunk of file) {
      tally.size += chunk.length;
      if (tally.size > maxBytes) break;
      yield chunk;
    }
  } catch (error) {
    throw malformed(error);
  }
  if (tally.size > maxBytes) throw fileTooLarge(maxBytes);
}

async function textOf(part: Multipart): Promise<string> {
  const tooLong = (): Refusal => invalid(part.fieldname, `must have at most ${MAX_TEXT_BYTES} bytes`);
  if (part.type === 'file') {
    const bytes = await readUpTo(part.file, MAX_TEXT_BYTES);
    if (!bytes) throw tooLong();
    return utf8Text(bytes, part.fieldname);
  }
  if (part.valueTruncated) throw tooLong();
  const text = String(part.value).replace(/^\ufeff/, '');
  if (text.includes('\ufffd')) throw invalid(part.fieldname, 'is not valid UTF-8, and names no other charset');
  return text;
}
