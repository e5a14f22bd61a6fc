import { Eraser } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import SignaturePad from 'signature_pad';
import { Button } from '../button';
import { useUiText } from '../messages';
import { useElementWidth } from '../use-element-width';
import { base64Of, type CapturedMark, croppedToInk } from './mark';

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

/** What had been drawn before the pad opened. New strokes are added to it. */
interface Earlier {
  image: HTMLImageElement;
  /** In widths of the pad. */
  width: number;
}

/** At the size at which it was drawn, if this pad has the room. */
async function earlierDrawing(base64: string, canvas: HTMLCanvasElement): Promise<Earlier> {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
  await image.decode();
  const asDrawn = image.width / (canvas.clientWidth * pixelRatio());
  return { image, width: Math.min(asDrawn, 1, (HEIGHT_PER_WIDTH * image.width) / image.height) };
}

/** Resizing wipes a canvas, as when a phone is turned, so everything is drawn again to scale. */
function repaint(canvas: HTMLCanvasElement, pad: SignaturePad, width: number, earlier: Earlier | null): void {
  const ratio = pixelRatio();
  const growth = (width * ratio) / canvas.width;
  const strokes = pad.toData().map((stroke) => ({
    ...stroke,
    points: stroke.points.map((point) => ({ ...point, x: point.x * growth, y: point.y * growth })),
  }));
  canvas.width = width * ratio;
  canvas.height = width * HEIGHT_PER_WIDTH * ratio;
  const context = canvas.getContext('2d');
  pad.clear();
  if (earlier) {
    const across = earlier.width * canvas.width;
    const down = (across * earlier.image.height) / earlier.image.width;
    // On whole pixels, or the ink would blur a little each time that the pad is opened.
    const [left, top] = [Math.round((canvas.width - across) / 2), Math.round((canvas.height - down) / 2)];
    context?.drawImage(earlier.image, left, top, across, down);
  }
  context?.scale(ratio, ratio);
  pad.fromData(strokes, { clear: false });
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
  const [initial] = useState(value);
  const [earlier, setEarlier] = useState<Earlier | null>(null);
  const width = useElementWidth(canvas);

  useEffect(() => {
    if (!canvas.current || initial?.kind !== 'drawn') return;
    void earlierDrawing(initial.image_base64, canvas.current).then(setEarlier);
  }, [initial]);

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
    if (canvas.current && pad && width > 0) repaint(canvas.current, pad, width, earlier);
  }, [pad, width, earlier]);

  function clear(): void {
    pad?.clear();
    setEarlier(null);
    setTouched(false);
    onChange(null);
  }

  return (
    // Twice the height that a short screen has left, under a title and over the button.
    <div className="mx-auto short:max-w-[calc(200dvh-240px)]">
      <div className="relative overflow-hidden rounded-xl border border-line-strong bg-paper select-none">
        <div className="absolute inset-x-[20px] bottom-1/4 border-b border-dashed border-line-strong" />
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
      <div className="mt-1 -mb-3 text-right short:mt-0 short:-mb-2">
        <Button variant="ghost" size="sm" icon={Eraser} onClick={clear}>
          {t('signature.clear')}
        </Button>
      </div>
    </div>
  );
}
