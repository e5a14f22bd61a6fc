import { OFFICE_INSTALL_LINE } from '../../../platform/office/index.js';
import type { Context } from '../../context.js';
import { type Finding, ok, warning } from './finding.js';

const USUAL_FONTS = ['Arial', 'Times New Roman', 'Calibri', 'Cambria'];

export async function checkOffice({ office }: Context): Promise<Finding[]> {
  if (!(await office.isInstalled()))
    return [warning(`LibreOffice is not installed, so DOCX and ODT files are refused. Run: ${OFFICE_INSTALL_LINE}`)];
  const replaced = await office.replacedFonts(USUAL_FONTS);
  if (replaced.length === 0) return [ok("LibreOffice is installed, with fonts that match Word's usual ones.")];
  return [
    warning(`No font matches ${replaced.join(', ')}, so lines will break elsewhere. Run: ${OFFICE_INSTALL_LINE}`),
  ];
}
