export * from './audit/index.js';
export * from './catalogues/index.js';
export * from './core/index.js';
export * from './marks/index.js';
export * from './notices/index.js';
