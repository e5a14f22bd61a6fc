import { PdfArray, PdfDict, type PdfObject, PdfRef } from '@libpdf/core';
import type { Revision } from '../document/revision.js';
import { childrenOf } from '../document/values.js';

/** A dictionary of the file, with the means to change it wherever it is stored. */
export interface Found {
  dict: PdfDict;
  /** The dictionary, to be saved again. */
  edit(): PdfDict;
  /** Its number. One that is written inside another object is given its own. */
  reference(): PdfRef;
}

interface Place {
  object: PdfDict | PdfArray;
  ref?: PdfRef;
  parent?: Place;
}

/** Every dictionary that the catalog leads to, short of the tags, which are most of a tagged file. */
export function inventory(revision: Revision): Found[] {
  const catalog = revision.pdf.getCatalog();
  const places = new Map<PdfObject, Place>([[catalog, { object: catalog }]]);
  for (const parent of places.values()) {
    for (const child of childrenOf(parent.object)) {
      if (child === catalog.get('StructTreeRoot')) continue;
      const ref = child instanceof PdfRef ? child : undefined;
      const object = ref ? revision.resolve(ref) : child;
      if (!(object instanceof PdfDict || object instanceof PdfArray) || places.has(object)) continue;
      places.set(object, { object, ref, parent });
    }
  }

  function touch(place: Place): void {
    if (place.ref || !place.parent) revision.touch(place.object);
    else touch(place.parent);
  }

  function reference(place: Place): PdfRef {
    if (place.ref) return place.ref;
    touch(place);
    const ref = revision.add(place.object);
    const holder = place.parent?.object;
    if (holder instanceof PdfArray) holder.set(holder.toArray().indexOf(place.object), ref);
    else for (const [key, value] of holder ?? []) if (value === place.object) holder?.set(key, ref);
    place.ref = ref;
    return ref;
  }

  return [...places.values()].flatMap((place) => {
    const { object: dict } = place;
    if (!(dict instanceof PdfDict)) return [];
    const edit = (): PdfDict => {
      touch(place);
      return dict;
    };
    return { dict, edit, reference: () => reference(place) };
  });
}
