export { findPrintout, keepPrintout, patternOf, readBlank, valuesOf } from './keep-printout.js';
export { type BoxText, findMisfits, printBoxes } from './print-boxes.js';
export { reprintCorrected, reprintFor } from './reprint.js';
