import sharp from 'sharp';

export const CAMERA = 'Secret Camera 9000';

/** As stored: red at the top left, green at the top right, blue at the bottom left, and the fourth quarter clear. */
export function quarters(width = 400, height = 300) {
  const quarter = (x: number, y: number, fill: string) =>
    `<rect x="${x}%" y="${y}%" width="50%" height="50%" fill="${fill}"/>`;
  const shapes = quarter(0, 0, '#f00') + quarter(50, 0, '#0f0') + quarter(0, 50, '#00f');
  return sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${shapes}</svg>`),
  );
}

/** A JPEG that says what took it, where, and which way up. */
export function phonePhoto({ orientation = 1, width = 400, height = 300 } = {}): Promise<Buffer> {
  return quarters(width, height)
    .flatten({ background: '#fff' })
    .withExif({ IFD0: { Model: CAMERA }, IFD3: { GPSLatitudeRef: 'S', GPSLatitude: '23/1 33/1 0/1' } })
    .withMetadata({ orientation })
    .jpeg()
    .toBuffer();
}
