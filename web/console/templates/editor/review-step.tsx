import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Alert } from '../../../ui/alert';
import { buttonClasses } from '../../../ui/button';
import { Fact, Facts } from '../../../ui/facts';
import { Checkbox } from '../../../ui/fields';
import { useText as useFieldText } from '../../editor/fields/messages';
import { Column } from '../../editor/frame';
import { useText as useEditorText } from '../../editor/messages';
import { useEnvelopeText } from '../../envelopes/messages';
import { api } from '../../kit/api';
import { Copyable } from '../../kit/secret';
import { useTemplateText } from '../messages';
import type { Template } from '../types';
import { STEP_FOR, type StepProps, TemplateFrame, templates } from './frame';
import { useText } from './messages';

export function ReviewStep({ template }: StepProps): ReactNode {
  const t = useText();
  const words = useTemplateText();
  const editor = useEditorText();
  const fieldText = useFieldText();
  const { id, gaps, ownFiles } = template;
  const open = templates.useDraftPart(
    template,
    ({ openToApi }) => openToApi,
    (open, { version }) => api('PUT /templates/:id/api', { params: { id }, version, body: { open } }),
  );
  const next = (
    <>
      <Link to="/templates" className={buttonClasses({ variant: gaps.length > 0 ? 'primary' : 'secondary' })}>
        {t('review.finish')}
      </Link>
      {gaps.length === 0 && ownFiles && (
        <Link to="/bulk/new" search={{ template: id }} className={buttonClasses({ className: 'max-sm:hidden!' })}>
          {words('bulk')}
        </Link>
      )}
      {gaps.length === 0 && !ownFiles && (
        <Link to="/templates/$id/send" params={{ id }} className={buttonClasses({ className: 'max-sm:hidden!' })}>
          {words('use')}
        </Link>
      )}
    </>
  );
  return (
    <TemplateFrame template={template} step="review" saving={open} next={next}>
      <Column step="review" heading={t('review.heading')} intro={t('review.intro')}>
        {gaps.map((gap) => (
          <Alert key={gap} tone="warning">
            {words(`gap.${gap}`)}{' '}
            <Link to="/templates/$id/edit" params={{ id }} search={{ step: STEP_FOR[gap] }} className="link">
              {fieldText('notYet.go', { step: editor(`step.${STEP_FOR[gap]}`) })}
            </Link>
          </Alert>
        ))}
        <Contents template={template} />
        <div className="card space-y-4 p-5 sm:p-6">
          <Checkbox
            label={t('review.api')}
            hint={t('review.apiHint')}
            checked={open.value}
            disabled={!open.value && (gaps.length > 0 || ownFiles)}
            onChange={({ target: { checked } }) => {
              open.set(() => checked);
              void open.save();
            }}
          />
          {template.openToApi && (
            <>
              <p className="text-sm text-muted">{t('review.apiNames')}</p>
              <Copyable text={id} />
            </>
          )}
        </div>
      </Column>
    </TemplateFrame>
  );
}

function Contents({ template: { name, title, ownFiles, files, slots, variables } }: { template: Template }): ReactNode {
  const t = useText();
  const words = useTemplateText();
  const envelopeText = useEnvelopeText();
  const marked = (part: string, optional: boolean): string => (optional ? words('optional', { name: part }) : part);
  const lines = (texts: string[]): ReactNode => (
    <span className="whitespace-pre-line wrap-anywhere">{texts.join('\n') || '—'}</span>
  );
  return (
    <Facts className="card px-5 py-2 sm:px-6">
      <Fact label={t('details.title')}>{lines([title ?? name])}</Fact>
      <Fact label={envelopeText('files')}>
        {ownFiles
          ? words('ownFiles.onlyBulk')
          : lines(files.map((file) => `${file.name} · ${envelopeText('pages', { count: file.pages })}`))}
      </Fact>
      <Fact label={words('signers')}>
        {lines(
          slots.map((slot) => (slot.person ? `${slot.name}: ${slot.person.name}` : marked(slot.name, slot.optional))),
        )}
      </Fact>
      <Fact label={words('variables')}>
        {lines(variables.map((variable) => marked(variable.name, !variable.required)))}
      </Fact>
    </Facts>
  );
}
