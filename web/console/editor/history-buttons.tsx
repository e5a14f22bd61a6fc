import { Redo2, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { IconButton } from '../../ui/button';
import { useChangeText } from './change-messages';
import { type History, isTextField, type Way } from './timeline';

const BUTTONS = [
  ['undo', Undo2, 'Control+Z Meta+Z'],
  ['redo', Redo2, 'Control+Shift+Z Meta+Shift+Z Control+Y'],
] as const;

function wayOf({ key, ctrlKey, metaKey, shiftKey, altKey, target }: KeyboardEvent): Way | undefined {
  // A text field has its own undo, and a dialog hides what would change.
  if (!(ctrlKey || metaKey) || altKey || isTextField(target) || document.querySelector('[role=dialog]'))
    return undefined;
  if (key.toLowerCase() === 'z') return shiftKey ? 'redo' : 'undo';
  return ctrlKey && key.toLowerCase() === 'y' ? 'redo' : undefined;
}

export function HistoryButtons({ history }: { history: History }): ReactNode {
  const t = useChangeText();
  const possible = (way: Way): boolean => history.can(way) && !history.busy;
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      const way = wayOf(event);
      if (!way) return;
      event.preventDefault();
      if (possible(way)) history.go(way);
    }
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
  return (
    <div className="flex items-center">
      {BUTTONS.map(([way, icon, keys]) => (
        // Not `disabled`, which would drop the keyboard's focus at either end.
        <IconButton
          key={way}
          repeatable
          icon={icon}
          label={t(way)}
          aria-keyshortcuts={keys}
          aria-disabled={!possible(way)}
          className="aria-disabled:opacity-35"
          onClick={() => possible(way) && history.go(way)}
        />
      ))}
    </div>
  );
}
