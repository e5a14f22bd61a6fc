import { withMemory } from '../../../platform/admission/index.js';
import type { OfficeFile } from '../../../platform/office/index.js';
import type { FormatReader } from './upload.js';

const MARKS = { docx: 'word/document', odt: 'mimetypeapplication/vnd.oasis.opendocument.text' };

export function wordFormat(format: OfficeFile['format']): FormatReader {
  return {
    recognises: ({ storage }, upload) =>
      upload.head.toString('latin1', 0, 4) === 'PK\x03\x04' &&
      withMemory(upload.size, async () => (await storage.read(upload)).includes(MARKS[format])),
    toPdf: async ({ office, storage }, upload) => ({
      pdf: await office.toPdf(upload.name, async () => ({ bytes: await storage.read(upload), format })),
    }),
  };
}
