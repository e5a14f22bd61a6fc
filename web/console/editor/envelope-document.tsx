import { useQuery } from '@tanstack/react-query';
import { FileCheck2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasCertificateSigner } from '../../../src/domain/signing/qualified';
import type { Envelope } from '../envelopes/types';
import { api } from '../kit/api';
import { EmptyState } from '../kit/states';
import { drafts } from './draft';
import { FieldsStep } from './fields/fields-step';
import { useText as useFieldText } from './fields/messages';
import type { FileRefusal } from './file-list';
import { FilesStep } from './files-step';
import { useText } from './messages';

/** Has the server read the files that came unread, as a partner's do. Gives the refusal for each bad one, by id. */
function useFileCheck({ id, files }: Envelope): Record<string, FileRefusal> {
  const check = useQuery({
    queryKey: ['file-check', id],
    enabled: files.some(({ pages }) => pages === null),
    refetchOnWindowFocus: false,
    async queryFn() {
      const { envelope, refused } = await api('POST /envelopes/:id/file-check', { params: { id } });
      if (envelope.version >= drafts.latest(envelope).version) await drafts.show(envelope);
      return refused;
    },
  });
  return check.data ?? {};
}

export function EnvelopeFiles({ envelope }: { envelope: Envelope }): ReactNode {
  const t = useText();
  const refused = useFileCheck(envelope);
  return (
    <FilesStep
      kind={drafts}
      subject={envelope}
      heading={t('files.heading')}
      intro={t('files.intro')}
      refused={refused}
    />
  );
}

export function EnvelopeFields({ envelope }: { envelope: Envelope }): ReactNode {
  const t = useFieldText();
  useFileCheck(envelope);
  const noFields = envelope.sheetOnly && (
    <EmptyState icon={FileCheck2} title={t('partner.title')}>
      {t('partner.body')}
    </EmptyState>
  );
  return (
    <FieldsStep
      kind={drafts}
      subject={envelope}
      heading={t('heading')}
      onlySignatures={hasCertificateSigner(envelope.signers)}
      instead={noFields}
    />
  );
}
