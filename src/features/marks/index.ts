export { handwritingOf, shownMark } from './handwriting.js';
export { type MarkInput, markInput, readMark } from './read-mark.js';
