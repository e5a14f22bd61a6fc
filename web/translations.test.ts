import { readdirSync, readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { expect, test, vi } from 'vitest';

// Watching the calls finds the messages that a file keeps to itself, too.
vi.mock('./ui/text', { spy: true });
// Test files share their modules, and one that was loaded before would not make its call again.
vi.resetModules();
const { defineMessages } = await import('./ui/text');

const sources = readdirSync('web', { recursive: true, encoding: 'utf8' })
  .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
  .map((name) => resolve('web', name));
const files = sources.filter((path) => readFileSync(path, 'utf8').includes('= defineMessages('));
await Promise.all(files.map((path) => import(path)));
const areas = vi.mocked(defineMessages).mock.results.map(({ value: { area, messages } }) => ({ area, messages }));

/** Each message's key with the blanks that it has, or with a word that it is empty. */
function outline(messages, prefix = ''): string[] {
  return Object.entries(messages)
    .flatMap(([key, text]) => {
      if (typeof text !== 'string') return outline(text, `${prefix}${key}.`);
      const blanks = [...new Set(text.match(/{{.+?}}/g))].filter((blank) => blank !== '{{count}}').sort();
      return `${prefix}${key} ${text.trim() ? blanks : 'is empty'}`;
    })
    .sort();
}

test('every file of messages is found, under a name of its own', () => {
  expect(areas.length).toBeGreaterThanOrEqual(Math.max(4, files.length));
  expect(areas.map(({ area }) => area).filter((area, index, all) => all.indexOf(area) !== index)).toEqual([]);
});

test('no page has messages that are kept in another way', () => {
  const others = sources.filter((path) => !files.includes(path));
  expect(others.filter((path) => /messages(\.ts$|\/)/.test(relative('web', path)))).toEqual([]);
  const direct = others.filter((path) =>
    /addResourceBundle|\bt\b.*= useTranslation\(/.test(readFileSync(path, 'utf8')),
  );
  expect(direct).toEqual([resolve('web/ui/text.ts')]);
});

test.each(areas)('$area says the same in both languages', ({ messages }) => {
  expect(outline(messages.en)).toEqual(outline(messages['pt-BR']));
  expect(outline(messages.en).filter((line) => line.endsWith('is empty'))).toEqual([]);
});
