/** A signature or initials: an 8-bit RGBA PNG, or text to set in a handwriting font. */
export type Handwriting = { kind: 'image'; png: Uint8Array } | { kind: 'typed'; text: string };

export type MarkContent =
  /** `key` names an entry of the `handwritings` that travel with the marks. */
  { kind: 'handwriting'; key: string } | { kind: 'text'; text: string } | { kind: 'check' };

/** A rectangle by its top left corner, with `y` growing downwards. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The box is in fractions of the page as a viewer shows it. `page` counts from 1. */
export interface PlacedMark extends Box {
  page: number;
  content: MarkContent;
}
