import type { ColumnTypes } from '../engine.js';

export const convertedTemplateFiles = ({ json }: ColumnTypes): string => `
  alter table template_files add column converted ${json};
`;
