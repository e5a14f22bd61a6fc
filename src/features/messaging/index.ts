export * from './channels/index.js';
export * from './messages/index.js';
