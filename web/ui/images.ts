export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The browser gave no canvas to draw on');
  return context;
}

/** A picture turned upright and shrunk to `maxSide` pixels. */
export async function shrunk(picture: ImageBitmapSource, maxSide: number): Promise<CanvasRenderingContext2D> {
  const image = await createImageBitmap(picture);
  const scale = Math.min(1, maxSide / Math.max(image.width, image.height));
  const context = blankCanvas(image.width * scale, image.height * scale);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return context;
}

/** For saving as JPEG, which would turn transparency black. */
export function onWhite(context: CanvasRenderingContext2D): HTMLCanvasElement {
  context.globalCompositeOperation = 'destination-over';
  context.fillStyle = '#fff';
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  return context.canvas;
}
