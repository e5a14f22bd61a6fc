import type { ReactNode } from 'react';
import type { Place } from '../../../src/domain/fields/fields';
import { paperScale } from '../../../src/pdf/caption/layout';
import { measurer } from './measure-text';
import type { PageSize } from './use-pdf';

/** In points, on A4. It grows with larger paper. */
const LARGEST_SIZE = 11;
const LINE_HEIGHT = 1.3;
const BASELINE = 0.98;
const SHRINK_STEP = 0.92;
/** A line may end after a space, or before a Chinese or Japanese letter. */
const WORD = /[^ ][^ \p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]* ?| /gu;
const STARTS_RIGHT_TO_LEFT = /^\P{L}*(?=\p{L})[\p{sc=Arabic}\p{sc=Hebrew}]/u;

function layOut(text: string, box: PageSize, largest: number): { lines: string[]; size: number } {
  const measure = measurer();
  const widthOf = (line: string): number => measure(line.trimEnd());
  const words = text.match(WORD) ?? [text];
  let size = Math.min(largest, box.height / LINE_HEIGHT, box.width / Math.max(...words.map(widthOf)));
  for (; ; size *= SHRINK_STEP) {
    const lines: string[] = [];
    for (const word of words) {
      const joins = lines.length > 0 && widthOf(`${lines.at(-1)}${word}`) * size <= box.width;
      lines.push(joins ? `${lines.pop()}${word}` : word);
    }
    if (lines.length * size * LINE_HEIGHT <= box.height * 1.001) return { lines, size };
  }
}

/** A typed answer or a date, wrapped and shrunk into its box as it is when stamped. */
export function AnswerText({ text, field, pageSize }: { text: string; field: Place; pageSize: PageSize }): ReactNode {
  const box = { width: field.width * pageSize.width, height: field.height * pageSize.height };
  const { lines, size } = layOut(text, box, LARGEST_SIZE * paperScale(pageSize));
  const top = (box.height - lines.length * size * LINE_HEIGHT) / 2;
  return (
    <svg aria-hidden viewBox={`0 0 ${box.width} ${box.height}`} className="absolute inset-0 size-full">
      {[...lines.entries()].map(([row, line]) => (
        <text key={row} y={top + size * (row * LINE_HEIGHT + BASELINE)} fontSize={size} fill="currentColor">
          {STARTS_RIGHT_TO_LEFT.test(text) ? `\u2067${line}\u2069` : line}
        </text>
      ))}
    </svg>
  );
}
