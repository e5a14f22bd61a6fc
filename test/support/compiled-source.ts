import { dirname, relative, resolve, sep } from 'node:path';
import type { Plugin } from 'vite';

/**
 * Gives a test the compiled file of each module of `src`, which Node loads by itself. Through Vitest's module runner
 * the server takes several times as long to load, and each use of an import goes through a getter.
 */
export function compiledSource(): Plugin {
  return {
    name: 'compiled-source',
    enforce: 'pre',
    resolveId(specifier, importer) {
      if (!importer || !/^\..*\.js$/.test(specifier)) return null;
      const inSource = relative('src', resolve(dirname(importer), specifier));
      return inSource.startsWith('..') ? null : resolve('dist/server', inSource).replaceAll(sep, '/');
    },
  };
}
