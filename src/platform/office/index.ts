export { startConfined } from './confined.js';
export {
  createOfficeConverter,
  findProgram,
  OFFICE_INSTALL_LINE,
  type OfficeConverter,
  type OfficeFile,
  type OfficeTerms,
} from './converter.js';
