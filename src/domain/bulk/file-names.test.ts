import { expect, test } from 'vitest';
import { fileFinder } from './file-names.js';

function found(paths: string[], cell: string): string {
  const naming = fileFinder(paths.map((path) => ({ path })))(cell);
  return 'file' in naming ? naming.file.path : [naming.fault, ...naming.namesakes.map(({ path }) => path)].join(' ');
}

const BOTH = ['ana.pdf', 'filial/ana.pdf'];
const WRAPPED = BOTH.map((path) => `2027/março/${path}`);

test.each([
  [['ana.pdf'], 'filial/ana.pdf', 'file_missing ana.pdf'],
  [['ana.pdf'], 'C:\\RH\\filial\\ana.pdf', 'file_missing ana.pdf'],
  [['ana.pdf'], '../ana.pdf', 'file_missing ana.pdf'],
  [['rh/ana.pdf'], 'filial/rh/ana.pdf', 'file_missing rh/ana.pdf'],
  [['subfilial/ana.pdf'], 'filial/ana.pdf', 'file_missing subfilial/ana.pdf'],
  [['mariana.pdf'], 'ana', 'file_missing'],
  [['joão.pdf'], 'joao', 'file_missing'],
  [BOTH, 'ana.pdf', 'ana.pdf'],
  [BOTH, './Ana', 'ana.pdf'],
  [BOTH, 'filial/ana.pdf', 'filial/ana.pdf'],
  [BOTH, '\\FILIAL\\ANA', 'filial/ana.pdf'],
  [BOTH, '"C:\\RH\\filial\\ana.pdf"', 'filial/ana.pdf'],
  [BOTH, '/', 'file_missing'],
  [WRAPPED, 'ana', WRAPPED[0]],
  [WRAPPED, 'março/ana'.normalize('NFD'), WRAPPED[0]],
  [WRAPPED, 'filial/ana', WRAPPED[1]],
  [WRAPPED, '/home/rh/2027/março/filial/ana.pdf', WRAPPED[1]],
  [WRAPPED, 'abril/ana', `file_missing ${WRAPPED.join(' ')}`],
  [['JOÃO.PDF'.normalize('NFD')], 'joão', 'JOÃO.PDF'.normalize('NFD')],
  [['rui.pdf', 'filial/ana.pdf'], 'ana', 'filial/ana.pdf'],
  [['rui.pdf', 'filial/ana.pdf'], './ana', 'file_missing filial/ana.pdf'],
  [['rh/ana.pdf', 'filial/rh/rui.pdf'], 'C:\\filial\\rh\\ana.pdf', 'file_missing rh/ana.pdf'],
  [['a/ana.pdf', 'b/ana.pdf'], 'ana', 'file_ambiguous a/ana.pdf b/ana.pdf'],
  [['Ana.pdf', 'ana.pdf'], 'ana.pdf', 'file_ambiguous Ana.pdf ana.pdf'],
])('in %j, %s is %s', (paths, cell, expected) => {
  expect(found(paths, cell)).toBe(expected);
});
