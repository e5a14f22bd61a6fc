import type { Matrix } from '../document/geometry.js';
import { packSyntax, type StreamData } from '../document/objects.js';
import type { Resources } from './resources.js';
import type { TextStyle } from './text.js';
import { typeface } from './typeface.js';
import type { Box } from './types.js';

const rounded = (value: number): number => Math.round(value * 1000) / 1000;
const operands = (...values: number[]): string => values.map(rounded).join(' ');

const colours = new Map<string, string>();

/** `#rrggbb` as operands. */
function rgb(colour: string): string {
  const known = colours.get(colour) ?? operands(...[...Buffer.from(colour.slice(1), 'hex')].map((part) => part / 255));
  colours.set(colour, known);
  return known;
}

/** A content stream, drawn in points from the top left. Every call sets all the state that it depends on. */
export class Canvas {
  private readonly operations: string[];

  constructor(
    readonly resources: Resources,
    matrix: Matrix,
  ) {
    this.operations = [`${matrix.map((value) => value.toFixed(9).replace(/\.?0+$/, '')).join(' ')} cm`];
  }

  /** One line, with its left end at `x` whichever way it runs. */
  text(line: string, x: number, baseline: number, { face, size, colour, rightToLeft }: TextStyle): void {
    if (!line) return;
    const runs = typeface(face).set(line, rightToLeft);
    const shown = runs.map(({ font, glyphs }) => `/${font.name} 1 Tf <${this.resources.font(font).encode(glyphs)}> Tj`);
    const place = `${rounded(size)} 0 0 ${rounded(-size)} ${rounded(x)} ${rounded(baseline)} Tm`;
    this.operations.push(`BT ${rgb(colour)} rg ${place} ${shown.join(' ')} ET`);
  }

  /** Filled as one shape, so that no seam shows between neighbours. */
  fill(boxes: Box[], colour: string): void {
    const path = boxes.map(({ x, y, width, height }) => `${operands(x, y, width, height)} re`).join('\n');
    this.operations.push(`${rgb(colour)} rg ${path} f`);
  }

  stroke(points: [number, number][], thickness: number, colour: string): void {
    const path = points.map((point, index) => `${operands(...point)} ${index === 0 ? 'm' : 'l'}`).join(' ');
    this.operations.push(`${rgb(colour)} RG ${operands(thickness)} w 1 J 1 j ${path} S`);
  }

  image(name: string, { x, y, width, height }: Box): void {
    this.operations.push(`q ${operands(width, 0, 0, -height, x, y + height)} cm /${name} Do Q`);
  }

  /** `opening` starts a marked-content sequence, which ends when `draw` does. */
  marked(opening: string, draw: () => void): void {
    this.operations.push(opening);
    draw();
    this.operations.push('EMC');
  }

  pack(): StreamData {
    return packSyntax(`q\n${this.operations.join('\n')}\nQ\n`);
  }
}
