export * from './attachments/index.js';
export * from './core/index.js';
export * from './documents/index.js';
export * from './reminders/index.js';
export * from './trail/index.js';
export * from './trash/index.js';
