import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Checkbox } from '../../ui/fields';
import { RefusalAlert } from '../kit/refusal';
import { MarkedDocument } from './marked-document';
import { useText } from './messages';
import type { Waiting } from './types';
import { useSigningPage } from './use-signing-page';

interface ReaderProps {
  items: Waiting[];
  item: Waiting;
  chosen: boolean;
  onChoose: (chosen: boolean) => void;
  onSeen: (signerIds: string[]) => void;
  /** Null closes the reader. */
  onShow: (id: string | null) => void;
}

/** One document after another, each with its own tick. */
export function Reader({ items, item, chosen, onChoose, onSeen, onShow }: ReaderProps): ReactNode {
  const t = useText();
  const { id, title, message, obstacle } = item;
  const page = useSigningPage(id);
  const index = items.indexOf(item);
  const [previous, next] = [items[index - 1], items[index + 1]];
  return (
    <Dialog
      wide
      eyebrow={t('reader.position', { number: index + 1, total: items.length })}
      title={title}
      description={message}
      onClose={() => onShow(null)}
    >
      <MarkedDocument key={id} id={id} onSeen={onSeen} />
      <RefusalAlert error={page.error} className="mt-4" />
      <div className="mt-4 flex flex-wrap items-center gap-x-4 gap-y-2">
        <Checkbox
          className="flex-1 basis-52"
          label={obstacle ? t(`obstacle.${obstacle}`) : t('reader.choose')}
          disabled={obstacle !== null}
          checked={chosen}
          onChange={({ target }) => onChoose(target.checked)}
        />
        <Button variant="ghost" size="sm" busy={page.busy} onClick={() => page.run()}>
          {t('reader.page')}
        </Button>
        <div className="ml-auto flex">
          <IconButton
            repeatable
            icon={ChevronLeft}
            label={t('reader.previous')}
            disabled={!previous}
            onClick={() => onShow(previous?.id ?? null)}
          />
          <IconButton
            repeatable
            icon={ChevronRight}
            label={t('reader.next')}
            disabled={!next}
            onClick={() => onShow(next?.id ?? null)}
          />
        </div>
      </div>
    </Dialog>
  );
}
