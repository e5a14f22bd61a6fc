import type { Tag } from './pen.js';
import { columns, gap, linesOf, rule, type Strip, together } from './strips.js';
import { COLOUR, PAGE, RIGHT, STYLE } from './style.js';
import type { SheetRow } from './types.js';

const LABEL = { x: PAGE.left + 4, width: 106 };
const VALUE_X = PAGE.left + 116;
const PADDING = 0.7;

/** Labels with their values, and a faint line that leads the eye from one to the other. */
export function rowStrips(rows: SheetRow[]): Strip[] {
  const table: Tag = { type: 'Table' };
  return rows.flatMap(({ label, value }, index) => {
    const parent: Tag = { type: 'TR', parent: table };
    const cells = columns([
      { x: LABEL.x, lines: linesOf(label, STYLE.label, LABEL.width), tag: { type: 'TH', scope: 'Row', parent } },
      { x: VALUE_X, lines: linesOf(value, STYLE.body, RIGHT - VALUE_X), tag: { type: 'TD', parent } },
    ]);
    const below = index < rows.length - 1 ? [rule(0.4, COLOUR.faintRule)] : [];
    return together([gap(PADDING), ...cells, gap(PADDING), ...below]);
  });
}
