import { LRUCache } from 'lru-cache';
import type { PrintedFile } from '../../../domain/templates/printout.js';
import { type TemplateContent, type TemplateFile, wordFileOf } from '../../../domain/templates/templates.js';
import type { VariableBox } from '../../../domain/templates/variable-boxes.js';
import { filledName, type WordFile, type WordFilling } from '../../../domain/templates/word-outline.js';
import { newId } from '../../../platform/ids.js';
import type { Context } from '../../context.js';
import type { NewFile, PendingFiles } from '../../envelopes/index.js';
import { type PlainFile, printBoxes, printWord, readWithoutTags } from '../printouts/index.js';
import type { Plan } from './plan-envelopes.js';

type Source = TemplateFile | PlainFile;

const MOST_KEPT_BYTES = 64 * 1024 * 1024;
/** By SHA-256. Taking tags out costs more than all the rest of an envelope, and a template is used often. */
const untagged = new LRUCache<string, Uint8Array>({
  maxSize: MOST_KEPT_BYTES,
  sizeCalculation: ({ length }) => length,
});

/** Stores the envelope's own copies of the files, less their tags and with the variables printed. */
export async function printFiles(
  context: Context,
  { files: sources, hidesTags }: Pick<TemplateContent, 'hidesTags'> & { files: Source[] },
  { boxes, filled, word }: Pick<Plan, 'boxes' | 'filled' | 'word'>,
  pending: PendingFiles,
): Promise<{ file: NewFile; printed: PrintedFile }[]> {
  const made: { file: NewFile; printed: PrintedFile }[] = [];
  let pagesBefore = 0;
  for (const source of sources) {
    const { name, pageSizes } = source;
    const wordFile = 'sha256' in source && wordFileOf(source);
    if (wordFile) {
      made.push(await printWordFile(context, wordFile, word, pending));
      pagesBefore += pageSizes.length;
      continue;
    }
    const cleared = hidesTags && 'sha256' in source ? await withoutTags(context, source) : undefined;
    const blankSize = cleared?.length ?? ('bytes' in source ? source.bytes.length : source.size);
    const onFile = (box: VariableBox): VariableBox[] => {
      const page = box.page - pagesBefore;
      return page >= 1 && page <= pageSizes.length ? [{ ...box, page }] : [];
    };
    const texts = filled.flatMap(({ box, text }) => onFile(box).map((box) => ({ box, text })));
    const bytes = await printBoxes(context, async () => cleared ?? bytesOf(context, source), texts);
    made.push({
      file: { name, ...pending.add(await context.storage.save(bytes)) },
      printed: { id: newId(), blankSize, pageSizes, boxes: boxes.flatMap(onFile) },
    });
    pagesBefore += pageSizes.length;
  }
  return made;
}

async function printWordFile(
  context: Context,
  file: WordFile,
  filling: WordFilling,
  pending: PendingFiles,
): Promise<{ file: NewFile; printed: PrintedFile }> {
  const { storage } = context;
  const { bytes, pageSizes, tags } = await printWord(context, file, filling);
  const source = pending.add(await storage.save(await storage.stream(file.source)));
  const word = { ...file, source, slots: filling.slots.map(({ name }) => name), tags };
  return {
    file: { name: filledName(file), ...pending.add(await storage.save(bytes)) },
    printed: { id: newId(), blankSize: bytes.length, pageSizes, boxes: [], word },
  };
}

async function bytesOf({ storage }: Context, source: Source): Promise<Uint8Array> {
  return 'bytes' in source ? source.bytes : storage.read(source);
}

async function withoutTags(context: Context, source: TemplateFile): Promise<Uint8Array> {
  const known = untagged.get(source.sha256);
  if (known) return known;
  const { bytes } = await readWithoutTags(context, source.name, () => bytesOf(context, source));
  untagged.set(source.sha256, bytes);
  return bytes;
}
