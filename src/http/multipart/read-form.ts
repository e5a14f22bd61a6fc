import type { FastifyRequest } from 'fastify';
import { assertWithinTotal, filesTooLarge } from '../../domain/envelopes/file-sizes.js';
import { Refusal } from '../../domain/errors.js';
import { uploadName } from '../../domain/input/input.js';
import { unknownField } from '../../domain/input/shape.js';
import { LIMITS } from '../../domain/limits.js';
import { keepMemory, withMemory } from '../../platform/admission/index.js';
import { admitJson, CHARSET_ADVICE, COPIES_OF_A_BODY, withSpooledBody } from '../bodies.js';
import { decodeText } from '../decode-text.js';
import { mediaTypeOf } from '../media-type.js';
import { type Part, partsOf } from './parts.js';
import { malformed } from './split-parts.js';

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
// The most that the splitter searches for. MIME allows 70.
const MAX_BOUNDARY_LENGTH = 252;

type Keep<File> = (content: AsyncIterable<Uint8Array>) => Promise<File>;

/** Reads the parts in any order. Each file streams through `keep`, and is never gathered in memory. */
export async function readForm<File>(
  request: FastifyRequest,
  expected: ExpectedParts,
  keep: Keep<File>,
): Promise<Form<File>> {
  const type = mediaTypeOf(request.headers);
  if (type?.essence !== 'multipart/form-data')
    throw new Refusal('invalid_parameter', 'The body must be multipart/form-data.');
  const boundary = type.params.get('boundary');
  if (!boundary || boundary.length > MAX_BOUNDARY_LENGTH) {
    throw malformed(`Content-Type needs a boundary of 1 to ${MAX_BOUNDARY_LENGTH} characters`);
  }
  const { maxFiles, maxBytes = LIMITS.fileBytes } = expected;
  const maxBody = (maxFiles > 1 ? LIMITS.envelopeBytes : maxBytes) + MAX_OTHER_BYTES;
  const tooLarge = (): Refusal => {
    const refusal = maxFiles > 1 ? filesTooLarge() : fileTooLarge(maxBytes);
    refusal.message += ` The body as sent, with any encoding, may have ${maxBody} bytes.`;
    return refusal;
  };
  return withSpooledBody(request, maxBody, tooLarge, (body) =>
    withMemory(Math.min(2 * body.size, READING_BYTES), () =>
      readParts(partsOf(body.chunks(), boundary), { ...expected, maxBytes }, keep),
    ),
  );
}

async function readParts<File>(
  parts: AsyncIterable<Part>,
  { texts, maxFiles, maxBytes }: Required<ExpectedParts>,
  keep: Keep<File>,
): Promise<Form<File>> {
  const form: Form<File> = { texts: new Map(), files: [] };
  const sizes: { size: number }[] = [];
  let textLength = 0;
  for await (const part of parts) {
    const { name } = part;
    if (name === 'file') {
      if (form.files.length === maxFiles) throw invalid(name, `may be given at most ${maxFiles} time(s)`);
      const tally = { size: 0 };
      const fileName = uploadName(part.fileName());
      form.files.push({ ...(await keep(upTo(maxBytes, part, () => fileTooLarge(maxBytes), tally))), name: fileName });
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

async function* upTo(
  maxBytes: number,
  { content }: Part,
  tooLarge: () => Refusal,
  tally: { size: number } = { size: 0 },
): AsyncIterable<Buffer> {
  for await (const chunk of content) {
    tally.size += chunk.length;
    if (tally.size > maxBytes) throw tooLarge();
    yield chunk;
  }
}

async function textOf(part: Part): Promise<string> {
  const tooLong = (): Refusal => invalid(part.name, `must have at most ${MAX_TEXT_BYTES} bytes`);
  const chunks: Buffer[] = [];
  for await (const chunk of upTo(MAX_TEXT_BYTES, part, tooLong)) chunks.push(chunk);
  const text = decodeText(Buffer.concat(chunks), part.charset, { param: part.name, advice: CHARSET_ADVICE });
  if (text.includes('\ufffd'))
    throw invalid(part.name, 'has U+FFFD, which stands for a letter lost before it was sent');
  return text;
}
