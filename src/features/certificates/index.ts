export * from './core/index.js';
export * from './trust/index.js';
