import type { ReactNode } from 'react';
import { FilesStep } from '../../editor/files-step';
import { useText as useEditorText } from '../../editor/messages';
import type { Template } from '../types';
import { templates } from './kind';
import { useText } from './messages';
import { OwnFiles } from './own-files';

export function TemplateFiles({ template }: { template: Template }): ReactNode {
  const t = useText();
  const editor = useEditorText();
  return (
    <FilesStep
      kind={templates}
      subject={template}
      heading={template.ownFiles ? t('ownFiles.heading') : editor('files.heading')}
      intro={t(template.ownFiles ? 'ownFiles.intro' : 'files.intro')}
    >
      {(write, uploads) => <OwnFiles template={template} write={write} onStandIn={(file) => uploads.add([file])} />}
    </FilesStep>
  );
}
