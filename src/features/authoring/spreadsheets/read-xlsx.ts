import type { Cell, Sheet } from '../../../domain/bulk/sheet.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import { Refusal } from '../../../domain/errors.js';
import { unreadable } from './faults.js';
import { readNumberFormats } from './number-formats.js';
import { type Attributes, isTrue, type OfficePackage, openPackage } from './office-package.js';
import { readWorksheet } from './read-worksheet.js';
import { type Book, storedText } from './stored-cells.js';

export function readXlsx(bytes: Buffer, locale: Locale): Promise<Sheet[]> {
  return openPackage(bytes)
    .then((file) => sheetsOf(file, locale))
    .catch((error) => {
      throw error instanceof Refusal ? error : unreadable('damaged');
    });
}

async function sheetsOf(file: OfficePackage, locale: Locale): Promise<Sheet[]> {
  const main = (await file.relationshipsOf('')).find(({ kind }) => kind === 'officeDocument')?.part;
  if (!main?.toLowerCase().endsWith('.xml')) throw unreadable('other_format');
  const { tabs, view, properties, calculation } = await readWorkbook(file, main);
  if (tabs.length === 0) throw unreadable('other_format');
  const related = await file.relationshipsOf(main);
  const [strings, styles] = ['sharedStrings', 'styles'].map((wanted) => related.find(({ kind }) => kind === wanted));
  const book: Book = {
    locale,
    epoch: isTrue(properties.date1904) ? 1904 : 1900,
    calculatesOnOpening: isTrue(calculation.fullCalcOnLoad),
    // A program that writes each text in its cell may still name a part of shared ones.
    strings: strings && file.has(strings.part) ? await readSharedStrings(file, strings.part) : [],
    formats: styles ? await readNumberFormats(file, styles.part, locale) : [],
  };
  const sheets: Sheet[] = [];
  for (const [index, { name = '', state = 'visible', 'r:id': partId }] of tabs.entries()) {
    const content = related.find(({ id }) => id === partId);
    if (state !== 'visible') continue;
    if (!content) throw unreadable('damaged');
    if (content.kind !== 'worksheet') continue;
    const active = index === Number(view?.activeTab ?? 0);
    sheets.push({ name, ...(await readWorksheet(file, content.part, book)), delimited: false, active });
  }
  return sheets;
}

interface Workbook {
  tabs: Attributes[];
  view?: Attributes;
  properties: Attributes;
  calculation: Attributes;
}

async function readWorkbook(file: OfficePackage, part: string): Promise<Workbook> {
  const workbook: Workbook = { tabs: [], properties: {}, calculation: {} };
  await file.visit(part, {
    open: {
      'sheets/sheet': (tab) => workbook.tabs.push(tab),
      'bookViews/workbookView': (view) => {
        workbook.view ??= view;
      },
      workbookPr: (properties) => Object.assign(workbook.properties, properties),
      calcPr: (calculation) => Object.assign(workbook.calculation, calculation),
    },
  });
  return workbook;
}

async function readSharedStrings(file: OfficePackage, part: string): Promise<Cell[]> {
  const strings: Cell[] = [];
  const runs: string[] = [];
  const keep = (run: string): number => runs.push(run);
  await file.visit(part, {
    close: { 'si/t': keep, 'si/r/t': keep, si: () => strings.push(storedText(runs.splice(0).join(''))) },
  });
  return strings;
}
