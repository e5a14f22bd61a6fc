import { type TemplateContent, wordFileOf } from '../../../domain/templates/templates.js';
import type { WordFilling } from '../../../domain/templates/word-outline.js';
import type { Context } from '../../context.js';
import { convertFilled, printWord } from '../printouts/index.js';
import type { Filling } from './filling.js';
import { planEnvelopes } from './plan-envelopes.js';

/** How far a file is taken: to a PDF, or to one whose tags have been read and taken out. */
type Stage = 'converted' | 'untagged';

/** Printing then finds the PDFs made. So nothing holds memory for a PDF while it waits for LibreOffice. */
export async function convertWordFiles(
  context: Context,
  { files }: TemplateContent,
  filling: WordFilling,
  stage: Stage = 'converted',
): Promise<void> {
  const make = stage === 'converted' ? convertFilled : printWord;
  for (const file of files.flatMap((one) => wordFileOf(one) ?? [])) await make(context, file, filling);
}

export async function planWordFilling(
  context: Context,
  template: TemplateContent,
  filling: Filling,
): Promise<WordFilling> {
  const [plan] = await planEnvelopes(context, template, [filling]);
  if (!plan) throw new Error('A filling has no plan.');
  return plan.word;
}

/** For a filling that is about to be sent. A failure is left for that sending to meet and to report. */
export async function convertAhead(
  context: Context,
  template: TemplateContent,
  filling: Filling,
  stage: Stage,
): Promise<void> {
  await planWordFilling(context, template, filling)
    .then((word) => convertWordFiles(context, template, word, stage))
    .catch(() => undefined);
}
