import { findHeicConverter, HEIC_INSTALL_LINE } from '../../../platform/heic.js';
import { type Finding, ok, warning } from './finding.js';

export async function checkHeic(): Promise<Finding[]> {
  if (await findHeicConverter()) return [ok('heif-convert is installed.')];
  return [warning(`heif-convert is not installed, so HEIC photos are refused. Run: ${HEIC_INSTALL_LINE}`)];
}
