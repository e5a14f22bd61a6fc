import type { Canvas } from '../draw/canvas.js';

/** A part of the sheet as a screen reader meets it. Parts come in the order in which they are first drawn. */
export interface Tag {
  type: 'H1' | 'H2' | 'H3' | 'P' | 'Figure' | 'Table' | 'TR' | 'TH' | 'TD';
  parent?: Tag;
  /** What a header cell is the header of. */
  scope?: 'Row' | 'Column';
  /** What a figure shows. */
  description?: string;
}

type Drawing = (canvas: Canvas) => void;

/** Draws one page, and lets nothing onto it that is neither tagged nor marked as decoration. */
export class Pen {
  /** By marked-content id. */
  readonly tags: Tag[] = [];
  private decorating = false;

  constructor(private readonly canvas: Canvas) {}

  content(tag: Tag, draw: Drawing): void {
    if (this.decorating) draw(this.canvas);
    else this.canvas.marked(`/${tag.type} <</MCID ${this.tags.push(tag) - 1}>> BDC`, () => draw(this.canvas));
  }

  /** Content that is drawn meanwhile is decoration too, as a table's titles are when they are repeated. */
  decoration(draw: Drawing): void {
    if (this.decorating) {
      draw(this.canvas);
      return;
    }
    this.decorating = true;
    this.canvas.marked('/Artifact BMC', () => draw(this.canvas));
    this.decorating = false;
  }
}
