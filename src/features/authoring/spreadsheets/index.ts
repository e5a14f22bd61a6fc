export { unreadable } from './faults.js';
export { readSpreadsheet } from './read-spreadsheet.js';
