import { inkOf, STORED_SIZE, WORKING_SIDE } from '../../../src/domain/ink/ink-of';
import { type Picture, trimmed } from '../../../src/domain/ink/picture';
import { blankCanvas, shrunk } from '../images';

/** A signature or initials, in the shape that the server takes. */
export type CapturedMark = { kind: 'typed'; text: string } | { kind: 'drawn' | 'uploaded'; image_base64: string };

function pictureOn(canvas: HTMLCanvasElement): Picture | undefined {
  return canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height);
}

/** The server crops a mark to its ink, so the same is done here for the preview to match the stamp. */
export function croppedToInk(canvas: HTMLCanvasElement): HTMLCanvasElement | null {
  const picture = pictureOn(canvas);
  const ink = picture && trimmed(picture);
  return ink ? canvasOf(ink) : null;
}

function canvasOf({ data, width, height }: Picture): HTMLCanvasElement {
  const context = blankCanvas(width, height);
  context.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return context.canvas;
}

export function base64Of(canvas: HTMLCanvasElement): string {
  return canvas.toDataURL().replace(/^.*,/, '');
}

/** The ink in a scan or a photo, which the server keeps as it is. */
export async function markFromImage(file: File): Promise<CapturedMark> {
  const picture = pictureOn((await shrunk(file, WORKING_SIDE)).canvas);
  const ink = picture && inkOf(picture);
  if (!ink) throw new Error('The picture is blank');
  // Ink that came with no paper may be larger than the server takes.
  const scale = Math.min(1, STORED_SIZE.width / ink.width, STORED_SIZE.height / ink.height);
  const stored = await shrunk(canvasOf(ink), scale * Math.max(ink.width, ink.height));
  return { kind: 'uploaded', image_base64: base64Of(stored.canvas) };
}
