export {
  createOfficeConverter,
  OFFICE_INSTALL_LINE,
  type OfficeConverter,
  type OfficeFile,
  type OfficeTerms,
} from './converter.js';
