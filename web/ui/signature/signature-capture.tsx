import { ImageUp, Keyboard, PenLine } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { FieldError, TextField } from '../fields';
import { FileButton } from '../file-button';
import { useUiText } from '../messages';
import { DrawPad } from './draw-pad';
import { type CapturedMark, markFromImage } from './mark';
import { MarkView } from './mark-view';

const METHODS = [
  { kind: 'drawn', icon: PenLine },
  { kind: 'typed', icon: Keyboard },
  { kind: 'uploaded', icon: ImageUp },
] as const;

interface SignatureCaptureProps {
  /** Where to start from. Later changes to it are ignored. */
  initial: CapturedMark | null;
  /** What "type" starts with: the person's name, or their initials. */
  suggestedText: string;
  textLabel?: string;
  /** The mark of the method on screen, or null while that is empty. */
  onChange: (mark: CapturedMark | null) => void;
}

function typedMark(text: string): CapturedMark | null {
  return text.trim() ? { kind: 'typed', text: text.trim() } : null;
}

/** Draw, type or upload. Each method keeps its own work while another is tried. */
export function SignatureCapture({ initial, suggestedText, textLabel, onChange }: SignatureCaptureProps): ReactNode {
  const t = useUiText();
  const [method, setMethod] = useState<string>(initial?.kind ?? 'drawn');
  const [text, setText] = useState(initial?.kind === 'typed' ? initial.text : suggestedText);
  const [images, setImages] = useState<Record<string, CapturedMark | null>>(initial ? { [initial.kind]: initial } : {});

  function choose(next: string): void {
    setMethod(next);
    onChange(next === 'typed' ? typedMark(text) : (images[next] ?? null));
  }

  function keep(kind: CapturedMark['kind'], mark: CapturedMark | null): void {
    setImages({ ...images, [kind]: mark });
    onChange(mark);
  }

  return (
    <Tabs.Root
      value={method}
      onValueChange={choose}
      className="short:grid short:grid-cols-[auto_minmax(0,1fr)] short:items-start short:gap-3"
    >
      <Tabs.List
        aria-label={t('signature.method')}
        className="mb-4 flex flex-wrap gap-1 rounded-xl bg-sunken p-1 short:mb-0 short:flex-col"
      >
        {METHODS.map(({ kind, icon: Icon }) => (
          <Tabs.Trigger
            key={kind}
            value={kind}
            className="flex min-h-10 flex-1 items-center justify-center gap-1.5 rounded-lg px-1.5 text-sm font-medium text-muted aria-selected:bg-white aria-selected:text-ink aria-selected:shadow-sheet"
          >
            <Icon aria-hidden className="size-4 shrink-0" />
            {t(`signature.${kind}`)}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content value="drawn" tabIndex={-1}>
        <DrawPad value={images.drawn ?? null} onChange={(mark) => keep('drawn', mark)} />
      </Tabs.Content>
      <Tabs.Content value="typed" tabIndex={-1} className="space-y-3">
        <TextField
          label={textLabel ?? t('signature.text')}
          value={text}
          maxLength={200}
          autoComplete="off"
          onChange={({ target }) => {
            setText(target.value);
            onChange(typedMark(target.value));
          }}
        />
        <Preview mark={typedMark(text)} />
      </Tabs.Content>
      <Tabs.Content value="uploaded" tabIndex={-1}>
        <ImagePicker value={images.uploaded ?? null} onChange={(mark) => keep('uploaded', mark)} />
      </Tabs.Content>
    </Tabs.Root>
  );
}

function Preview({ mark }: { mark: CapturedMark | null }): ReactNode {
  const t = useUiText();
  return (
    <div className="h-[104px] rounded-xl border border-line bg-paper p-[16px]">
      {mark && <MarkView mark={mark} label={t('signature.preview')} className="size-full" />}
    </div>
  );
}

function ImagePicker({
  value,
  onChange,
}: {
  value: CapturedMark | null;
  onChange: (mark: CapturedMark) => void;
}): ReactNode {
  const t = useUiText();
  const [unreadable, setUnreadable] = useState(false);
  const [busy, setBusy] = useState(false);

  function read(file: File): void {
    setUnreadable(false);
    setBusy(true);
    void markFromImage(file)
      .then(onChange, () => setUnreadable(true))
      .finally(() => setBusy(false));
  }

  return (
    <div className="space-y-3 rounded-xl border border-dashed border-line-strong p-[20px] text-center">
      {value && <Preview mark={value} />}
      <p role="status" className="text-sm text-muted">
        {t(value ? 'signature.uploadResult' : 'signature.uploadHint')}
      </p>
      <FileButton variant="secondary" icon={ImageUp} accept="image/png,image/jpeg" busy={busy} onFile={read}>
        {t(value ? 'signature.replace' : 'signature.choose')}
      </FileButton>
      {unreadable && <FieldError>{t('signature.unreadable')}</FieldError>}
    </div>
  );
}
