// A note is kept, dropped or repeated with its reference, so it travels inside it.
import { unreadable } from '../refusal.js';
import { attributeOf, descendantsOf, elementsOf, rewrite, withAttribute, type XmlElement } from '../xml.js';

const referenceTo = (notes: XmlElement): string => notes.name.replace(/s$/, 'Reference');
const isSeparator = (note: XmlElement): boolean => (attributeOf(note, 'w:type') ?? 'normal') !== 'normal';

export function moveNotesIn(body: XmlElement, lists: XmlElement[]): void {
  for (const notes of lists) {
    const name = referenceTo(notes);
    const byId = new Map(elementsOf(notes).map((note) => [attributeOf(note, 'w:id'), note]));
    for (const reference of descendantsOf(body).filter((element) => element.name === name)) {
      const id = attributeOf(reference, 'w:id');
      const note = byId.get(id);
      if (!note) throw unreadable('damaged');
      byId.delete(id);
      reference.children = [note];
    }
    notes.children = elementsOf(notes).filter(isSeparator);
  }
}

/** Numbers them anew, as LibreOffice pairs notes and references by their order. */
export function moveNotesOut(body: XmlElement, lists: XmlElement[]): void {
  for (const notes of lists) {
    const name = referenceTo(notes);
    let last = elementsOf(notes).reduce((most, note) => Math.max(most, Number(attributeOf(note, 'w:id')) || 0), 0);
    rewrite(body, (element) => {
      if (element.name !== name) return undefined;
      const id = String(++last);
      notes.children.push(...elementsOf(element).map((note) => withAttribute(note, 'w:id', id)));
      return [{ ...withAttribute(element, 'w:id', id), children: [] }];
    });
  }
}
