import { readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { transform } from 'esbuild';
import { buildFonts } from './build-fonts.js';
import { filesUnder, isStale, writeWhole } from './sources.js';

const outputOf = (source) => join('dist/server', relative('src', source)).replace(/\.ts$/, '.js');

/** Strips the types from each changed file. Checking them is the job of `npm run typecheck`. */
export async function buildServer() {
  await buildFonts();
  const sources = filesUnder('src').filter((path) => path.endsWith('.ts'));
  for (const source of sources.filter((path) => isStale(outputOf(path), [path]))) {
    const { code } = await transform(readFileSync(source, 'utf8'), {
      loader: 'ts',
      target: 'node20',
      sourcefile: source,
    });
    writeWhole(outputOf(source), code);
  }
  const wanted = new Set(sources.map(outputOf));
  for (const output of filesUnder('dist/server')) {
    if (output.endsWith('.js') && !wanted.has(output)) rmSync(output, { force: true });
  }
}
