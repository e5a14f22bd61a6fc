import { Refusal } from '../../../domain/errors.js';
import { LINE_HEIGHT, linesIn, type PageSize, type VariableBox } from '../../../domain/templates/variable-boxes.js';
import { PdfRefusal } from '../../../pdf/index.js';
import type { Context } from '../../context.js';

export interface BoxText {
  box: VariableBox;
  pageSize: PageSize;
  text: string;
  /** Begins a sentence about the text. */
  subject: string;
}

export interface Misfit {
  code: 'variable_not_printable' | 'variable_does_not_fit';
  message: string;
}

/** For each text, why it can't be printed in its box, or null. One visit to a PDF worker measures them all. */
export async function findMisfits({ pdf }: Context, filled: BoxText[]): Promise<(Misfit | null)[]> {
  const texts = filled.map(({ text, box: { fontSize, bold, width }, pageSize }) => {
    return { text, fontSize, bold, width: width * pageSize[0] };
  });
  const fits = texts.length > 0 ? await pdf.run('fitTexts', async () => ({ texts })) : [];
  return filled.map(({ box, pageSize, subject }, index) => {
    const { lines = 0, unprintable } = fits[index] ?? {};
    const room = linesIn(box, pageSize);
    if (unprintable) {
      return { code: 'variable_not_printable', message: `${subject} has "${unprintable}", which cannot be printed.` };
    }
    const message = `${subject} takes ${lines} lines, and its box on page ${box.page} has room for ${room}.`;
    return lines > room ? { code: 'variable_does_not_fit', message } : null;
  });
}

/** The boxes' pages count within this file. */
export function printBoxes(
  { pdf }: Context,
  readBlank: () => Promise<Uint8Array>,
  filled: Pick<BoxText, 'box' | 'text'>[],
): Promise<Uint8Array> {
  if (filled.length === 0) return readBlank();
  const printings = filled.map(({ box, text }) => ({ ...box, text, lineHeight: LINE_HEIGHT }));
  return pdf
    .run('printTexts', async () => ({ file: await readBlank(), printings }))
    .catch((error: unknown) => {
      throw error instanceof PdfRefusal ? new Refusal(error.code, error.message, error.details) : error;
    });
}
