const PICTURE_FORMATS = {
  jpeg: { extension: 'jpg', mediaType: 'image/jpeg' },
  png: { extension: 'png', mediaType: 'image/png' },
  webp: { extension: 'webp', mediaType: 'image/webp' },
  heic: { extension: 'heic', mediaType: 'image/heic' },
} as const;

export type PictureFormat = keyof typeof PICTURE_FORMATS;

/** What an upload may be besides a PDF. Each is made into one before anything else reads it. */
export const INPUT_FORMATS = {
  docx: { extension: 'docx', mediaType: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document' },
  odt: { extension: 'odt', mediaType: 'application/vnd.oasis.opendocument.text' },
  ...PICTURE_FORMATS,
  /** Several pictures, which came one by one and are kept together. */
  album: { extension: 'zip', mediaType: 'application/zip' },
} as const satisfies Record<string, { extension: string; mediaType: string }>;

export type InputFormat = keyof typeof INPUT_FORMATS;

export interface Conversion {
  format: InputFormat;
  /** Those that the upload names and the server lacks, so that its lines may break elsewhere. */
  replacedFonts: string[];
  /** Of an album, in the order of its pages. */
  pictures?: { name: string; size: number; sha256: string }[];
}

/** What the console tells of a conversion. */
export interface Converted {
  from: InputFormat;
  replacedFonts: string[];
}

export function convertedOf({ conversion }: KeptUpload): Converted | undefined {
  return conversion ? { from: conversion.format, replacedFonts: conversion.replacedFonts } : undefined;
}

/** Beside a PDF that was converted: the upload that it was made from. Erasure takes the key and leaves the hash. */
export interface KeptUpload {
  uploadStorageKey?: string | null;
  uploadSize?: number | null;
  uploadSha256?: string | null;
  conversion?: Conversion | null;
}

export function keptUploadOf({ uploadStorageKey, uploadSize, uploadSha256, conversion }: KeptUpload): KeptUpload {
  return { uploadStorageKey, uploadSize, uploadSha256, conversion };
}

/** The size and hash of what the sender gave. */
export function asUploaded(file: KeptUpload & { size: number; sha256: string }): { sha256: string; size: number } {
  return { sha256: file.uploadSha256 ?? file.sha256, size: file.uploadSize ?? file.size };
}

/** Where a file is stored, and the upload that it was made from. */
export function storageKeysOf(file: KeptUpload & { storageKey: string | null }): string[] {
  return [file.storageKey, file.uploadStorageKey].flatMap((key) => key ?? []);
}
