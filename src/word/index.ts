// Word and OpenDocument files, bytes in and bytes out. Whatever opens one runs in a thread, and throws `WordRefusal`.
export { wordFormatOf } from './format.js';
export { WordRefusal } from './refusal.js';
export { wordInputsOf } from './template/inputs.js';
export { checkWordValues } from './template/values.js';
export { cleanWordFile, fillWordTemplate, readWordTemplate } from './thread.js';
export type * from './types.js';
