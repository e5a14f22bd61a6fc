import type { Box } from '../draw/types.js';

export interface Lettering {
  text: string;
  fontSize: number;
  bold: boolean;
}

export interface Fit {
  lines: number;
  /** The first character that cannot be printed. */
  unprintable: string | null;
}

/** The box is in fractions of the page as a viewer shows it. `page` counts from 1. */
export interface Printing extends Lettering, Box {
  page: number;
  align: 'left' | 'center' | 'right';
  /** In font sizes. */
  lineHeight: number;
}
