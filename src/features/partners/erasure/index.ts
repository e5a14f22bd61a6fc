export { eraseClosed } from './erase-closed.js';
