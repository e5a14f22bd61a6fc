export { handwritingOf, shownMark } from './handwriting.js';
export { assertMarksPrintable, assertPrintable } from './printable.js';
export { type MarkInput, markInput, readMark } from './read-mark.js';
