import type { CSSProperties, ReactNode } from 'react';
import { LINE_HEIGHT, linesIn, type PageSize } from '../../../src/domain/templates/variable-boxes';
import { classes } from '../../ui/classes';
import { useTemplateText } from './messages';
import type { Box, Slot, Template } from './types';

/** Apart from the signers' colours: this text is the sender's. */
export const VARIABLE_COLOUR = { '--signer': '#3f3f46' } as CSSProperties;

export function pageSizeOf({ files }: Template, { page }: Box): PageSize {
  const [width = 1, height = 1] = files.flatMap(({ pageSizes }) => pageSizes)[page - 1] ?? [];
  return [width, height];
}

export function useBoxName(slots: Pick<Slot, 'id' | 'name'>[]): (box: Box) => string {
  const t = useTemplateText();
  return ({ name, detail, slotId }) =>
    detail ? t(`detail.${detail}`, { slot: slots.find(({ id }) => id === slotId)?.name }) : name;
}

/** Text at the size and place at which it will be printed, in the console's own typeface. */
export function BoxFace({ template, box, children }: { template: Template; box: Box; children: string }): ReactNode {
  const pageSize = pageSizeOf(template, box);
  const style: CSSProperties = {
    fontSize: `${(100 * box.fontSize) / (box.width * pageSize[0])}cqw`,
    fontWeight: box.bold ? 600 : 400,
    lineHeight: LINE_HEIGHT,
    textAlign: box.align,
  };
  const oneLine = linesIn(box, pageSize) === 1;
  return (
    <span aria-hidden className={classes('absolute inset-0 flex [container-type:size]', oneLine && 'items-center')}>
      <span style={style} className="w-full tracking-[-0.01em] whitespace-pre-wrap wrap-anywhere">
        {children}
      </span>
    </span>
  );
}
