// What a sender gives for a variable, as the one text that is printed, kept and compared.
import { paragraph } from '../input/input.js';
import { visible } from '../input/visible.js';
import { LIMITS } from '../limits.js';
import { keyOf, type Variable } from './templates.js';

export type ListItem = Record<string, string | null | undefined>;
export type GivenValue = string | boolean | ListItem[] | null | undefined;
export type GivenVariables = Record<string, GivenValue>;

/** `cause` ends a sentence about the variable. */
type Reading = { text: string } | { cause: string };

const variableText = paragraph(LIMITS.variableLength);
const YES = /^(sim|s|yes|y|true|verdadeiro|x|1)$/;
const NO = /^(nao|n|no|false|falso|0|\p{Pd}*)$/u;

function readText(typed: string | null | undefined): Reading {
  const read = variableText.safeParse(visible(typed ?? ''));
  return read.success ? { text: read.data } : { cause: read.error.issues[0]?.message ?? 'is not text' };
}

/** Whether a clause goes into a contract is never guessed from other words. */
function readFlag(given: string | boolean | null | undefined): Reading {
  const word = keyOf(String(given ?? '')).trim();
  if (YES.test(word)) return { text: 'sim' };
  return NO.test(word) ? { text: '' } : { cause: 'must be yes or no' };
}

/** A spreadsheet's cell has an item on each line, and `|` between its columns. */
function itemsInCell(cell: string, columns: string[]): ListItem[] | null {
  const lines = cell.split(/\r?\n/).map((line) => (columns.length > 1 ? line.split('|') : [line]));
  if (lines.some(({ length }) => length > columns.length)) return null;
  return lines.map((parts) => Object.fromEntries(columns.map((column, index) => [column, parts[index]])));
}

/** As JSON, with the template's own names for the columns. An item with nothing in it is no item. */
function readList(given: string | ListItem[], columns: string[]): Reading {
  const items = typeof given === 'string' ? itemsInCell(given, columns) : given;
  if (!items) return { cause: `must have on each line only ${columns.join(' | ')}` };
  if (items.length > LIMITS.listItems) return { cause: `must have at most ${LIMITS.listItems} items` };
  const read: Record<string, string>[] = [];
  for (const item of items) {
    const cells = new Map(columns.map((column) => [column, '']));
    for (const [name, typed] of Object.entries(item)) {
      const column = columns.find((one) => keyOf(one) === keyOf(name));
      if (!column)
        return { cause: `has no column "${name.slice(0, LIMITS.nameLength)}". It has ${columns.join(', ')}` };
      const cell = readText(typed);
      if ('cause' in cell) return cell;
      cells.set(column, cell.text);
    }
    read.push(Object.fromEntries(cells));
  }
  // Blank ones in the middle keep their places, so that a fault is told by the sender's own count.
  const last = read.findLastIndex((item) => Object.values(item).some(Boolean));
  // An empty array says that there are none, where blank items say nothing.
  return { text: last < 0 && read.length > 0 ? '' : JSON.stringify(read.slice(0, last + 1)) };
}

/** Empty text is no value. */
export function readValue({ flag, columns }: Pick<Variable, 'flag' | 'columns'>, given: GivenValue): Reading {
  if (columns) return typeof given === 'boolean' ? { cause: 'must be a list' } : readList(given ?? '', columns);
  if (Array.isArray(given)) return { cause: 'must be text, not a list' };
  if (flag) return readFlag(given);
  return typeof given === 'boolean' ? { cause: 'must be text' } : readText(given);
}

export function itemsIn(text: string | undefined): Record<string, string>[] {
  return text ? JSON.parse(text) : [];
}
