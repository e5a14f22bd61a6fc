export {
  copyTemplate,
  createTemplate,
  deleteTemplate,
  findUnfinishedInTemplate,
  keepUnfinishedInTemplate,
  mayChange,
  saveTemplateDetails,
  setOpenToApi,
  type TemplateEdit,
} from './change-template.js';
export { assertUsable, checkFillings } from './check-fillings.js';
export type { Filling, FillingFault, SlotSigner } from './filling.js';
export { findTemplate, listOpenTemplates, listTemplates } from './find-template.js';
export { templateFromEnvelope } from './from-envelope.js';
export { type PlainFile, readPlainFile, readWithoutTags } from './plain-file.js';
export { saveLayout } from './save-layout.js';
export { saveSlots } from './save-slots.js';
export { sendFromForm } from './send-once.js';
export { addTemplateFile, arrangeTemplateFiles, findTemplateFile, setOwnFiles } from './template-files.js';
export { createFromTemplate } from './use-template.js';
