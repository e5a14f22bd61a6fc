import type { WordFormat } from './types.js';

const ZIP = 'PK\x03\x04';
const COMPOUND_FILE = '\xd0\xcf\x11\xe0';
/** From the start of an entry's header to its name. */
const NAME_OFFSET = 30;
export const ODT_TYPE = 'application/vnd.oasis.opendocument.text';

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** Word saves a DOCX that has a password inside a file of the older kind. */
export function isEncryptedOffice(bytes: Uint8Array): boolean {
  const file = bufferOf(bytes);
  return file.toString('latin1', 0, 4) === COMPOUND_FILE && file.includes(Buffer.from('EncryptedPackage', 'utf16le'));
}

/** Judged by the entries' own headers and not the ZIP's index, so that a file cut short is still known for what it was. */
export function wordFormatOf(bytes: Uint8Array): WordFormat | null {
  if (isEncryptedOffice(bytes)) return 'docx';
  const file = bufferOf(bytes);
  if (file.toString('latin1', 0, 4) !== ZIP) return null;
  const hasEntry = (start: string): boolean => {
    const at = file.indexOf(start);
    return at >= NAME_OFFSET && file.toString('latin1', at - NAME_OFFSET, at - NAME_OFFSET + 4) === ZIP;
  };
  if (hasEntry('mimetype')) return file.subarray(0, 256).includes(ODT_TYPE) ? 'odt' : null;
  return ['word/', 'word\\'].some(hasEntry) ? 'docx' : null;
}
