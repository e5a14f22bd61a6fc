import { readFileSync } from 'node:fs';
import { isStale, writeWhole } from './sources.js';

// The packages hold every weight, some 200 MB in all, so only these files are shipped.
const FONTS = {
  regular: 'noto-sans/400Regular/NotoSans_400Regular.ttf',
  bold: 'noto-sans/600SemiBold/NotoSans_600SemiBold.ttf',
  italic: 'noto-sans/400Regular_Italic/NotoSans_400Regular_Italic.ttf',
  hand: 'caveat/400Regular/Caveat_400Regular.ttf',
  arabic: 'noto-sans-arabic/400Regular/NotoSansArabic_400Regular.ttf',
  hebrew: 'noto-sans-hebrew/400Regular/NotoSansHebrew_400Regular.ttf',
  chinese: 'noto-sans-sc/400Regular/NotoSansSC_400Regular.ttf',
  japanese: 'noto-sans-jp/400Regular/NotoSansJP_400Regular.ttf',
  korean: 'noto-sans-kr/400Regular/NotoSansKR_400Regular.ttf',
};
const PACKAGES = 'node_modules/@expo-google-fonts';

/** Copies each changed font into dist/fonts, with its licence and the list of the characters that it has. */
export async function buildFonts() {
  for (const [name, file] of Object.entries(FONTS)) {
    const [source, output] = [`${PACKAGES}/${file}`, `dist/fonts/${name}`];
    if (!isStale(`${output}.characters`, [source, 'scripts/build-fonts.js'])) continue;
    const font = readFileSync(source);
    writeWhole(`${output}.ttf`, font);
    writeWhole(`${output}.LICENSE.txt`, readFileSync(`${PACKAGES}/${file.split('/')[0]}/LICENSE_FONT`));
    writeWhole(`${output}.characters`, await charactersOf(font));
  }
}

/** One bit for each code point. */
async function charactersOf(font) {
  const { Blob, Face } = await import('harfbuzzjs');
  const codePoints = new Face(new Blob(font)).collectUnicodes();
  const bits = Buffer.alloc((codePoints.at(-1) >> 3) + 1);
  for (const codePoint of codePoints) bits[codePoint >> 3] |= 1 << (codePoint & 7);
  return bits;
}
