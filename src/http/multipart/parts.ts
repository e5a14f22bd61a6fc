import { Libmime } from 'libmime';
import { Refusal } from '../../domain/errors.js';
import { decodeText } from '../decode-text.js';
import { malformed, type RawPart, splitParts } from './split-parts.js';
import { BASE64, decodeTransfer, QUOTED_PRINTABLE } from './transfer-encodings.js';

/** A part as its own headers say that it is to be read. */
export interface Part {
  name: string;
  charset: string | undefined;
  /** Without its folder. It is decoded only when asked for, since a text's file name is of no use. */
  fileName(): string | undefined;
  content: AsyncIterable<Buffer>;
}

const FILE_NAME = {
  param: 'file',
  subject: "The file's name",
  advice: "Send it in UTF-8, or name its charset, as in filename*=windows-1252''Loca%E7%E3o.pdf.",
};

/** The library's own decoding of `filename*` and of encoded words reads what it doesn't know as UTF-8. */
class StrictHeaders extends Libmime {
  /** Gives UTF-8 with a character for each byte, as the rest of the header is. */
  override decodeWord(charset: string, kind: string, word: string): string {
    const [encoding, text] = /b/i.test(kind) ? [BASE64, word] : [QUOTED_PRINTABLE, word.replace(/[_ ]/g, '=20')];
    if (!encoding.isSound(text)) {
      throw new Refusal('invalid_parameter', `${FILE_NAME.subject} is not encoded as it says.`, { param: 'file' });
    }
    return Buffer.from(decodeText(encoding.decode(text), charset.split('*')[0], FILE_NAME)).toString('latin1');
  }
}

const headerReader = new StrictHeaders();

export async function* partsOf(body: AsyncIterable<Buffer>, boundary: string): AsyncIterable<Part> {
  for await (const part of splitParts(body, boundary)) yield readPart(part);
}

function readPart({ headers, content }: RawPart): Part {
  const header = (name: string): ReturnType<Libmime['parseHeaderValue']> => {
    // Clients write a Windows path without escaping its backslashes.
    const text = (headers[name]?.[0] ?? '').replace(/\\(["\\])?/g, (pair, escaped) => (escaped ? pair : '\\\\'));
    return headerReader.parseHeaderValue(text, { stripComments: name !== 'content-disposition' });
  };
  const { params, decodedParams } = header('content-disposition');
  if (!params.name) throw malformed('a part has no name in its Content-Disposition');
  const name = Buffer.from(params.name, 'latin1').toString();
  const type = header('content-type');
  if (/^multipart\//i.test(type.value)) throw malformed('a part is itself multipart: give each file a part of its own');
  return {
    name,
    charset: type.params.charset,
    fileName() {
      if (params.filename === undefined) return undefined;
      const bytes = decodedParams.includes('filename') ? params.filename : headerReader.decodeWords(params.filename);
      return decodeText(Buffer.from(bytes, 'latin1'), 'UTF-8', FILE_NAME)
        .split(/[/\\]/)
        .at(-1)
        ?.replace(/^\.\.?$/, '');
    },
    content: decodeTransfer(content, header('content-transfer-encoding').value.toLowerCase() || 'binary', name),
  };
}
