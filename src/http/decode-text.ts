import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { Refusal } from '../domain/errors.js';

const NOT_CHARSETS = ['base64', 'hex'].map((name) => iconv.getCodec(name));
const NOT_IN_TEXT = /(?![\t\r\n])\p{Cc}/u;

/** Text in the charset that its sender named. Nothing is guessed: bytes that contradict the name are refused. */
export function decodeText(
  bytes: Buffer,
  label: string | null | undefined,
  { param, subject = param ?? 'The body', advice }: { param?: string; subject?: string; advice?: string } = {},
): string {
  const charset = label?.slice(0, 40) || 'UTF-8';
  const refusal = (cause: string): Refusal => new Refusal('invalid_parameter', `${subject} ${cause}`, { param });
  if (!iconv.encodingExists(charset) || NOT_CHARSETS.includes(iconv.getCodec(charset))) {
    throw refusal(`is labelled with the charset ${charset}, which is not known.`);
  }
  const is = (name: 'utf8' | 'latin1'): boolean => iconv.getCodec(charset) === iconv.getCodec(name);
  // Systems that say Latin-1 write Windows-1252, whose dashes and quotes Latin-1 would take for control characters.
  const text = iconv.decode(bytes, is('latin1') ? 'windows-1252' : charset);
  // Nearly any bytes decode in the other charsets, so this mistake would otherwise store "JoÃ£o".
  const readsOtherwise = !is('utf8') && !(isAscii(bytes) && text.length === bytes.length);
  if (readsOtherwise && isUtf8(bytes) && !NOT_IN_TEXT.test(bytes.toString())) {
    throw refusal(`is in UTF-8, but is labelled with the charset ${charset}.`);
  }
  // The decoder marks a bad byte with U+FFFD, which sound UTF-8 may also hold of its own.
  if (is('utf8') ? isUtf8(bytes) : !text.includes('\ufffd')) return text;
  throw refusal(`has bytes that do not decode as ${charset}.${advice ? ` ${advice}` : ''}`);
}
