import type { ReactNode } from 'react';
import { classes } from '../../ui/classes';

const TINTS = [
  'bg-accent-soft text-accent',
  'bg-info-soft text-info',
  'bg-warning-soft text-warning',
  'bg-sunken text-ink',
];

/** A person's initials, in a tint that is always the same for their name. */
export function Avatar({ name, className = 'size-9 text-xs' }: { name: string; className?: string }): ReactNode {
  const letters = name.split(/\s/).flatMap((word) => word.match(/^[\p{L}\p{N}]/u) ?? []);
  const tint = TINTS[[...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % TINTS.length];
  return (
    <span
      aria-hidden
      className={classes('grid shrink-0 place-items-center rounded-full font-semibold uppercase', tint, className)}
    >
      {letters[0]}
      {letters.slice(1).at(-1)}
    </span>
  );
}
