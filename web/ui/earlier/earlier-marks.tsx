import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { AnswerText } from '../pdf/answer-text';
import { styleOf } from '../pdf/place';
import { StampedMark } from '../pdf/stamped-mark';
import type { PageSize } from '../pdf/use-pdf';
import type { EarlierSigner, FilledField } from './earlier-signer';

interface EarlierMarksProps {
  signers: EarlierSigner[];
  page: number;
  pageSize: PageSize;
}

/** For a page's overlay: earlier signers' marks and answers, where they will be stamped. */
export function EarlierMarks({ signers, page, pageSize }: EarlierMarksProps): ReactNode {
  return signers.flatMap((signer) =>
    signer.fields
      .filter((field) => field.page === page)
      .map((field) => (
        // The page's text can still be selected through it.
        <div key={field.id} className="absolute" style={{ ...styleOf(field), pointerEvents: 'none' }}>
          <Stamp {...{ signer, field, pageSize }} />
        </div>
      )),
  );
}

function Stamp({
  signer,
  field,
  pageSize,
}: {
  signer: EarlierSigner;
  field: FilledField;
  pageSize: PageSize;
}): ReactNode {
  const { t } = useTranslation('ui');
  const { type, value } = field;
  const { name, caption } = signer;
  if (type === 'signature' || type === 'initials') {
    const mark = signer[type];
    return mark && <StampedMark label={t(`earlier.${type}`, { name })} {...{ mark, caption, field, pageSize }} />;
  }
  const label = field.label ?? t(`earlier.${type}`);
  const answer = value === true ? t('earlier.ticked') : value;
  return (
    <div role="img" aria-label={t('earlier.answer', { name, label, answer })} className="size-full">
      {value === true ? (
        <Check aria-hidden className="size-full text-pen" strokeWidth={3} />
      ) : (
        <AnswerText text={value} {...{ field, pageSize }} />
      )}
    </div>
  );
}
