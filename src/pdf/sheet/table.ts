import { widthOf } from '../draw/text.js';
import type { Tag } from './pen.js';
import { columns, gap, type Line, linesOf, panel, rule, type Strip, shade, together, withNext } from './strips.js';
import { COLOUR, PAGE, STYLE, TEXT_WIDTH } from './style.js';
import type { SheetBlock } from './types.js';

const PADDING = { across: 4, down: 1.4 };

/** What follows a cell's first line is secondary, and stays on that line if both fit. */
function cellLines(text: string, width: number): Line[] {
  const lines = text.split('\n').flatMap((part, index) => linesOf(part, index ? STYLE.small : STYLE.cell, width));
  const [first, second] = lines;
  if (!first || second?.style !== STYLE.small || lines.length > 2) return lines;
  const rest = { ...second, text: `  ${second.text}` };
  return widthOf(first.text, first.style) + widthOf(rest.text, rest.style) <= width ? [{ ...first, rest }] : lines;
}

export function tableStrips(block: SheetBlock & { kind: 'table' }): Strip[] {
  let left = PAGE.left;
  const places = block.columns.map(({ title, share }) => {
    const place = { title, x: left + PADDING.across, width: share * TEXT_WIDTH - 2 * PADDING.across };
    left += share * TEXT_WIDTH;
    return place;
  });
  const table: Tag = { type: 'Table' };
  const titleRow: Tag = { type: 'TR', parent: table };
  const titles = columns(
    places.map(({ title, x, width }) => ({
      x,
      lines: linesOf(title, STYLE.columnTitle, width),
      tag: { type: 'TH', scope: 'Column', parent: titleRow },
    })),
  );
  const head = panel([gap(2.5), ...titles, gap(2.5)], shade(COLOUR.tint));
  const body = block.rows.flatMap((texts) => {
    const parent: Tag = { type: 'TR', parent: table };
    const cells = columns(
      places.map(({ x, width }, index) => ({
        x,
        lines: cellLines(texts[index] ?? '', width),
        tag: { type: 'TD', parent },
      })),
    );
    return together([gap(PADDING.down), ...cells, gap(PADDING.down), rule()]);
  });
  const repeat = [head, gap(PADDING.down)];
  return [...withNext([head]), ...body.map((strip) => ({ ...strip, repeat })), gap(4)];
}
