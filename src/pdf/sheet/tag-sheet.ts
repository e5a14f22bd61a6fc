import { assign, dict, text } from '../document/objects.js';
import type { Page } from '../document/pages.js';
import type { Element, Structure } from '../tagging/structure.js';
import type { Tag } from './pen.js';

/** Adds the sheet to a file's tags as one section, which it returns. */
export function tagSheet(structure: Structure, language: string, pages: { page: Page; tags: Tag[] }[]): Element {
  const section = structure.element('Sect', { Lang: text(language) });
  const elements = new Map<Tag, Element>();

  function elementOf(tag: Tag, page: Page): Element {
    const known = elements.get(tag);
    if (known) return known;
    const { type, parent, scope, description } = tag;
    const entries = {
      Pg: page.ref,
      A: scope && dict({ O: 'Table', Scope: scope }),
      Alt: description === undefined ? undefined : text(description),
    };
    const element = structure.element(type, entries, parent ? elementOf(parent, page) : section);
    elements.set(tag, element);
    return element;
  }

  for (const { page, tags } of pages) {
    const parents = tags.map((tag, id) => {
      const element = elementOf(tag, page);
      const startsHere = element.dict.get('Pg') === page.ref;
      structure.append(element, startsHere ? id : dict({ Type: 'MCR', Pg: page.ref, MCID: id }));
      return element.ref;
    });
    assign(page.dict, { StructParents: structure.keyFor(parents), Tabs: 'S' });
  }
  return section;
}
