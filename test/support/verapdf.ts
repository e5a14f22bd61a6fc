import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// A run is over before Java's optimizing compiler and parallel collector have paid for themselves.
const env = { ...process.env, JAVA_OPTS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms256m' };

const printed = (program: string, args: string[], cwd?: string) =>
  new Promise<string>((resolve, reject) => {
    // veraPDF exits 1 when a file fails.
    execFile(program, args, { cwd, env }, (error, out) => (error && error.code !== 1 ? reject(error) : resolve(out)));
  });

/**
 * For each file, the standard that it was judged by and then the rules that it broke: `3b`, or `1b 6.4-2`.
 * That is the standard that it claims, unless `flavour` is given. Java starts slowly, so pass many files at once.
 */
export async function veraPdf(files: Uint8Array[], flavour = '0'): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), 'chancela-verapdf-'));
  try {
    const names = files.map((_, index) => `${index}.pdf`);
    await Promise.all(files.map((file, index) => writeFile(join(folder, names[index]), file)));
    const report = await printed('verapdf', ['--format', 'text', '--verbose', '--flavour', flavour, ...names], folder);
    const verdicts = files.map((): string[] => []);
    for (const [, outcome, index, standard, rules] of report.matchAll(
      /^(PASS|FAIL) .*?(\d+)\.pdf (\S+)((?:\n .*)*)/gm,
    )) {
      const broken = outcome === 'FAIL' ? (rules.match(/\d\S+/g)?.sort() ?? ['failed']) : [];
      verdicts[index].push(standard, ...broken);
    }
    return verdicts.map((words) => words.join(' '));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
