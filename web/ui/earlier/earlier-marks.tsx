import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { fieldName, stampOf } from '../../../src/domain/fields/field-types';
import { useLocale } from '../i18n';
import { useUiText } from '../messages';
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
          <Stamp signer={signer} field={field} pageSize={pageSize} />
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
  const t = useUiText();
  const label = fieldName(field, useLocale());
  const stamp = stampOf(field);
  const { name, caption } = signer;
  if (stamp.kind === 'handwriting') {
    const mark = signer[stamp.of];
    return (
      mark && (
        <StampedMark
          label={t(`earlier.${stamp.of}`, { name })}
          mark={mark}
          caption={caption}
          field={field}
          pageSize={pageSize}
        />
      )
    );
  }
  const answer = stamp.kind === 'check' ? t('earlier.ticked') : stamp.text;
  return (
    <div role="img" aria-label={t('earlier.answer', { name, label, answer })} className="size-full">
      {stamp.kind === 'check' ? (
        <Check aria-hidden className="size-full text-pen" strokeWidth={3} />
      ) : (
        <AnswerText text={stamp.text} field={field} pageSize={pageSize} />
      )}
    </div>
  );
}
