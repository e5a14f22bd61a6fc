import { PenLine, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from '../../../ui/button';
import { initialsOf } from '../../../ui/signature/initials';
import type { CapturedMark } from '../../../ui/signature/mark';
import { MarkView } from '../../../ui/signature/mark-view';
import { SignatureCapture } from '../../../ui/signature/signature-capture';
import { type Answer, api } from '../../kit/api';
import { ConfirmDialog, FormDialog } from '../../kit/dialogs';
import { Section } from '../../kit/page';
import { useAction } from '../../kit/queries';
import { useText } from './messages';

interface SlotProps {
  profile: Answer<'GET /profile'>;
  slot: 'signature' | 'initials';
}

export function SavedMarks({ profile }: Pick<SlotProps, 'profile'>): ReactNode {
  const t = useText();
  return (
    <Section title={t('marks.title')} description={t('marks.lead')}>
      <div className="grid gap-5 sm:grid-cols-[3fr_2fr]">
        <Slot profile={profile} slot="signature" />
        <Slot profile={profile} slot="initials" />
      </div>
    </Section>
  );
}

function Slot({ profile, slot }: SlotProps): ReactNode {
  const t = useText();
  const [open, setOpen] = useState<'capture' | 'remove' | null>(null);
  const mark = profile[slot];
  const dialog = { profile, slot, onClose: () => setOpen(null) };
  return (
    <div className="min-w-0">
      <div className="grid h-28 grid-cols-1 place-items-center rounded-xl border border-dashed border-line-strong/60 bg-paper px-4">
        {mark ? (
          <MarkView mark={mark} label={t(`marks.${slot}.name`)} className="h-16 w-full" />
        ) : (
          <p className="text-center text-sm text-muted">{t(`marks.${slot}.none`)}</p>
        )}
      </div>
      <div className="mt-2 flex min-h-10 items-center justify-between">
        <Button variant="secondary" size="sm" icon={PenLine} onClick={() => setOpen('capture')}>
          {t(`marks.${slot}.${mark ? 'change' : 'create'}`)}
        </Button>
        {mark && (
          <IconButton
            icon={Trash2}
            label={t(`marks.${slot}.remove`)}
            onClick={() => setOpen('remove')}
            className="*:size-[18px] *:text-muted"
          />
        )}
      </div>
      {open === 'capture' && <CaptureDialog {...dialog} />}
      {open === 'remove' && <RemoveDialog {...dialog} />}
    </div>
  );
}

function CaptureDialog({ profile, slot, onClose }: SlotProps & { onClose: () => void }): ReactNode {
  const t = useText();
  const [mark, setMark] = useState<CapturedMark | null>(null);
  const save = useAction(() => api('PATCH /profile', { version: profile.version, body: { [slot]: mark } }), {
    done: t(`marks.${slot}.saved`),
    onDone: onClose,
  });
  return (
    <FormDialog
      title={t(`marks.${slot}.name`)}
      action={save}
      disabled={!mark}
      unsaved={mark !== null}
      onClose={onClose}
    >
      <SignatureCapture
        initial={null}
        suggestedText={slot === 'signature' ? profile.name : initialsOf(profile.name)}
        onChange={setMark}
      />
    </FormDialog>
  );
}

function RemoveDialog({ profile, slot, onClose }: SlotProps & { onClose: () => void }): ReactNode {
  const t = useText();
  const remove = useAction(() => api('PATCH /profile', { version: profile.version, body: { [slot]: null } }), {
    onDone: onClose,
  });
  const title = t(`marks.${slot}.remove`);
  return (
    <ConfirmDialog
      danger
      title={`${title}?`}
      description={t(`marks.${slot}.removeLead`)}
      submit={title}
      action={remove}
      onClose={onClose}
    />
  );
}
