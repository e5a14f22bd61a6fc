import type { Engine } from '../placement/pdfium.js';
import { bytesFrom, floatsAt, times } from './memory.js';

/** Each page's size and rotation, which cost no parsing. Pages that a file counts and doesn't have are left out. */
export function pageShapes({ lib, scratch }: Engine, document: number, most: number): string[] {
  const shapes = times(Math.min(most, lib.FPDF_GetPageCount(document)), (index) =>
    lib.FPDF_GetPageSizeByIndexF(document, index, scratch)
      ? `${floatsAt(lib, scratch, 2)} ${lib.EPDF_GetPageRotationByIndex(document, index)}`
      : '',
  );
  return shapes.slice(0, shapes.findLastIndex(Boolean) + 1);
}

/** Of the signatures that were made, leaving out blank fields. */
export function signatureValues({ lib }: Engine, document: number): string[] {
  return times(lib.FPDF_GetSignatureCount(document), (index) => lib.FPDF_GetSignatureObject(document, index))
    .filter((signature) => lib.FPDFSignatureObj_GetByteRange(signature, 0, 0) > 0)
    .map((signature) => bytesFrom(lib, (...room) => lib.FPDFSignatureObj_GetContents(signature, ...room)))
    .filter(({ length }) => length > 0)
    .map((contents) => contents.toString('latin1'));
}

/** Whether an attachment ends with these bytes. Junk before an upload's header is attached with it. */
export function hasAttached({ lib, scratch }: Engine, document: number, bytes: Uint8Array): boolean {
  return times(lib.FPDFDoc_GetAttachmentCount(document), (index) => lib.FPDFDoc_GetAttachment(document, index)).some(
    (attachment) =>
      bytesFrom(lib, (...room) =>
        lib.FPDFAttachment_GetFile(attachment, ...room, scratch) ? (lib.pdfium.HEAPU32[scratch / 4] ?? 0) : 0,
      )
        .subarray(-bytes.length)
        .equals(bytes),
  );
}
