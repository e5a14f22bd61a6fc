export { findHeldFile, findHeldFilesAfter, type HeldFile } from './held-files.js';
