import { picturePages } from '../pictures/picture-pages.js';
import { sealAndSearch } from '../placement/seal-and-search.js';
import { watermark } from '../watermark/watermark.js';

export const intakeTasks = { watermark, picturePages, seal: sealAndSearch };
