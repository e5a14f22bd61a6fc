// What part 3 asks of a file's colour spaces, and part 1 does not.
import { createHash } from 'node:crypto';
import { PdfArray, PdfDict, type PdfObject, PdfStream } from '@libpdf/core';
import { syntaxOf } from '../document/serialize.js';
import { childrenOf, dictsIn, isNotUnicode, listOf, type Resolve } from '../document/values.js';
import { decode } from '../intake/read/inflation.js';

type Space = ReturnType<typeof listOf>;

const PROCESS_COLOURS = ['Cyan', 'Magenta', 'Yellow', 'Black', 'None'];
const STORAGE_KEYS = ['Length', 'Filter', 'DecodeParms'];

export function hasForbiddenInks(dicts: PdfDict[], resolve: Resolve): boolean {
  const arrays = arraysIn(dicts, resolve);
  const spaces = (family: string): Space[] =>
    arrays.filter(([first]) => first?.type === 'name' && first.value === family);
  return (
    spaces('DeviceN').some((space) => hasUndescribedInks(space, resolve)) ||
    spaces('Separation').some(([, name]) => isNotUnicode(name)) ||
    definesOneInkTwice(spaces('Separation'), resolve) ||
    (spaces('ICCBased').some(([, profile]) => dictsIn(profile)[0]?.getNumber('N', resolve)?.value === 4) &&
      mayOverprint(dicts, resolve))
  );
}

/** A colour space may be in resources, an image, a shading or another colour space. */
function arraysIn(dicts: PdfDict[], resolve: Resolve): Space[] {
  const within = (holder: PdfObject): PdfArray[] =>
    listOf(new PdfArray(childrenOf(holder)), resolve).filter((child) => child instanceof PdfArray);
  const arrays = new Set(dicts.flatMap(within));
  for (const array of arrays) for (const child of within(array)) arrays.add(child);
  return [...arrays].map((array) => listOf(array, resolve));
}

function hasUndescribedInks([, inks, , , details]: Space, resolve: Resolve): boolean {
  const described = dictsIn(details)[0]?.getDict('Colorants', resolve);
  return listOf(inks, resolve).some(
    (ink) => ink?.type === 'name' && !PROCESS_COLOURS.includes(ink.value) && !described?.has(ink.value),
  );
}

function definesOneInkTwice(spots: Space[], resolve: Resolve): boolean {
  const digests = new Map<PdfObject, string>();
  /** The same for objects that differ only in how they are stored. */
  function digestOf(object: PdfObject | undefined): string {
    if (!(object instanceof PdfDict || object instanceof PdfArray)) return object ? syntaxOf(object) : '';
    const known = digests.get(object);
    if (known) return known;
    const hash = createHash('sha256');
    if (object instanceof PdfArray) hash.update(listOf(object, resolve).map(digestOf).join());
    else {
      const keys = Array.from(object.keys(), ({ value }) => value).filter((key) => !STORAGE_KEYS.includes(key));
      for (const key of keys.sort()) hash.update(`/${key} ${digestOf(object.get(key, resolve))}`);
    }
    if (object instanceof PdfStream) hash.update(decode(object, resolve));
    const digest = hash.digest('base64');
    digests.set(object, digest);
    return digest;
  }
  const definitions = new Set(spots.map((space) => space.map(digestOf).join()));
  return definitions.size > new Set(spots.map(([, name]) => digestOf(name))).size;
}

/** In the mode that part 3 forbids for calibrated CMYK. */
function mayOverprint(dicts: PdfDict[], resolve: Resolve): boolean {
  return (
    dicts.some((state) => state.getNumber('OPM', resolve)?.value === 1) &&
    dicts.some((state) => ['OP', 'op'].some((key) => state.getBool(key, resolve)?.value))
  );
}
