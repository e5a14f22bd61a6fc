import { LRUCache } from 'lru-cache';
import { canonicalHash } from '../../../domain/canonical-hash.js';
import { Refusal, type RefusalCode } from '../../../domain/errors.js';
import { keyOf } from '../../../domain/templates/templates.js';
import type { SignerDetail } from '../../../domain/templates/variable-boxes.js';
import { itemsIn } from '../../../domain/templates/variable-values.js';
import {
  type WordFile,
  type WordFilling,
  type WordOutline,
  wordVariables,
} from '../../../domain/templates/word-outline.js';
import { MINUTE } from '../../../domain/time.js';
import * as word from '../../../word/index.js';
import type { Context } from '../../context.js';
import { withPdfMemory } from '../../upkeep/index.js';
import { type PlainFile, readWithoutTags } from './plain-file.js';

interface WordFault {
  code: RefusalCode;
  message: string;
  at: { variable: string; param: string } | { slot: string; detail: SignerDetail };
}

/** By the file and what it was filled with, so that the PDF that was previewed is the one that is sent. */
const converted = new LRUCache<string, Uint8Array>({
  maxSize: 64 * 1024 * 1024,
  // Once more for its copy without tags.
  sizeCalculation: ({ length }) => 2 * length,
  ttl: 15 * MINUTE,
  ttlAutopurge: true,
});
const untagged = new WeakMap<Uint8Array, PlainFile>();
const underWay = new Map<string, Promise<unknown>>();

export function refusedInWord(error: unknown): never {
  if (!(error instanceof word.WordRefusal)) throw error;
  const { cause } = error.meta;
  throw new Refusal(error.code, error.message, { param: 'file', meta: cause && { cause } });
}

/** Only the file's own variables: the template's other files and its title may have more. */
function valuesFor(outline: WordOutline, { slots, values }: WordFilling): word.WordFilling {
  const variables = wordVariables(
    outline,
    slots.map(({ name }) => ({ name, optional: false })),
  );
  const given = variables.flatMap(({ name, columns, required }): [string, word.WordValue][] => {
    const text = values.get(keyOf(name));
    if (!columns) return text ? [[name, text]] : [];
    const isOwn = ([column]: [string, string]): boolean => columns.some((one) => keyOf(one) === keyOf(column));
    const items = itemsIn(text).map((item) => Object.fromEntries(Object.entries(item).filter(isOwn)));
    return text || !required ? [[name, items]] : [];
  });
  return {
    values: Object.fromEntries(given),
    slots: slots.map(({ name, signer }, index) => ({ name, signer: signer && { ...signer, number: index + 1 } })),
  };
}

/** Whatever filling would refuse, found without opening the file. */
export function wordFaults(outline: WordOutline, filling: WordFilling): WordFault[] {
  const faults = word.checkWordValues(outline.tree as word.Outline, valuesFor(outline, filling));
  return faults.map(({ code, message, variable = '', slot, detail = 'name', list, item }) => {
    if (slot !== undefined) return { code, message, at: { slot, detail } };
    const param = list ? `variables.${list}[${item}].${variable}` : `variables.${variable}`;
    return { code, message, at: { variable: list ?? variable, param } };
  });
}

/** The filled file as a PDF, whose field tags number the slots. `with_gaps` shows what is at fault as its name. */
export async function convertFilled(
  { office, storage }: Context,
  { name, source, outline }: WordFile,
  filling: WordFilling,
  gaps?: 'with_gaps',
): Promise<Uint8Array> {
  const withGaps = gaps !== undefined && wordFaults(outline, filling).length > 0;
  const values = { ...valuesFor(outline, filling), withGaps };
  const key = canonicalHash({ file: source.sha256, values });
  // Another request may fail for reasons of its own, as when its caller leaves.
  if (underWay.has(key)) await underWay.get(key)?.catch(() => undefined);
  const known = converted.get(key);
  if (known) return known;
  const converting = office
    .toPdf(name, async () => word.fillWordTemplate(await storage.read(source), values).catch(refusedInWord))
    .then((pdf) => {
      converted.set(key, pdf);
      return pdf;
    })
    .finally(() => underWay.delete(key));
  underWay.set(key, converting);
  return converting;
}

export async function printWord(
  context: Context,
  file: WordFile,
  filling: WordFilling,
  gaps?: 'with_gaps',
): Promise<PlainFile> {
  const pdf = await convertFilled(context, file, filling, gaps);
  const plain =
    untagged.get(pdf) ?? (await withPdfMemory(pdf.length, () => readWithoutTags(context, file.name, async () => pdf)));
  untagged.set(pdf, plain);
  return { ...plain, name: file.name };
}
