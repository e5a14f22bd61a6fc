import type { InputFormat } from '../../../domain/envelopes/input-formats.js';
import { pictureFormat } from './pictures.js';
import type { FormatReader } from './upload.js';
import { wordFormat } from './word-files.js';

export const READERS: Record<Exclude<InputFormat, 'album'>, FormatReader> = {
  docx: wordFormat('docx'),
  odt: wordFormat('odt'),
  jpeg: pictureFormat('jpeg'),
  png: pictureFormat('png'),
  webp: pictureFormat('webp'),
  heic: pictureFormat('heic'),
};
