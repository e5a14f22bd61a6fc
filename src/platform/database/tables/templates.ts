import type { Printout } from '../../../domain/templates/printout.js';
import type { Stored, Template, TemplateFile } from '../../../domain/templates/templates.js';

export type TemplateRow = Stored<Omit<Template, 'files'>>;

export interface TemplateTables {
  templates: TemplateRow;
  templateFiles: TemplateFile & { templateId: string; position: number };
  printouts: Printout;
  /** The Word files that a printout names. */
  printoutSources: { envelopeId: string; storageKey: string; size: number; sha256: string };
}
