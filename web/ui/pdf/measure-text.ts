import { blankCanvas } from '../images';

/** Gives a text's width in font sizes. */
export function measurer(): (text: string) => number {
  const context = blankCanvas(1, 1);
  context.font = `100px ${getComputedStyle(document.body).fontFamily}`;
  return (text) => context.measureText(text).width / 100;
}
