export * from './overview/index.js';
export * from './search/index.js';
