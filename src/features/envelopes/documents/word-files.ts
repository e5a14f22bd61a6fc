import { Refusal } from '../../../domain/errors.js';
import { withMemory } from '../../../platform/admission/index.js';
import type { OfficeFile } from '../../../platform/office/index.js';
import { cleanWordFile, WordRefusal, wordFormatOf } from '../../../word/index.js';
import type { FormatReader } from './upload.js';

/** A ZIP, or the older container in which Word saves a file that has a password. */
const CONTAINERS = ['504b0304', 'd0cf11e0'];

export function wordFormat(format: OfficeFile['format']): FormatReader {
  return {
    recognises: ({ storage }, upload) =>
      CONTAINERS.includes(upload.head.toString('hex', 0, 4)) &&
      withMemory(upload.size, async () => wordFormatOf(await storage.read(upload)) === format),
    async toPdf({ office, storage }, upload) {
      let fonts: string[] = [];
      const pdf = await office.toPdf(upload.name, async () => {
        const clean = await cleanWordFile(await storage.read(upload)).catch((error) => blame(upload.name, error));
        fonts = clean.fonts;
        return clean;
      });
      return { pdf, replacedFonts: await office.replacedFonts(fonts) };
    },
  };
}

function blame(name: string, error: unknown): never {
  if (!(error instanceof WordRefusal)) throw error;
  const code = error.code === 'document_has_revisions' ? error.code : 'conversion_failed';
  throw new Refusal(code, `"${name}": ${error.message}`, { param: 'file', meta: error.meta });
}
