import { Refusal } from '../../../domain/errors.js';
import { keyOf } from '../../../domain/templates/templates.js';
import type { WordOutline } from '../../../domain/templates/word-outline.js';
import { withMemory } from '../../../platform/admission/index.js';
import type { StoredFile } from '../../../platform/storage/index.js';
import { type Outline, readWordTemplate, wordFormatOf, wordInputsOf } from '../../../word/index.js';
import type { Context } from '../../context.js';
import { refusedInWord } from './print-word.js';

const flattened = (tree: Outline): Outline =>
  tree.flatMap((tag) => (tag.kind === 'section' ? [tag, ...flattened(tag.inside)] : tag));

/** Null unless the upload is a DOCX with tags. One with a broken tag is refused. */
export async function readOutline({ storage }: Context, upload: StoredFile): Promise<WordOutline | null> {
  const read = await withMemory(2 * upload.size, async () => {
    const bytes = await storage.read(upload);
    return (await wordFormatOf(bytes)) === 'docx' ? readWordTemplate(bytes).catch(refusedInWord) : null;
  });
  const [fault] = read?.faults ?? [];
  if (fault) {
    const meta = { tag: fault.tag, around: fault.around, tags: read?.faults };
    throw new Refusal('template_tag_invalid', fault.message, { param: 'file', meta });
  }
  return read && read.outline.length > 0 ? outlineOf(read.outline) : null;
}

function outlineOf(tree: Outline): WordOutline {
  const { variables, lists, slots } = wordInputsOf(tree);
  const all = flattened(tree);
  const sectionsOf = (name: string): Outline =>
    all.filter((tag) => tag.kind === 'section' && keyOf(tag.name) === keyOf(name));
  const tags = all.flatMap((tag) =>
    tag.kind === 'field' ? { slot: /^\d+$/.test(tag.name) ? Number(tag.name) : tag.name, type: tag.type } : [],
  );
  const signing = tags.filter(({ type }) => type === 'signature').map(({ slot }) => keyOf(String(slot)));
  const turnOf = ({ name }: { name: string }): number => [...signing, keyOf(name)].indexOf(keyOf(name));
  return {
    tree,
    variables: [
      ...variables.map(({ name, kind, required, within }) => ({
        name,
        required,
        within,
        ...(kind === 'switch' ? { flag: true as const } : kind !== 'text' && { takes: kind }),
      })),
      ...lists.map(({ name, columns }) => ({
        name,
        // It may be left out where the file has words for that, or has it inside another section.
        required: sectionsOf(name).every((tag) => tree.includes(tag) && tag.kind === 'section' && !tag.isInverted),
        within: [],
        columns: columns.map((column) => column.name),
      })),
    ],
    slots: slots
      .map(({ name }) => ({ name, optional: sectionsOf(name).length > 0 }))
      .sort((one, other) => turnOf(one) - turnOf(other)),
    details: slots.flatMap(({ name, details }) => details.map((detail) => ({ slot: name, detail }))),
    tags,
  };
}
