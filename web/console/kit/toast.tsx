import { CircleAlert, CircleCheck } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';

interface Toast {
  id: number;
  text: string;
  tone: 'success' | 'danger';
}

const SHOWN_MS = { success: 5000, danger: 10_000 };
const watchers = new Set<() => void>();
let shown: Toast[] = [];
let lastId = 0;

function show(toasts: Toast[]): void {
  shown = toasts;
  for (const watcher of watchers) watcher();
}

function watch(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** So that an earlier act's success is never read as that of one which failed. */
export function withdrawSuccesses(): void {
  show(shown.filter(({ tone }) => tone !== 'success'));
}

export function toast(text: string, tone: Toast['tone'] = 'success'): void {
  const id = ++lastId;
  if (tone === 'danger') withdrawSuccesses();
  show([...shown.filter((other) => other.text !== text).slice(-1), { id, text, tone }]);
  setTimeout(() => show(shown.filter((other) => other.id !== id)), SHOWN_MS[tone]);
}

export function Toasts(): ReactNode {
  const toasts = useSyncExternalStore(watch, () => shown);
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 bottom-5 z-50 flex flex-col items-center gap-2"
    >
      {toasts.map(({ id, text, tone }) => {
        const Icon = tone === 'success' ? CircleCheck : CircleAlert;
        return (
          <p
            key={id}
            className={`flex max-w-md animate-rise gap-2.5 rounded-xl px-4 py-3 text-sm font-medium text-white shadow-raised ${tone === 'success' ? 'bg-ink' : 'bg-danger'}`}
          >
            <Icon aria-hidden className="size-5 shrink-0" />
            <span className="min-w-0">{text}</span>
          </p>
        );
      })}
    </div>
  );
}
