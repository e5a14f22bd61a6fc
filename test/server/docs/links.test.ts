import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const markdownIn = (folder: string, recursive = true) =>
  readdirSync(folder, { recursive })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));
const prose = (file: string) => readFileSync(file, 'utf8').replace(/^ *```.*?^ *```/gms, '');

/** As GitHub makes them: a heading that repeats an earlier one gets a number. */
function anchorsOf(file: string) {
  const slugs = [...prose(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function relativeLinksOf(file: string) {
  return [...prose(file).matchAll(/\]\((?![a-z]+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    file,
    target: path ? join(dirname(file), path) : file,
    anchor,
  }));
}

test('every relative link leads to a file, and to a heading in it if it names one', () => {
  const files = [...markdownIn('.', false), ...['docs', 'samples', 'test'].flatMap((folder) => markdownIn(folder))];
  const links = files.flatMap(relativeLinksOf);
  expect(links).toContainEqual({ file: 'README.md', target: 'docs/README.md', anchor: undefined });
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the index lists every page', () => {
  const listed = relativeLinksOf('docs/README.md').map(({ target }) => target);
  expect(markdownIn('docs').filter((page) => !listed.includes(page))).toEqual(['docs/README.md']);
});
