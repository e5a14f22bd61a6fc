import type { WordFormat } from './types.js';

const ZIP = 'PK\x03\x04';
const COMPOUND_FILE = '\xd0\xcf\x11\xe0';
/** From the start of an entry's header to its name. */
const NAME_OFFSET = 30;
export const MAX_ENTRIES = 5000;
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
    let at = 0;
    for (let count = 0; at >= 0 && count < MAX_ENTRIES; count++) {
      if (file.toString('latin1', at + NAME_OFFSET, at + NAME_OFFSET + start.length) === start) return true;
      at = file.indexOf(ZIP, at + 1, 'latin1');
    }
    return false;
  };
  if (hasEntry('mimetype')) return file.includes(ODT_TYPE) ? 'odt' : null;
  return ['word/', 'word\\'].some(hasEntry) ? 'docx' : null;
}
