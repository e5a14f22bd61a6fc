import type { Locale } from '../../../domain/envelopes/envelope.js';
import type { Attributes, OfficePackage } from './office-package.js';

const CURRENCY: Record<Locale, string> = { 'pt-BR': '"R$ "', en: '"$"' };

/** The formats that a file names by number alone. Those of money mean the reader's own currency. */
function builtInFormats(locale: Locale): Record<string, string> {
  const [whole, cents] = [`${CURRENCY[locale]}#,##0`, `${CURRENCY[locale]}#,##0.00`];
  return {
    1: '0',
    2: '0.00',
    3: '#,##0',
    4: '#,##0.00',
    5: whole,
    6: whole,
    7: cents,
    8: cents,
    9: '0%',
    10: '0.00%',
    11: '0.00E+00',
    12: '# ?/?',
    13: '# ??/??',
    14: 'm/d/yy',
    15: 'd-mmm-yy',
    16: 'd-mmm',
    17: 'mmm-yy',
    18: 'h:mm AM/PM',
    19: 'h:mm:ss AM/PM',
    20: 'h:mm',
    21: 'h:mm:ss',
    22: 'm/d/yy h:mm',
    37: '#,##0;(#,##0)',
    38: '#,##0;(#,##0)',
    39: '#,##0.00;(#,##0.00)',
    40: '#,##0.00;(#,##0.00)',
    41: '#,##0;(#,##0);"-"',
    42: `${whole};-${whole};${CURRENCY[locale]}"-"`,
    43: '#,##0.00;(#,##0.00);"-"',
    44: `${cents};-${cents};${CURRENCY[locale]}"-"`,
    45: 'mm:ss',
    46: '[h]:mm:ss',
    47: 'mm:ss.0',
    48: '##0.0E+0',
    49: '@',
  };
}

/** The number format of each style, by the index that a cell gives. */
export async function readNumberFormats(file: OfficePackage, part: string, locale: Locale): Promise<string[]> {
  const formats = new Map(Object.entries(builtInFormats(locale)));
  const ids: string[] = [];
  const open = {
    'numFmts/numFmt': ({ numFmtId = '', formatCode = '' }: Attributes) => formats.set(numFmtId, formatCode),
    'cellXfs/xf': ({ numFmtId = '' }: Attributes) => ids.push(numFmtId),
  };
  await file.visit(part, { open });
  return ids.map((id) => formats.get(id) || 'General');
}
