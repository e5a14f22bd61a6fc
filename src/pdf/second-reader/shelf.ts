import type { Engine } from '../placement/pdfium.js';

/** PDFium's handles of one file. `form` is zero unless the values of its fields are compared. */
export interface Side {
  document: number;
  form: number;
}

/** PDFium keeps every stream that it has read until the document is closed, and a scan is all streams. */
const MOST_KEPT_BYTES = 16 * 1024 * 1024;

/** The open files of one comparison. */
export class Shelf {
  private readonly sides = new Map<Uint8Array, Side & { info: number }>();

  constructor(private readonly engine: Engine) {}

  open(bytes: Uint8Array, withForm: boolean): Side {
    const { lib } = this.engine;
    const side = this.sides.get(bytes) ?? { document: this.engine.open(bytes), form: 0, info: 0 };
    this.sides.set(bytes, side);
    if (withForm && !side.info) {
      side.info = lib.PDFiumExt_OpenFormFillInfo();
      side.form = lib.PDFiumExt_InitFormFillEnvironment(side.document, side.info);
    }
    return { document: side.document, form: withForm ? side.form : 0 };
  }

  clearIfFull(): void {
    if (this.engine.bytesRead() > MOST_KEPT_BYTES) this.clear();
  }

  clear(): void {
    const { lib } = this.engine;
    for (const { form, info } of this.sides.values()) {
      if (!info) continue;
      lib.PDFiumExt_ExitFormFillEnvironment(form);
      lib.PDFiumExt_CloseFormFillInfo(info);
    }
    this.sides.clear();
    this.engine.closeAll();
  }
}
