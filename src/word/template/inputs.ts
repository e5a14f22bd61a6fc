import { FILTERS } from '../filters.js';
import type { Outline, Section, WordInputs, WordSlot, WordVariable } from '../types.js';
import { isSignerNumber, nameKey } from './tags.js';

const flattened = (outline: Outline): Outline =>
  outline.flatMap((tag) => (tag.kind === 'section' ? [tag, ...flattened(tag.inside)] : tag));

/** What each name stands for, by its key. Any other name is a variable's, or inside a list a column's. */
export interface Roles {
  slots: Set<string>;
  lists: Set<string>;
}

/** A section is a list when it is around rows that print values, and its own name is neither a slot nor printed. */
export function rolesIn(outline: Outline, slotNames: string[]): Roles {
  const tags = flattened(outline);
  const named = tags.filter(({ kind, name }) => kind === 'detail' || (kind === 'field' && !isSignerNumber(name)));
  const slots = new Set([...slotNames, ...named.map(({ name }) => name)].map(nameKey));
  const printed = new Set(tags.filter(({ kind }) => kind === 'value').map(({ name }) => nameKey(name)));
  const lists = new Set<string>();
  const printsValues = (inside: Outline): boolean =>
    inside.some((tag) =>
      tag.kind === 'section'
        ? !lists.has(nameKey(tag.name)) && printsValues(tag.inside)
        : tag.kind === 'value' && !slots.has(nameKey(tag.name)),
    );
  const holdsList = (inside: Outline): boolean => flattened(inside).some(({ name }) => lists.has(nameKey(name)));
  // Innermost first: a section around a list only keeps or drops it.
  for (const tag of tags.reverse()) {
    const key = nameKey(tag.name);
    if (tag.kind !== 'section' || !tag.isAroundRows || tag.isInverted || slots.has(key) || printed.has(key)) continue;
    if (printsValues(tag.inside) && !holdsList(tag.inside)) lists.add(key);
  }
  return { slots, lists };
}

export function repeats(section: Pick<Section, 'name' | 'isInverted' | 'isAroundRows'>, { lists }: Roles): boolean {
  return section.isAroundRows && !section.isInverted && lists.has(nameKey(section.name));
}

function entryOf<Entry>(entries: Map<string, Entry>, name: string, fresh: Entry): Entry {
  const entry = entries.get(nameKey(name)) ?? fresh;
  entries.set(nameKey(name), entry);
  return entry;
}

/** `slotNames` are the slots that exist besides those that the file names by their data or fields. */
export function wordInputsOf(outline: Outline, slotNames: string[] = []): WordInputs {
  const roles = rolesIn(outline, slotNames);
  const variables = new Map<string, WordVariable>();
  const lists = new Map<string, { name: string; columns: Map<string, WordVariable> }>();
  const slots = new Map<string, WordSlot>();
  const signerNumbers = new Set<number>();
  const tested = new Set(flattened(outline).flatMap(({ kind, name }) => (kind === 'section' ? nameKey(name) : [])));

  function visit(tags: Outline, scope: Map<string, WordVariable>, within: WordVariable['within']): void {
    for (const tag of tags) {
      const { name } = tag;
      if (tag.kind === 'field' && isSignerNumber(name)) signerNumbers.add(Number(name));
      else if (roles.slots.has(nameKey(name))) {
        const slot = entryOf(slots, name, { name, required: false, details: [], fields: [] });
        const needsSigner = tag.kind === 'field' ? !tested.has(nameKey(name)) : tag.kind !== 'section';
        slot.required ||= needsSigner && within.length === 0 && scope === variables;
        if (tag.kind === 'field') slot.fields = [...new Set([...slot.fields, tag.type])];
        else if (tag.kind !== 'section')
          slot.details = [...new Set([...slot.details, tag.kind === 'detail' ? tag.detail : ('name' as const)])];
      } else if (!roles.lists.has(nameKey(name))) {
        const variable = entryOf(scope, name, { name, kind: 'switch', required: false, within: [] });
        if (tag.kind === 'value') {
          const isShared = (one: WordVariable['within'][number]): boolean =>
            within.some((other) => nameKey(other.name) === nameKey(one.name) && other.isInverted === one.isInverted);
          variable.within = variable.kind === 'switch' ? within : variable.within.filter(isShared);
          variable.required ||= within.length === 0;
          if (['switch', 'text'].includes(variable.kind))
            variable.kind = tag.filters[0] ? FILTERS[tag.filters[0]].takes : 'text';
        }
      }
      if (tag.kind !== 'section') continue;
      if (repeats(tag, roles)) visit(tag.inside, entryOf(lists, name, { name, columns: new Map() }).columns, []);
      else visit(tag.inside, scope, [...within, { name, isInverted: tag.isInverted }]);
    }
  }

  visit(outline, variables, []);
  return {
    variables: [...variables.values()],
    lists: [...lists.values()].map(({ name, columns }) => ({ name, columns: [...columns.values()] })),
    slots: [...slots.values()],
    signerNumbers: [...signerNumbers].sort((one, other) => one - other),
  };
}
