import type { InputFormat } from '../../../domain/envelopes/input-formats.js';
import type { FormatReader } from './upload.js';
import { wordFormat } from './word-files.js';

export const READERS: Record<InputFormat, FormatReader> = {
  docx: wordFormat('docx'),
  odt: wordFormat('odt'),
};
