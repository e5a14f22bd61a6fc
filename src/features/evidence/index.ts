export * from './artifacts/index.js';
export * from './certification/index.js';
export * from './dossier/index.js';
export * from './verification/index.js';
