import type { Canvas } from '../draw/canvas.js';
import { type TextStyle, widthOf, wrap } from '../draw/text.js';
import type { Pen, Tag } from './pen.js';
import { COLOUR, PAGE, TEXT_WIDTH } from './style.js';

/** A slice of the sheet across its whole width, which no page break cuts. */
export interface Strip {
  height: number;
  draw?(pen: Pen, top: number): void;
  /** It goes on the same page as the next strip, if any page can hold them both. */
  keepWithNext?: boolean;
  /** What comes first on a page that starts with this strip, such as a table's column titles. */
  repeat?: Strip[];
}

export interface Line {
  text: string;
  style: TextStyle;
  /** Follows on the same line, in a style of its own. */
  rest?: Line;
}

/** Lines one under another, which are one part of the sheet. */
interface Cell {
  x: number;
  lines: Line[];
  tag: Tag;
}

const LEADING = 1.3;

export const heightOf = (strips: Strip[]): number => strips.reduce((sum, { height }) => sum + height, 0);

export const gap = (height: number): Strip => ({ height });

export function linesOf(text: string, style: TextStyle, width: number): Line[] {
  return wrap(text, style, width).map((line) => ({ text: line, style }));
}

/** Columns of lines, side by side. Each row of lines is a strip, so that text of any length can flow over pages. */
export function columns(cells: Cell[]): Strip[] {
  return Array.from({ length: Math.max(...cells.map(({ lines }) => lines.length)) }, (_, index) => {
    const size = Math.max(...cells.map(({ lines }) => lines[index]?.style.size ?? 0));
    const draw = (pen: Pen, top: number): void => {
      for (const { x, lines, tag } of cells) {
        const line = lines[index];
        if (line) pen.content(tag, (canvas) => drawLine(canvas, line, x, top + size));
      }
    };
    return { height: size * LEADING, draw };
  });
}

function drawLine(canvas: Canvas, { text, style, rest }: Line, x: number, baseline: number): void {
  canvas.text(text, x, baseline, style);
  if (rest) drawLine(canvas, rest, x + widthOf(text, style), baseline);
}

export function paragraph(
  text: string,
  style: TextStyle,
  { x = PAGE.left, width = TEXT_WIDTH, type = 'P' }: { x?: number; width?: number; type?: Tag['type'] } = {},
): Strip[] {
  return columns([{ x, lines: linesOf(text, style, width), tag: { type } }]);
}

export function rule(height = 0.5, colour = COLOUR.rule): Strip {
  const box = { x: PAGE.left, width: TEXT_WIDTH, height };
  return { height, draw: (pen, y) => pen.decoration((canvas) => canvas.fill([{ ...box, y }], colour)) };
}

type Backdrop = (canvas: Canvas, top: number, height: number) => void;

/** A tint across the sheet, with a bar at its left if `edge` is given. */
export function shade(tint: string, edge?: string): Backdrop {
  return (canvas, y, height) => {
    canvas.fill([{ x: PAGE.left, y, width: TEXT_WIDTH, height }], tint);
    if (edge) canvas.fill([{ x: PAGE.left, y, width: 2.5, height }], edge);
  };
}

/** Strips as one, over whatever `behind` draws in their whole height. */
export function panel(strips: Strip[], behind?: Backdrop): Strip {
  const height = heightOf(strips);
  const draw = (pen: Pen, top: number): void => {
    if (behind) pen.decoration((canvas) => behind(canvas, top, height));
    drawStrips(pen, strips, top);
  };
  return { height, draw };
}

/** A picture beside the strips of a panel, which takes none of its height. */
export function figure(description: string, picture: (canvas: Canvas, top: number) => void): Strip {
  return {
    height: 0,
    draw: (pen, top) => pen.content({ type: 'Figure', description }, (canvas) => picture(canvas, top)),
  };
}

/** A screen reader has already met what a page repeats. */
function repeated(strips: Strip[]): Strip {
  return { height: heightOf(strips), draw: (pen, top) => pen.decoration(() => drawStrips(pen, strips, top)) };
}

export function drawStrips(pen: Pen, strips: Strip[], top: number): void {
  let y = top;
  for (const strip of strips) {
    strip.draw?.(pen, y);
    y += strip.height;
  }
}

export const withNext = (strips: Strip[]): Strip[] => strips.map((strip) => ({ ...strip, keepWithNext: true }));

export const together = (strips: Strip[]): Strip[] => [...withNext(strips.slice(0, -1)), ...strips.slice(-1)];

/** Runs of strips that share a page. One taller than half a page is let go, rather than leave a hole before it. */
function groupsOf(strips: Strip[]): Strip[][] {
  const groups: Strip[][] = [[]];
  let height = 0;
  for (const strip of strips) {
    groups.at(-1)?.push(strip);
    height += strip.height;
    if (strip.keepWithNext && height < (PAGE.bottom - PAGE.top) / 2) continue;
    groups.push([]);
    if (!strip.keepWithNext) height = 0;
  }
  return groups;
}

export function paginate(strips: Strip[]): Strip[][] {
  const pages: Strip[][] = [[]];
  let y = PAGE.firstTop;
  for (let group of groupsOf(strips)) {
    if (y + heightOf(group) > PAGE.bottom) {
      const firstDrawn = group.findIndex(({ draw }) => draw);
      if (firstDrawn < 0) continue;
      const repeat = group[firstDrawn]?.repeat;
      group = [...(repeat ? [repeated(repeat)] : []), ...group.slice(firstDrawn)];
      pages.push([]);
      y = PAGE.top;
    }
    pages.at(-1)?.push(...group);
    y += heightOf(group);
  }
  return pages;
}
