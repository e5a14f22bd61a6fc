// Which file of a ZIP a cell names. A folder that the cell gives is never overlooked.

export type Naming<File> = { file: File } | { fault: 'file_missing' | 'file_ambiguous'; namesakes: File[] };

interface Indexed<File> {
  file: File;
  parts: string[];
}

const ROOTED = /^\.?[/\\]/;
const ON_A_DISK = /^([a-z]:)?[/\\]/i;

function partsOf(path: string): string[] {
  return path
    .toLowerCase()
    .normalize()
    .replace(/\.pdf$/, '')
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.');
}

const endsWith = (parts: string[], end: string[]): boolean =>
  end.every((part, index) => part === parts[parts.length - end.length + index]);

/** How many folders hold every file, as when a folder was zipped rather than its contents. */
function wrappingDepth([first = [], ...others]: string[][]): number {
  return first.findIndex(
    (part, depth) => depth === first.length - 1 || others.some((one) => depth >= one.length - 1 || one[depth] !== part),
  );
}

/** Case, the way accents are composed, the kind of slash and `.pdf` make no difference. */
export function fileFinder<File extends { path: string }>(files: File[]): (cell: string) => Naming<File> {
  const indexed = files.map((file): Indexed<File> => ({ file, parts: partsOf(file.path) }));
  const wrapping = wrappingDepth(indexed.map(({ parts }) => parts));
  const topFolders = new Set(indexed.flatMap(({ parts }) => parts.slice(0, -1)[0] ?? []));
  const byName = new Map<string | undefined, Indexed<File>[]>();
  for (const one of indexed) {
    const namesakes = byName.get(one.parts.at(-1)) ?? [];
    namesakes.push(one);
    byName.set(one.parts.at(-1), namesakes);
  }

  function named(path: string, wanted: string[], namesakes: Indexed<File>[]): Indexed<File>[] {
    const ending = namesakes.filter(({ parts }) => endsWith(parts, wanted));
    const exact = ending.filter(({ parts }) => parts.length - wanted.length <= wrapping);
    if (exact.length > 0) return exact;
    if (!ON_A_DISK.test(path)) return ROOTED.test(path) ? [] : ending;
    // A path on the member's disk enters the ZIP at one of its top folders, and must be exact from there on.
    const entrance = wanted.slice(0, -1).findIndex((part) => topFolders.has(part));
    const inside = wanted.slice(entrance);
    return entrance < 0
      ? []
      : namesakes.filter(({ parts }) => parts.length === inside.length && endsWith(parts, inside));
  }

  return (cell) => {
    // Windows copies a path with quotation marks around it.
    const path = cell.replace(/^"(.*)"$/, '$1');
    const wanted = partsOf(path);
    const namesakes = byName.get(wanted.at(-1) ?? '') ?? [];
    const found = named(path, wanted, namesakes).map(({ file }) => file);
    if (found.length > 1) return { fault: 'file_ambiguous', namesakes: found };
    return found[0] ? { file: found[0] } : { fault: 'file_missing', namesakes: namesakes.map(({ file }) => file) };
  };
}
