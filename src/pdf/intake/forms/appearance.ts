import type { PdfDict, PdfStream } from '@libpdf/core';
import { dict, packSyntax, stream } from '../../document/objects.js';
import { bufferOf, listOf } from '../../document/values.js';
import { decode } from '../read/inflation.js';
import { canPrint, DINGBATS, type FieldFonts } from './field-fonts.js';
import { fieldEntry, fieldType } from './fields.js';
import { borderWidth, frame } from './frame.js';
import { comb, listBox, paragraphs, singleLine, type TextStyle } from './set-text.js';
import { fieldNumber, hasFlag, optionsOf, rectangleOf, stateOf, storedAppearance, textOf } from './widget.js';

const MOST_CELLS = 500;
const TICK = '4';
const DOT = 'l';

/** What a viewer shows for the widget: its stored appearance, or else one drawn from its value. */
export function appearanceOf(widget: PdfDict, form: PdfDict, fonts: FieldFonts): PdfStream | undefined {
  const stored = storedAppearance(widget);
  if (stored) return isStale(widget, stored, form) ? draw(widget, form, fonts) : stored;
  // A box with appearances for other states only is simply blank in this one.
  return fieldType(widget) === 'Btn' && widget.getDict('AP')?.has('N') ? undefined : draw(widget, form, fonts);
}

/** Programs that fill forms often change the value alone, and ask the viewer to draw it. */
function isStale(widget: PdfDict, stored: PdfStream, form: PdfDict): boolean {
  if (!form.getBool('NeedAppearances')?.value || !['Tx', 'Ch'].includes(fieldType(widget) ?? '')) return false;
  if (!fieldEntry(widget, 'V')) return false;
  // Redrawn, Thai or Hindi would print as replacement characters, so there an appearance with any text in it is trusted.
  if (canPrint(shownText(widget))) return true;
  return !/[^(<\s]\s*[)>\]]\s*T[jJ]/.test(bufferOf(decode(stored)).toString('latin1'));
}

function shownText(widget: PdfDict): string {
  const value = textOf(listOf(fieldEntry(widget, 'V'))[0]);
  const type = fieldType(widget);
  if (type === 'Tx') return hasFlag(widget, 'password') ? '*'.repeat(value.length) : value;
  if (type === 'Ch') return optionsOf(widget).find((option) => option.value === value)?.label ?? value;
  if (type !== 'Btn') return '';
  const caption = textOf(widget.getDict('MK')?.get('CA'));
  if (hasFlag(widget, 'pushButton')) return caption;
  const isOn = hasFlag(widget, 'radio') ? widget.has('AS') && stateOf(widget) !== 'Off' : stateOf(widget) !== 'Off';
  return isOn ? caption || (hasFlag(widget, 'radio') ? DOT : TICK) : '';
}

function draw(widget: PdfDict, form: PdfDict, fonts: FieldFonts): PdfStream {
  const box = rectangleOf(widget.get('Rect'));
  const turns = Math.round((widget.getDict('MK')?.getNumber('R')?.value ?? 0) / 90) & 3;
  const [width, height] = turns % 2 === 0 ? [box.width, box.height] : [box.height, box.width];
  const [cos = 1, sin = 0] = [[1, 0, -1, 0][turns], [0, 1, 0, -1][turns]];

  const defaults = textOf(fieldEntry(widget, 'DA') ?? form.get('DA'));
  const [, fontName = '', size = '0'] = /\/(\S+)\s+([\d.]+)\s+Tf/.exec(defaults) ?? [];
  const ink = /(?:[\d.]+\s+){3}rg|(?:[\d.]+\s+){4}k|[\d.]+\s+g\b/.exec(defaults)?.[0] ?? '0 g';
  const text = shownText(widget)
    .normalize('NFC')
    .replace(/[^\P{Cc}\r\n]/gu, ' ');
  const isButton = fieldType(widget) === 'Btn';
  const labels = isList(widget) ? optionsOf(widget).map((option) => option.label) : [];
  const declared = form.getDict('DR')?.getDict('Font')?.getDict(fontName);
  const font =
    isButton && !hasFlag(widget, 'pushButton') ? DINGBATS : fonts.fontFor(text + labels.join(''), declared, fontName);
  const alignment = isButton ? 1 : (fieldNumber(widget, 'Q') ?? form.getNumber('Q')?.value ?? 0) % 3;

  const cells = hasFlag(widget, 'comb') ? Math.min(MOST_CELLS, Math.max(1, fieldNumber(widget, 'MaxLen') ?? 1)) : 1;
  const style = { font, size: Number(size) || 0, alignment, width, height, border: borderWidth(widget) };
  const content = setValue(widget, text, style, cells);
  return stream(
    {
      BBox: [0, 0, width, height],
      Matrix: [cos, sin, -sin, cos, 0, 0],
      Resources: dict({ Font: content ? font.resources : undefined }),
    },
    packSyntax(`${frame(widget, width, height, cells)}${ink}\n${content}`),
  );
}

const isList = (widget: PdfDict): boolean => fieldType(widget) === 'Ch' && !hasFlag(widget, 'combo');

function setValue(widget: PdfDict, text: string, style: TextStyle, cells: number): string {
  if (isList(widget)) {
    const chosen = listOf(fieldEntry(widget, 'V')).map(textOf);
    const rows = optionsOf(widget).map(({ value, label }) => ({ label, selected: chosen.includes(value) }));
    if (rows.length > 0) return listBox(rows, style);
  }
  if (!text.trim()) return '';
  if (hasFlag(widget, 'multiline')) return paragraphs(text, style);
  const line = text.replace(/[\r\n]+/g, ' ');
  return cells > 1 && line.length <= cells ? comb(line, style, cells) : singleLine(line, style);
}
