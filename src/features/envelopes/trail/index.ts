export { appendToTrail, readTrail } from './trail.js';
