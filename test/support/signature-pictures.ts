import sharp from 'sharp';

// Two words, a dot over the first and a flourish under both, in a box of 600 by 200.
const FIRST_WORD =
  'M5 150 C40 90 60 10 75 5 C90 5 85 120 100 150 C70 90 30 110 120 100 q20 -30 25 10 q5 45 25 0 q15 -35 22 5 q8 45 30 -5 q20 -25 25 35';
const SECOND_WORD =
  'M380 30 C320 10 310 70 355 90 C400 115 350 160 315 140 L390 120 c30 -40 45 25 10 25 c-20 -10 30 -45 45 -30 q5 50 28 0 q15 -20 20 15 C520 90 540 10 525 20 C505 60 530 170 595 115';
const FLOURISH = 'M40 195 Q300 160 560 180';

/** The signature's parts, for an SVG. */
function handwriting({ pen = '#1c2a78', thickness = 5 } = {}) {
  const style = `fill="none" stroke="${pen}" stroke-width="${thickness}" stroke-linecap="round"`;
  return `<path d="${FIRST_WORD} ${SECOND_WORD} ${FLOURISH}" ${style}/><circle cx="185" cy="65" r="${thickness * 0.8}" fill="${pen}"/>`;
}

export interface Scene {
  width?: number;
  height?: number;
  /** Null leaves the background transparent. */
  paper?: string | null;
  /** Null leaves the paper blank. */
  pen?: string | null;
  thickness?: number;
  /** The signature's width, as a share of the picture's. */
  size?: number;
  /** In degrees. */
  tilt?: number;
  /** SVG to draw before and after the signature, on a canvas of 100 by 100. */
  under?: string;
  over?: string;
  /** The standard deviation of each pixel's noise, out of 255. */
  grain?: number;
}

/** A signature in the middle of a sheet, as a scanner or a camera would give it. The same scene gives the same pixels. */
export async function pictureOf(scene: Scene = {}) {
  const { width = 800, height = 600, paper = '#fff', pen, thickness, size = 0.5, tilt = 0, grain = 0 } = scene;
  const stretched = (shapes = '') => `<g transform="scale(${width / 100} ${height / 100})">${shapes}</g>`;
  const placing = `translate(${width / 2} ${height / 2}) rotate(${tilt}) scale(${(size * width) / 600}) translate(-300 -100)`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <filter id="soft" x="-200%" y="-200%" width="500%" height="500%"><feGaussianBlur stdDeviation="1.2"/></filter>
    <linearGradient id="dusk"><stop stop-opacity="0"/><stop offset="1" stop-opacity="0.55"/></linearGradient>
    ${paper ? `<rect width="100%" height="100%" fill="${paper}"/>` : ''}${stretched(scene.under)}
    <g transform="${placing}">${pen === null ? '' : handwriting({ pen, thickness })}</g>${stretched(scene.over)}</svg>`;
  const pixels = new Uint8ClampedArray(await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer());
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647 - 0.5;
  };
  for (let at = 0; grain > 0 && at < pixels.length; at += 4) {
    const noise = 2 * grain * (random() + random() + random());
    for (let channel = 0; channel < 3; channel++) pixels[at + channel] += noise;
  }
  return sharp(pixels, { raw: { width, height, channels: 4 } });
}

const repeated = (count: number, shape: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => shape(index)).join('');

const SHEET = 'M14 12 L92 20 L86 90 L6 80Z';
const streak = (index: number) =>
  `<path d="M0 ${index * 2.3} q30 ${(index % 5) - 2} 55 0 t50 1" fill="none" stroke="#5a3a1c" stroke-opacity="0.${2 + (index % 5)}" stroke-width="0.${2 + (index % 7)}"/>`;
const speck = (index: number) =>
  `<circle cx="${(index * 37.3) % 100}" cy="${index % 2 ? (index * 7.1) % 22 : 100 - ((index * 5.3) % 22)}" r="0.${15 + (index % 4) * 10}" fill="#222"/>`;

/** What gets into a picture besides the signature. */
export const CLUTTER = {
  dusk: '<rect width="100" height="100" fill="url(#dusk)"/>',
  hardShadow: '<path d="M45 0 H100 V100 H60Z" opacity="0.5"/>',
  fingerShadow: '<path d="M84 0 L90 60" stroke="#000" stroke-width="3" opacity="0.3" filter="url(#soft)"/>',
  specks: repeated(40, speck),
  ruledLines: repeated(12, (index) => `<path d="M0 ${index * 8 + 3} l100 2" stroke="#b4c8e6" stroke-width="0.3"/>`),
  tableEdge: '<path d="M0 0 H70 L0 3Z M100 100 V0 L98 0 L94 100Z" fill="#30241a"/>',
  woodenTable: `<rect width="100" height="100" fill="#b08050"/>${repeated(44, streak)}<path d="${SHEET}" fill="#ece8de"/>`,
  whiteTable: `<rect width="100" height="100" fill="#f4f4f4"/><path d="${SHEET}" fill="#e6d27a" stroke="#555" stroke-width="0.3"/>`,
};

/** A grainy photo of cream paper on a table, half in shadow. */
export async function photoOfSignature(changes: Scene = {}) {
  const scene = { under: CLUTTER.woodenTable, over: CLUTTER.hardShadow, tilt: -5, grain: 8, ...changes };
  return (await pictureOf(scene)).jpeg({ quality: 85 }).toBuffer();
}

/** What a PNG would hide: its size, the share of it that is not clear, and the colour of its most opaque pixel. */
export async function inkIn(png: Uint8Array) {
  const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  let [covered, solid] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    covered += data[at + 3] / 255;
    if (data[at + 3] > data[solid + 3]) solid = at;
  }
  const { width, height } = info;
  return { width, height, cover: covered / (width * height), colour: [...data.subarray(solid, solid + 4)] };
}
