import type { ReactNode } from 'react';
import { FileButton } from '../../../ui/file-button';
import { FilesStep } from '../../editor/files-step';
import { useText as useEditorText } from '../../editor/messages';
import { api } from '../../kit/api';
import { toast } from '../../kit/toast';
import type { Template } from '../types';
import { templates } from './kind';
import { useText } from './messages';
import { OwnFiles } from './own-files';

export function TemplateFiles({ template }: { template: Template }): ReactNode {
  const t = useText();
  const editor = useEditorText();

  async function replace(fileId: string, file: File): Promise<Template> {
    const { id, version } = templates.latest(template);
    const upload = new FormData();
    upload.append('file', file);
    const replaced = await api('PUT /templates/:id/files/:fileId', { params: { id, fileId }, version, upload });
    toast(t('files.replaced'));
    return replaced;
  }

  return (
    <FilesStep
      kind={templates}
      subject={template}
      heading={template.ownFiles ? t('ownFiles.heading') : editor('files.heading')}
      intro={t(template.ownFiles ? 'ownFiles.intro' : 'files.intro')}
      actions={({ id, name }, write) => (
        <FileButton
          variant="ghost"
          size="sm"
          accept=".pdf,application/pdf"
          aria-label={t('files.replaceNamed', { name })}
          onFile={(file) => write(() => replace(id, file)).catch(() => {})}
        >
          {t('files.replace')}
        </FileButton>
      )}
    >
      {(write, uploads) => <OwnFiles template={template} write={write} onStandIn={(file) => uploads.add([file])} />}
    </FilesStep>
  );
}
