import { useQuery } from '@tanstack/react-query';
import { FileText, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { needsCodeByEmail } from '../../../src/domain/signing/assurance';
import { Alert } from '../../ui/alert';
import { Button } from '../../ui/button';
import { asRequestError } from '../../ui/request';
import { contactText } from '../envelopes/contact-fields';
import { useContactText } from '../envelopes/contact-messages';
import { useEnvelopeText } from '../envelopes/messages';
import { NotificationFacts } from '../envelopes/page/notifications';
import { SignerDot } from '../envelopes/signer-dot';
import type { Choices, Envelope } from '../envelopes/types';
import { type Answer, api } from '../kit/api';
import { useKitText } from '../kit/messages';
import { useRefusalText } from '../kit/refusal';
import { useSession } from '../kit/session';
import { useTimes } from '../kit/times';
import { toast } from '../kit/toast';
import { useWriter } from './draft';
import { Column, Frame, type Step, useGoToStep } from './frame';
import { useText } from './messages';
import { useReviewText } from './review-messages';

/** Where to mend what a refusal names. */
const STEP_OF: Record<string, Step> = {
  expires_at: 'details',
  file: 'files',
  files: 'files',
  signers: 'signers',
  fields: 'fields',
  initials_on_every_page: 'fields',
};

export function ReviewStep({ envelope, choices }: { envelope: Envelope; choices: Choices }): ReactNode {
  const t = useReviewText();
  const writer = useWriter();
  const { installation } = useSession();
  const { id, version } = envelope;
  const rehearsal = useQuery({
    queryKey: ['rehearsal', id, version],
    queryFn: () => api('POST /envelopes/:id/rehearsal', { params: { id } }),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  // The editor leaves for the envelope's page once it is no draft, and the frame shows a refusal.
  const send = (): Promise<void> =>
    writer
      .write(() => api('POST /envelopes/:id/send', { params: { id }, version }))
      .then(
        () => toast(t('sent')),
        () => {},
      );
  const next = (
    <Button icon={Send} disabled={rehearsal.isError} busy={writer.busy || rehearsal.isPending} onClick={send}>
      {t(rehearsal.isPending ? 'checking' : 'send')}
    </Button>
  );
  return (
    <Frame envelope={envelope} step="review" saving={writer} next={next}>
      <Column step="review" heading={t('heading')} intro={t('intro')}>
        {rehearsal.error && <Obstacle envelope={envelope} error={rehearsal.error} retry={() => rehearsal.refetch()} />}
        {rehearsal.data && <EarlierSignatures seal={rehearsal.data.seal} />}
        {rehearsal.data?.seal.qualified && <Alert>{t('qualified')}</Alert>}
        <Summary envelope={envelope} choices={choices} deadline={rehearsal.data?.expiresAt ?? envelope.expiresAt} />
        {installation.localOutbox &&
          envelope.signers.some(({ channel, preSignedBy }) => channel === 'email' && !preSignedBy) && (
            <Alert>
              {t('outbox')} {rehearsal.data && envelope.signers.some(needsCodeByEmail) && t('outboxCodes')}
            </Alert>
          )}
      </Column>
    </Frame>
  );
}

function Obstacle({ envelope, error, retry }: { envelope: Envelope; error: Error; retry: () => void }): ReactNode {
  const t = useReviewText();
  const editor = useText();
  const kit = useKitText();
  const textOf = useRefusalText();
  const goTo = useGoToStep(envelope);
  const [, part = '', index] = asRequestError(error).param?.match(/^(\w+)(?:\[(\d+)])?/) ?? [];
  const step = STEP_OF[part];
  const signer = step === 'signers' && envelope.signers[Number(index)];
  return (
    <Alert tone="danger" title={t('blocked')}>
      {signer && `${signer.name}: `}
      {textOf(error)}{' '}
      <button type="button" className="link" onClick={step ? () => goTo(step) : retry}>
        {step ? t('fix', { step: editor(`step.${step}`) }) : kit('retry')}
      </button>
    </Alert>
  );
}

function EarlierSignatures({ seal }: Pick<Answer<'POST /envelopes/:id/rehearsal'>, 'seal'>): ReactNode {
  const t = useReviewText();
  const lines = seal.earlierSignatures.map((one) => `${one.fileName}: ${one.signerName ?? t('earlier.unnamed')}`);
  if (lines.length === 0) return null;
  const mode = seal.qualified?.intakeMode ?? seal.mode;
  return (
    <Alert tone={mode === 'append_only' ? 'info' : 'warning'} title={t('earlier.title')}>
      <p>{t(`earlier.${mode}`)}</p>
      <p className="mt-2 whitespace-pre-line text-muted">{[...new Set(lines)].join('\n')}</p>
    </Alert>
  );
}

function Summary(props: { envelope: Envelope; choices: Choices; deadline: string | null }): ReactNode {
  const { envelope, choices, deadline } = props;
  const t = useReviewText();
  const words = useEnvelopeText();
  const times = useTimes();
  const { title, message, files, fields, unit, folder, requireCpf } = envelope;
  const terms = [unit, folder, deadline && t('deadline', { date: times.date(deadline) }), requireCpf && t('cpf')];
  const { reminderDays } = useSession().workspace;
  const notifies = envelope.observers.length > 0 || (envelope.reminderDays ?? reminderDays) > 0;
  const unplaced = envelope.origin === 'application' ? 'sheetOnly' : 'grid';
  return (
    <div className="card divide-y divide-line">
      <Part envelope={envelope} step="details">
        <p className="text-base font-semibold">{title}</p>
        {message && <p className="whitespace-pre-line">{message}</p>}
        <p className="text-muted">{terms.filter(Boolean).join(' · ')}</p>
        {notifies && <NotificationFacts envelope={envelope} />}
      </Part>
      <Part envelope={envelope} step="files">
        {files.length === 0 && t('none')}
        {files.map(({ id, name, pages }) => (
          <p key={id} className="flex gap-2">
            <FileText aria-hidden className="mt-0.5 size-4 shrink-0 text-muted" />
            <span className="min-w-0">
              {name} {pages && <span className="text-muted">· {words('pages', { count: pages })}</span>}
            </span>
          </p>
        ))}
      </Part>
      <Part envelope={envelope} step="signers">
        <SignerList envelope={envelope} choices={choices} />
      </Part>
      <Part envelope={envelope} step="fields">
        {fields.length > 0 ? t('placed', { count: fields.length }) : t(unplaced)}
        {envelope.initialsOnEveryPage && <p className="mt-1.5">{t('initials')}</p>}
      </Part>
    </div>
  );
}

function SignerList({ envelope, choices }: { envelope: Envelope; choices: Choices }): ReactNode {
  const t = useReviewText();
  const editor = useText();
  const words = useEnvelopeText();
  const { signers, signingOrder } = envelope;
  const turns = [...new Set(signers.map((signer) => signer.routingOrder))].sort((one, other) => one - other);
  const contact = useContactText();
  if (signers.length === 0) return t('none');
  return signers.map((signer, index) => {
    const group = choices.attachmentGroups.find(({ id }) => id === signer.attachmentGroupId);
    const turn =
      signingOrder === 'sequential' && editor('signers.turn', { turn: turns.indexOf(signer.routingOrder) + 1 });
    const notes = signer.preSignedBy
      ? [t('preSigned')]
      : [
          turn,
          signer.channel === 'none' && contact('byHand'),
          signer.role,
          words(`level.${signer.requiredLevel}`),
          group && t('attachments', { name: group.name }),
        ];
    return (
      <div key={signer.id} className="flex gap-2.5 not-last:pb-1.5">
        <SignerDot small index={index} name={signer.name} />
        <p className="min-w-0">
          <span className="font-medium">{signer.name}</span> <span className="text-muted">{contactText(signer)}</span>
          <span className="block text-xs/5 text-muted">{notes.filter(Boolean).join(' · ')}</span>
        </p>
      </div>
    );
  });
}

function Part({ envelope, step, children }: { envelope: Envelope; step: Step; children: ReactNode }): ReactNode {
  const t = useReviewText();
  const name = useText()(`step.${step}`);
  const goTo = useGoToStep(envelope);
  return (
    <section className="relative grid grid-cols-1 gap-x-4 gap-y-2 p-5 text-sm sm:grid-cols-[7rem_minmax(0,1fr)] sm:px-6">
      <h2 className="eyebrow pt-0.5">{name}</h2>
      <div className="space-y-1.5 sm:pr-16">{children}</div>
      <button
        type="button"
        aria-label={t('editStep', { step: name })}
        className="link absolute top-4 right-5 min-h-7 sm:right-6"
        onClick={() => goTo(step)}
      >
        {t('edit')}
      </button>
    </section>
  );
}
