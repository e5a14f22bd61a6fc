import { type ReactNode, useEffect, useState } from 'react';

interface Props {
  summary: string;
  /** Unfolds it, as when something inside has a value or a fault. It never folds by itself. */
  needed: boolean;
  children: ReactNode;
}

/** The part of a form that few people need. */
export function Disclosure({ summary, needed, children }: Props): ReactNode {
  const [open, setOpen] = useState(needed);
  useEffect(() => {
    if (needed) setOpen(true);
  }, [needed]);
  return (
    <details
      className="border-t border-line pt-4"
      open={open}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary className="min-h-6 cursor-pointer text-sm font-medium text-accent">{summary}</summary>
      <div className="mt-4">{children}</div>
    </details>
  );
}
