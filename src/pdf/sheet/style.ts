import type { TextStyle } from '../draw/text.js';

export const PAGE = { width: 595.28, height: 841.89, left: 48, top: 54, firstTop: 36, bottom: 790 };
export const TEXT_WIDTH = PAGE.width - 2 * PAGE.left;
export const RIGHT = PAGE.left + TEXT_WIDTH;

export const COLOUR = {
  accent: '#0f5c4d',
  tint: '#edf5f2',
  ink: '#18211f',
  muted: '#56625f',
  rule: '#d3dcd9',
  faintRule: '#e6ecea',
  paper: '#ffffff',
  black: '#000000',
  caution: '#9a6a08',
  cautionTint: '#fdf6e3',
};

export const STYLE = {
  title: { face: 'bold', size: 20, colour: COLOUR.accent },
  subject: { face: 'regular', size: 11.5, colour: COLOUR.ink },
  code: { face: 'bold', size: 14, colour: COLOUR.ink },
  heading: { face: 'bold', size: 11, colour: COLOUR.accent },
  name: { face: 'bold', size: 11, colour: COLOUR.ink },
  body: { face: 'regular', size: 8.5, colour: COLOUR.ink },
  lead: { face: 'bold', size: 8.5, colour: COLOUR.ink },
  label: { face: 'regular', size: 8.5, colour: COLOUR.muted },
  link: { face: 'regular', size: 8.5, colour: COLOUR.accent },
  columnTitle: { face: 'bold', size: 8, colour: COLOUR.accent },
  cell: { face: 'regular', size: 7.6, colour: COLOUR.ink },
  small: { face: 'regular', size: 7.5, colour: COLOUR.muted },
} satisfies Record<string, TextStyle>;
