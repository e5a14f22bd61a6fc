export * from './log-in/index.js';
export * from './members/index.js';
