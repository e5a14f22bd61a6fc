import type { ReactNode } from 'react';
import type { FieldType, Place } from '../../../src/domain/fields/fields';
import { CAPTION_COLOUR, layOutCaption } from '../../../src/pdf/caption/layout';
import type { CapturedMark } from '../signature/mark';
import { MarkView } from '../signature/mark-view';
import { measurer } from './measure-text';
import type { PageSize } from './use-pdf';

interface StampedMarkProps {
  mark: CapturedMark;
  label: string;
  caption: string[];
  field: Place & { type: FieldType };
  pageSize: PageSize;
}

/** Initials, or a signature above its caption, as they are stamped in their field. */
export function StampedMark({ mark, label, caption, field, pageSize }: StampedMarkProps): ReactNode {
  const box = { width: field.width * pageSize.width, height: field.height * pageSize.height };
  const parts = field.type === 'signature' ? caption : [];
  const { signatureHeight, pieces } = layOutCaption(parts, box, pageSize, measurer());
  return (
    <>
      <span className="absolute inset-x-0 top-0" style={{ height: `${(100 * signatureHeight) / box.height}%` }}>
        <MarkView mark={mark} label={label} className="size-full" />
      </span>
      <svg aria-hidden viewBox={`0 0 ${box.width} ${box.height}`} className="absolute inset-0 size-full">
        {pieces.map(({ text, x, baseline, size }) => (
          <text
            key={`${x} ${baseline}`}
            x={x}
            y={baseline}
            fontSize={size}
            fill={CAPTION_COLOUR}
            className="whitespace-pre"
          >
            {text}
          </text>
        ))}
      </svg>
    </>
  );
}
