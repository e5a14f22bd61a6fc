// What a document may still hold or point to once it is clean.

const PICTURES = [
  /^89504e47/, // PNG
  /^ffd8ff/, // JPEG
  /^47494638/, // GIF
  /^424d/, // BMP
  /^(49492a00|4d4d002a)/, // TIFF
  /^52494646.{8}57454250/, // WebP
  /^01000000.{72}20454d46/, // EMF
  /^(d7cdc69a|0[12]000900)/, // WMF
  /^56434c4d5446/, // LibreOffice's own metafile
];

/** Not SVG, PDF or PostScript, which can name other files. Editors save a plain picture beside each of those. */
export function isPlainPicture(bytes: Buffer): boolean {
  const start = bytes.toString('hex', 0, 44);
  return PICTURES.some((pattern) => pattern.test(start));
}

/** A link for the reader to click, which tells nothing of the author's disk. */
export const isPublicLink = (address: string): boolean => /^(https?:\/\/|mailto:|tel:|#)/i.test(address);
