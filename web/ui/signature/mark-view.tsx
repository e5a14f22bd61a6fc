import type { ReactNode } from 'react';
import { classes } from '../classes';
import { FittedText } from './fitted-text';
import type { CapturedMark } from './mark';

/** Shows a mark as large as fits the box that `className` gives it. */
export function MarkView({
  mark,
  label,
  className,
}: {
  mark: CapturedMark;
  label: string;
  className?: string;
}): ReactNode {
  return (
    <span role="img" aria-label={label} className={classes('block', className)}>
      {mark.kind === 'typed' ? (
        <FittedText text={mark.text} className="font-hand text-pen" />
      ) : (
        // Browsers tell PNG from JPEG by content, whatever type is named here.
        <img alt="" src={`data:image/png;base64,${mark.image_base64}`} className="size-full object-contain" />
      )}
    </span>
  );
}
