import { decode as decodeBase64 } from 'libbase64';
import { decode as decodeQuotedPrintable } from 'libqp';
import { Refusal } from '../../domain/errors.js';

/** The libraries skip over what they can't read, so a part that is not what it says is refused before they see it. */
interface TransferEncoding {
  /** What can be decoded without knowing what follows, and the rest. */
  split(text: string): [string, string];
  isSound(text: string): boolean;
  decode(text: string): Buffer;
}

export const BASE64: TransferEncoding = {
  split(text) {
    const digits = text.replace(/[ \t\r\n]+/g, '');
    const end = digits.length - (digits.length % 4);
    return [digits.slice(0, end), digits.slice(end)];
  },
  // Encoders that work piece by piece pad each piece, and some leave the last padding out.
  isSound: (text) =>
    !/[^A-Za-z0-9+/=]/.test(text) &&
    text.length % 4 !== 1 &&
    [...text.matchAll(/=+/g)].every(({ index, 0: pad }) => pad.length < 3 && (index + pad.length) % 4 === 0),
  decode: decodeBase64,
};

export const QUOTED_PRINTABLE: TransferEncoding = {
  split(text) {
    const end = text.lastIndexOf('\n') + 1;
    return [text.slice(0, end), text.slice(end)];
  },
  isSound: (text) => !/=(?![0-9a-f]{2}|[ \t]*(\r?\n|$))/i.test(text),
  decode: decodeQuotedPrintable,
};

const ENCODINGS = new Map([
  ['base64', BASE64],
  ['quoted-printable', QUOTED_PRINTABLE],
]);
const UNENCODED = ['7bit', '8bit', 'binary'];
// MIME allows 76, but some encoders never break a line.
const MAX_LINE_BYTES = 1024 * 1024;

/** The bytes that a part's `Content-Transfer-Encoding` stands for, a chunk at a time. */
export async function* decodeTransfer(
  content: AsyncIterable<Buffer>,
  name: string,
  param: string,
): AsyncIterable<Buffer> {
  if (UNENCODED.includes(name)) return yield* content;
  const refusal = (cause: string): Refusal =>
    new Refusal('invalid_parameter', `${param} has the Content-Transfer-Encoding ${name.slice(0, 40)}, ${cause}.`, {
      param,
    });
  const encoding = ENCODINGS.get(name);
  if (!encoding) throw refusal(`which is none of: ${[...UNENCODED, ...ENCODINGS.keys()].join(', ')}`);
  const decoded = (text: string): Buffer => {
    if (!encoding.isSound(text)) throw refusal('but is not written in it');
    return encoding.decode(text);
  };
  let held = '';
  for await (const chunk of content) {
    const [ready, rest] = encoding.split(held + chunk.toString('latin1'));
    if (rest.length > MAX_LINE_BYTES) throw refusal(`and a line of over ${MAX_LINE_BYTES} bytes`);
    held = rest;
    yield decoded(ready);
  }
  yield decoded(held);
}
