import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from 'react';
import type { Place } from '../../../../src/domain/fields/fields';
import { classes } from '../../../ui/classes';
import { FIELD_LOOK, FieldFace } from '../../envelopes/field-face';
import { placed, signerColour } from '../../envelopes/signer-colour';
import type { Field, Owner } from '../../envelopes/types';
import { useFieldTypeName } from '../../envelopes/wording';
import { moved, NUDGE, resized } from './geometry';
import { useText } from './messages';
import { followDrag, pageUnder, spotOn } from './pointer';

export const KEYS_HINT_ID = 'field-keys';

const ARROWS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-NUDGE, 0],
  ArrowRight: [NUDGE, 0],
  ArrowUp: [0, -NUDGE],
  ArrowDown: [0, NUDGE],
};
const PAGE_TURNS: Record<string, number> = { PageUp: -1, PageDown: 1 };

export interface Moving<Placed> {
  /** The pages of the files before the one on screen, and of the whole document. */
  pagesBefore: number;
  pages: number;
  selected: boolean;
  onSelect: () => void;
  onChange: (field: Placed) => void;
  onRemove: () => void;
}

export function FieldBox({ signers, ...moving }: Moving<Field> & { field: Field; signers: Owner[] }): ReactNode {
  const t = useText();
  const typeName = useFieldTypeName();
  const { field } = moving;
  const index = signers.findIndex(({ id }) => id === field.signerId);
  const name = signers[index]?.name ?? '';
  const label = t('field', { type: field.label || typeName(field.type), name, page: field.page });
  return (
    <MovableBox {...moving} label={label} colour={signerColour(index)}>
      <FieldFace field={field} owner={name} />
    </MovableBox>
  );
}

interface MovableBoxProps<Placed> extends Moving<Placed> {
  field: Placed;
  label: string;
  /** Sets `--signer`. */
  colour: CSSProperties;
  children: ReactNode;
}

export function MovableBox<Placed extends Place & { required: boolean }>(props: MovableBoxProps<Placed>): ReactNode {
  const { field, label, colour, pagesBefore, pages, selected, onSelect, onChange, onRemove, children } = props;
  const box = useRef<HTMLButtonElement>(null);
  // A field that is added, or goes to another page, is a new element there.
  useEffect(() => {
    if (selected) box.current?.focus({ preventScroll: document.querySelector('[data-dragging]') !== null });
  }, [selected]);

  function grab(event: PointerEvent): void {
    const home = event.currentTarget.closest('[data-page]');
    if (!home || event.button !== 0) return;
    onSelect();
    const start = spotOn(home, event);
    const resizing = (event.target as Element).hasAttribute('data-corner');
    // A finger's drag would end with its element, so it stays on one page.
    const staysHome = resizing || event.pointerType === 'touch';
    let page = home;
    followDrag(
      event,
      (at) => {
        document.body.dataset.dragging = '';
        page = (!staysHome && pageUnder(at)) || page;
        const { x, y, page: number } = spotOn(page, at);
        onChange({ ...(resizing ? resized : moved)(field, x - start.x, y - start.y), page: pagesBefore + number });
      },
      () => delete document.body.dataset.dragging,
    );
  }

  function press(event: KeyboardEvent): void {
    const [arrow, turn] = [ARROWS[event.key], PAGE_TURNS[event.key]];
    if (arrow) onChange((event.shiftKey ? resized : moved)(field, ...arrow));
    else if (turn) onChange({ ...field, page: Math.min(pages, Math.max(1, field.page + turn)) });
    else if (event.key === 'Delete' || event.key === 'Backspace') onRemove();
    else return;
    event.preventDefault();
  }

  return (
    <button
      ref={box}
      type="button"
      aria-label={label}
      aria-describedby={KEYS_HINT_ID}
      aria-pressed={selected}
      onFocus={onSelect}
      onPointerDown={grab}
      onKeyDown={press}
      style={{ ...placed(field), ...colour }}
      className={classes(
        FIELD_LOOK,
        'cursor-move! touch-none scroll-m-16 outline-(--signer)! select-none',
        !field.required && 'border-dashed',
        selected && 'z-10 shadow-raised outline-2 outline-offset-2',
      )}
    >
      {children}
      {selected && (
        <span
          data-corner
          className="absolute -right-[19px] -bottom-[19px] size-7 cursor-nwse-resize before:absolute before:inset-[7px] before:rounded-full before:border-2 before:border-white before:bg-(--signer)"
        />
      )}
    </button>
  );
}
