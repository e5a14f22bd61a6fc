import { Scale } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Alert } from '../../../ui/alert';
import { defineMessages } from '../../../ui/text';
import { ConfirmDialog } from '../../kit/dialogs';
import { download } from '../../kit/download';
import { useAction } from '../../kit/queries';

/** @public The check of translations reads it. */
export const useText = defineMessages(
  'dossier',
  {
    title: 'Dossiê judicial',
    lead: 'Um arquivo ZIP com tudo o que comprova estas assinaturas, para entregar a um advogado ou juntar a um processo.',
    holds: {
      package: 'O PDF assinado, os originais, a folha de verificação e a trilha de auditoria',
      attachments: 'Os anexos enviados pelos signatários',
      certificates: 'A cadeia de certificados',
      messages: 'A resposta do servidor a cada mensagem',
      statement: 'Uma declaração assinada digitalmente, com os dados completos de cada signatário',
    },
    warning:
      'O dossiê contém CPFs completos e documentos pessoais. A exportação fica registrada na trilha, com o seu nome.',
    export: 'Exportar dossiê',
    done: 'Dossiê exportado.',
  },
  {
    title: 'Court dossier',
    lead: 'One ZIP file with everything that proves these signatures, to hand to a lawyer or file in a lawsuit.',
    holds: {
      package: 'The signed PDF, the originals, the verification sheet and the audit trail',
      attachments: 'The attachments that signers sent',
      certificates: 'The certificate chain',
      messages: 'The server’s reply to each message',
      statement: 'A digitally signed statement with each signer’s full identity data',
    },
    warning: 'The dossier holds full CPFs and personal documents. Exporting it joins the trail, under your name.',
    export: 'Export the dossier',
    done: 'Dossier exported.',
  },
);

const CONTENTS = ['package', 'attachments', 'certificates', 'messages', 'statement'] as const;

/** A line of the list of artifacts. */
export function DossierItem({ id }: { id: string }): ReactNode {
  const t = useText();
  const [open, setOpen] = useState(false);
  return (
    <li>
      <button
        type="button"
        onClick={() => setOpen(true)}
        className="flex min-h-10 w-full cursor-pointer items-center gap-3 rounded-lg px-2 text-left text-sm font-medium hover:bg-paper"
      >
        <Scale aria-hidden className="size-4 shrink-0 text-muted" />
        <span className="flex-1">{t('title')}</span>
        <span className="text-xs font-normal text-muted">ZIP</span>
      </button>
      {open && <DossierDialog id={id} onClose={() => setOpen(false)} />}
    </li>
  );
}

function DossierDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const t = useText();
  const action = useAction(() => download('POST /envelopes/:id/dossier', { params: { id } }), {
    done: t('done'),
    onDone: onClose,
  });
  return (
    <ConfirmDialog title={t('title')} description={t('lead')} submit={t('export')} action={action} onClose={onClose}>
      <ul className="list-disc space-y-1 pl-5 text-sm">
        {CONTENTS.map((part) => (
          <li key={part}>{t(`holds.${part}`)}</li>
        ))}
      </ul>
      <Alert tone="warning">{t('warning')}</Alert>
    </ConfirmDialog>
  );
}
