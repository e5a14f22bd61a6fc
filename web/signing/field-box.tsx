import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { classes } from '../ui/classes';
import { AnswerText } from '../ui/pdf/answer-text';
import { styleOf } from '../ui/pdf/place';
import { StampedMark } from '../ui/pdf/stamped-mark';
import type { PageSize } from '../ui/pdf/use-pdf';
import { FittedText } from '../ui/signature/fitted-text';
import type { Field } from './api';
import { isFilled, isMarkType, textIn } from './entries';
import { useLink } from './link';
import { useSigningText } from './messages';
import { isAutomatic } from './tasks';
import { useWork } from './work';

/** As dates are stamped: day first in Portuguese, year first in English. */
const DATE_STYLES = { 'pt-BR': 'pt-BR', en: 'en-CA' };

/** Clear of the dialog that opens below it. */
function bringToTop(box: HTMLElement | null): void {
  box?.scrollIntoView({ block: 'start', inline: 'center' });
}

interface FieldBoxProps {
  field: Field;
  pageSize: PageSize;
}

/** A field on its page, exactly where it will be stamped. */
export function FieldBox({ field, pageSize }: FieldBoxProps): ReactNode {
  const t = useSigningText();
  const { draft, spot, answer, openAt } = useWork();
  const current = spot?.id === field.id;
  const filled = isFilled(field, draft);
  const name = field.label ?? t(`fields.${field.type}`);
  const box = {
    style: styleOf(field),
    className: classes(
      'absolute scroll-mt-[56px] rounded-[2px] ring-1',
      filled ? 'ring-accent/30' : 'bg-warning-soft/85 text-warning ring-gold',
      current && 'ring-3',
    ),
    children: filled ? <Stamp field={field} pageSize={pageSize} /> : <Prompt field={field} />,
  };
  if (isAutomatic(field)) return <div {...box} role="img" aria-label={t('fields.automaticDate')} />;

  const optionalMark = isMarkType(field.type) && !field.required;
  const awaitsMark = isMarkType(field.type) && !draft.marks[field.type];
  const toggles = field.type === 'checkbox' || field.type === 'date' || (optionalMark && !awaitsMark);
  function press(): void {
    if (toggles || optionalMark) answer(field.id, !filled);
    if (!toggles) openAt(field);
  }

  const standing = filled ? 'filled' : field.required ? 'required' : 'optional';
  return (
    <button
      type="button"
      ref={current ? bringToTop : undefined}
      {...box}
      // A finger needs more room than a small field gives, so a margin around it answers too.
      className={classes(box.className, 'after:absolute after:-inset-[10px] after:-z-10')}
      aria-label={t('fields.describe', { name, page: field.page, standing: t(`fields.${standing}`) })}
      aria-pressed={toggles ? filled : undefined}
      onClick={press}
    />
  );
}

function Prompt({ field }: { field: Field }): ReactNode {
  const t = useSigningText();
  if (field.type === 'checkbox') return null;
  const text = isMarkType(field.type) ? t(`fields.${field.type}Here`) : (field.label ?? t(`fields.${field.type}`));
  return <FittedText text={text} className="absolute inset-0 m-auto max-h-[20px] px-[4%] font-medium" />;
}

function Stamp({ field, pageSize }: FieldBoxProps): ReactNode {
  const t = useSigningText();
  const { draft } = useWork();
  const { envelope, caption = [] } = useLink().signing;
  const { timezone, locale } = envelope;
  if (field.type === 'checkbox')
    return <Check aria-hidden className="absolute inset-0 size-full text-pen" strokeWidth={3} />;
  const mark = isMarkType(field.type) && draft.marks[field.type];
  if (mark) return <StampedMark label={t(`fields.${field.type}`)} {...{ mark, caption, field, pageSize }} />;
  const text =
    field.type === 'text'
      ? textIn(field, draft)
      : new Date().toLocaleDateString(DATE_STYLES[locale], { timeZone: timezone });
  return <AnswerText text={text} field={field} pageSize={pageSize} />;
}
