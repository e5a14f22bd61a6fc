import type { ReactNode } from 'react';
import { FileButton } from '../../../ui/file-button';
import { FileList, type Rearrangement } from '../../editor/files-step';
import { Column } from '../../editor/frame';
import { useText as useEditorText } from '../../editor/messages';
import { useUploads } from '../../editor/uploads';
import { api } from '../../kit/api';
import { toast } from '../../kit/toast';
import type { Template } from '../types';
import { type StepProps, TemplateFrame, templates } from './frame';
import { useText } from './messages';
import { OwnFiles } from './own-files';

export function FilesStep({ template }: StepProps): ReactNode {
  const t = useText();
  const editor = useEditorText();
  const writer = templates.useWriter();
  const uploads = useUploads(templates, template, ({ id, version }, sending) =>
    api('POST /templates/:id/files', { params: { id }, version, ...sending }),
  );
  const uploading = uploads.list.some(({ error }) => !error);

  function write(change: (newest: Template) => Promise<Template>, done?: string): void {
    writer
      .write(() => change(templates.latest(template)))
      // The frame shows the refusal.
      .then(
        () => done && toast(done),
        () => {},
      );
  }

  function arrange(change: Rearrangement): void {
    write(({ id, version, files }) =>
      api('PUT /templates/:id/files', { params: { id }, version, body: { fileIds: change(files) } }),
    );
  }

  function replace(fileId: string, file: File): void {
    const upload = new FormData();
    upload.append('file', file);
    write(
      ({ id, version }) => api('PUT /templates/:id/files/:fileId', { params: { id, fileId }, version, upload }),
      t('files.replaced'),
    );
  }

  return (
    <TemplateFrame template={template} step="files" saving={{ ...writer, busy: writer.busy || uploading }}>
      <Column
        step="files"
        heading={template.ownFiles ? t('ownFiles.heading') : editor('files.heading')}
        intro={t(template.ownFiles ? 'ownFiles.intro' : 'files.intro')}
      >
        <FileList
          files={template.files}
          uploads={uploads}
          onArrange={arrange}
          actions={({ id, name }) => (
            <FileButton
              variant="ghost"
              size="sm"
              accept=".pdf,application/pdf"
              aria-label={t('files.replaceNamed', { name })}
              onFile={(file) => replace(id, file)}
            >
              {t('files.replace')}
            </FileButton>
          )}
        />
        <OwnFiles template={template} write={writer.write} onStandIn={(file) => uploads.add([file])} />
      </Column>
    </TemplateFrame>
  );
}
