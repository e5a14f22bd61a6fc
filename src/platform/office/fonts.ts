import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Fonts that are drawn to another's widths, so that every line breaks where it did. */
const TWINS = new Map([
  ['arial', 'liberation sans'],
  ['helvetica', 'liberation sans'],
  ['times new roman', 'liberation serif'],
  ['times', 'liberation serif'],
  ['courier new', 'liberation mono'],
  ['calibri', 'carlito'],
  ['cambria', 'caladea'],
  // The bullets of Word's lists.
  ['symbol', 'opensymbol'],
  ['wingdings', 'opensymbol'],
]);

/** In lower case. Null on a system without fontconfig, where it can't be told. */
export function listFonts(): Promise<Set<string> | null> {
  return promisify(execFile)('fc-list', ['--format', '%{family}\n'], { timeout: 30_000, maxBuffer: 2 ** 24 }).then(
    ({ stdout }) => new Set(stdout.toLowerCase().split(/[\n,]/)),
    () => null,
  );
}

export function lackedAmong(named: string[], installed: Set<string>): string[] {
  return named.filter((font) => {
    const name = font.toLowerCase();
    return !installed.has(name) && !installed.has(TWINS.get(name) ?? name);
  });
}
