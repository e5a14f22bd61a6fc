import { Eraser } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import SignaturePad from 'signature_pad';
import { Button } from '../button';
import { useUiText } from '../messages';
import { useElementWidth } from '../use-element-width';
import { base64Of, type CapturedMark, croppedToInk } from './mark';
import { MarkView } from './mark-view';

const PEN = { penColor: '#17275c', minWidth: 1.3, maxWidth: 3, minDistance: 2 };
const HEIGHT_PER_WIDTH = 0.5;
/** Anything smaller is a slip of the finger. */
const MIN_EXTENT = 16;

const pixelRatio = (): number => Math.max(2, devicePixelRatio);

function drawnMark(pad: HTMLCanvasElement): CapturedMark | null {
  const ink = croppedToInk(pad);
  if (!ink || Math.max(ink.width, ink.height) < MIN_EXTENT * pixelRatio()) return null;
  return { kind: 'drawn', image_base64: base64Of(ink) };
}

/** Resizing wipes a canvas, as when a phone is turned, so the strokes are drawn again to scale. */
function resize(canvas: HTMLCanvasElement, pad: SignaturePad, width: number): void {
  const ratio = pixelRatio();
  const growth = (width * ratio) / canvas.width;
  const strokes = pad.toData().map((stroke) => ({
    ...stroke,
    points: stroke.points.map((point) => ({ ...point, x: point.x * growth, y: point.y * growth })),
  }));
  canvas.width = width * ratio;
  canvas.height = width * HEIGHT_PER_WIDTH * ratio;
  canvas.getContext('2d')?.scale(ratio, ratio);
  pad.fromData(strokes);
}

export function DrawPad({
  value,
  onChange,
}: {
  value: CapturedMark | null;
  onChange: (mark: CapturedMark | null) => void;
}): ReactNode {
  const t = useUiText();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pad, setPad] = useState<SignaturePad | null>(null);
  const [touched, setTouched] = useState(false);
  const width = useElementWidth(canvas);

  useEffect(() => {
    if (!canvas.current) return;
    const created = new SignaturePad(canvas.current, PEN);
    created.addEventListener('beginStroke', () => setTouched(true));
    setPad(created);
    return () => created.off();
  }, []);

  useEffect(() => {
    const report = () => canvas.current && onChange(drawnMark(canvas.current));
    pad?.addEventListener('endStroke', report);
    return () => pad?.removeEventListener('endStroke', report);
  }, [pad, onChange]);

  useEffect(() => {
    if (canvas.current && pad && width > 0) resize(canvas.current, pad, width);
  }, [pad, width]);

  function clear(): void {
    pad?.clear();
    setTouched(false);
    onChange(null);
  }

  return (
    <div>
      <div className="relative overflow-hidden rounded-xl border border-line-strong bg-paper select-none">
        <div className="absolute inset-x-[20px] bottom-1/4 border-b border-dashed border-line-strong" />
        {!touched && value && (
          <MarkView mark={value} label={t('signature.preview')} className="absolute inset-[16px]" />
        )}
        {!touched && !value && (
          <p className="absolute inset-x-[20px] top-0 bottom-1/4 grid place-items-center text-center text-sm text-muted">
            {t('signature.drawHint')}
          </p>
        )}
        <canvas
          ref={canvas}
          role="img"
          aria-label={t('signature.pad')}
          className="relative block w-full cursor-crosshair"
        />
      </div>
      <div className="mt-1 -mb-3 text-right">
        <Button variant="ghost" size="sm" icon={Eraser} onClick={clear}>
          {t('signature.clear')}
        </Button>
      </div>
    </div>
  );
}
