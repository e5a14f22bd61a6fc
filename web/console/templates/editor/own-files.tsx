import { FilePlus } from 'lucide-react';
import { type ReactNode, useContext, useState } from 'react';
import { Button } from '../../../ui/button';
import { Checkbox } from '../../../ui/fields';
import { DocumentTimeline } from '../../editor/document-history';
import type { Writer } from '../../editor/editing';
import { api } from '../../kit/api';
import { ConfirmDialog } from '../../kit/dialogs';
import { useAction } from '../../kit/queries';
import type { Template } from '../types';
import { templates } from './kind';
import { useText } from './messages';

const BLANK_A4 = [
  '<< /Type /Catalog /Pages 2 0 R >>',
  '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
  '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595.28 841.89] /Resources << >> >>',
];

function blankPage(name: string): File {
  let body = '%PDF-1.4\n';
  let table = 'xref\n0 4\n0000000000 65535 f \n';
  for (const [index, object] of BLANK_A4.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return new File([body, table, `trailer\n<< /Size 4 /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`], name);
}

interface OwnFilesProps {
  template: Template;
  /** The step's, so that its frame shows a refusal. */
  write: Writer<Template>['write'];
  onStandIn: (file: File) => void;
}

/** Makes it a template for each row's own PDF, whose files only stand in for those. */
export function OwnFiles({ template, write, onStandIn }: OwnFilesProps): ReactNode {
  const t = useText();
  const { id, files, ownFiles } = template;
  // What was asked, which stays the same if someone else changes the template meanwhile.
  const [asking, setAsking] = useState<'on' | 'off' | null>(null);
  const timeline = useContext(DocumentTimeline);
  const body = { ownFiles: asking ? asking === 'on' : !ownFiles };
  const change = useAction(
    () =>
      write(() =>
        api('PUT /templates/:id/own-files', { params: { id }, version: templates.latest(template).version, body }),
      ),
    {
      refresh: false,
      onDone() {
        // Undoing must not turn an example into a file that is sent.
        timeline?.clear();
        setAsking(null);
      },
    },
  );
  return (
    <div className="card space-y-4 p-5 sm:p-6">
      <Checkbox
        label={t('ownFiles.label')}
        hint={t('ownFiles.hint')}
        checked={ownFiles}
        onChange={() => (files.length > 0 ? setAsking(ownFiles ? 'off' : 'on') : change.run())}
      />
      {ownFiles && files.length === 0 && (
        <Button variant="secondary" icon={FilePlus} onClick={() => onStandIn(blankPage(t('ownFiles.blankName')))}>
          {t('ownFiles.blank')}
        </Button>
      )}
      {asking && (
        <ConfirmDialog
          danger={asking === 'off'}
          title={t(`ownFiles.${asking}.title`)}
          description={t(`ownFiles.${asking}.body`)}
          submit={t(`ownFiles.${asking}.submit`)}
          action={change}
          onClose={() => setAsking(null)}
        />
      )}
    </div>
  );
}
