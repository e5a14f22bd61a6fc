export { admitted, withPdfMemory } from './admitted.js';
