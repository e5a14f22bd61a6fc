import { create as createQrCode } from 'qrcode';
import type { Canvas } from '../draw/canvas.js';
import type { Box } from '../draw/types.js';
import { figure, gap, heightOf, panel, paragraph, type Strip } from './strips.js';
import { COLOUR, PAGE, RIGHT, STYLE, TEXT_WIDTH } from './style.js';
import type { SheetBlock } from './types.js';

const QR_SIDE = 84;
export const QR_BOX: Box = { x: RIGHT - QR_SIDE, y: PAGE.firstTop + 6, width: QR_SIDE, height: QR_SIDE };

export function cover({ title, subject, codeLabel, code, url }: SheetBlock & { kind: 'cover' }): Strip[] {
  const width = TEXT_WIDTH - QR_SIDE - 24;
  const text = [
    ...paragraph(title, STYLE.title, { width, type: 'H1' }),
    ...paragraph(subject, STYLE.subject, { width }),
    gap(7),
    ...paragraph(codeLabel, STYLE.label, { width }),
    ...paragraph(code, STYLE.code, { width }),
    ...paragraph(url, STYLE.link, { width }),
  ];
  const rest = gap(Math.max(0, QR_SIDE + 6 - heightOf(text)));
  return [panel([...text, rest, figure(`QR: ${url}`, (canvas) => drawQrCode(canvas, url))]), gap(9)];
}

function drawQrCode(canvas: Canvas, url: string): void {
  const { modules } = createQrCode(url, { errorCorrectionLevel: 'M' });
  const side = QR_SIDE / modules.size;
  const runs: Box[] = [];
  for (let row = 0; row < modules.size; row++) {
    for (let column = 0; column < modules.size; column++) {
      const start = column;
      while (column < modules.size && modules.get(row, column)) column++;
      const width = (column - start) * side;
      if (width > 0) runs.push({ x: QR_BOX.x + start * side, y: QR_BOX.y + row * side, width, height: side });
    }
  }
  canvas.fill(runs, COLOUR.black);
}
