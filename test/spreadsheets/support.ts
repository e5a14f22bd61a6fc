import { DateTime } from 'luxon';
import { guessMatching } from '../../src/domain/bulk/guess-matching.js';
import { readRows } from '../../src/domain/bulk/read-rows.js';
import { columnLetter } from '../../src/domain/bulk/sheet.js';
import { guessHeaderRow, tableOf } from '../../src/domain/bulk/table.js';
import { targetsOf } from '../../src/domain/bulk/targets.js';
import { readSheets } from '../../src/features/authoring/spreadsheets/read-sheets.js';
import { zipOf } from '../support/bulk.js';

export const TODAY = DateTime.fromISO('2026-12-26');

export function targetsFor(slots: string[], variables: string[] = []) {
  return targetsOf({
    files: [{}],
    title: null,
    message: null,
    slots: slots.map((name, index) => ({ id: name, name, level: 'simple', optional: index > 0 })),
    boxes: variables.map((name) => ({ name, required: true, page: 1 })),
  });
}

const LEASE = targetsFor(['Inquilino', 'Fiador'], ['Imóvel', 'Aluguel', 'Reajuste', 'Início']);

/** The first sheet's rows with every guess accepted. Faults are as `C5 not_cpf`. */
export async function rowsIn(file: Buffer | string) {
  const [{ rows, delimited }] = await readSheets(Buffer.from(file), 'pt-BR');
  const table = tableOf(rows, guessHeaderRow(rows, LEASE));
  const layout = { table, delimited, targets: LEASE, matching: guessMatching(LEASE, table.columns) };
  return [...readRows(layout, TODAY)].map(({ number, values, faults }) => ({
    number,
    values: Object.values(values),
    faults: faults.map(({ code, column }) => `${column === undefined ? '' : columnLetter(column)}${number} ${code}`),
  }));
}

export const refusalOf = (reading: Promise<unknown>) =>
  reading.then(
    () => 'read',
    ({ meta }) => [meta.cause, meta.row ?? []].flat().join(' '),
  );

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

const relations = (targets: [type: string, target: string][]) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
    .map(([type, target], index) => `<Relationship Id="rId${index}" Type="${RELATIONS}/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

export const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
export const number = (value: number | string, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
export const row = (cells: string[], attributes = '') => `<row ${attributes}>${cells.join('')}</row>`;

/** A workbook as programs write it: inline strings and no cell addresses. Style n has the nth of `formats`, from 1. */
export function workbook(
  sheets: { rows: string[]; after?: string; state?: string }[],
  { formats = [], properties = '', rewrite = (nameOrXml: string) => nameOrXml } = {},
) {
  const ids = formats.map((format, index) => (typeof format === 'number' ? format : 164 + index));
  const custom = formats.map((format, index) =>
    typeof format === 'number'
      ? ''
      : `<numFmt numFmtId="${ids[index]}" formatCode="${format.replaceAll('"', '&quot;')}"/>`,
  );
  const parts = {
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': relations([
      ...sheets.map((_, n) => ['worksheet', `worksheets/sheet${n}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}">${properties}<sheets>${sheets
      .map(
        ({ state = 'visible' }, n) => `<sheet name="Plan${n + 1}" sheetId="${n + 1}" state="${state}" r:id="rId${n}"/>`,
      )
      .join('')}</sheets></workbook>`,
    'xl/styles.xml': `<styleSheet ${MAIN}><numFmts>${custom.join('')}</numFmts><cellXfs>${[0, ...ids]
      .map((id) => `<xf numFmtId="${id}" applyNumberFormat="1"/>`)
      .join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      sheets.map(({ rows, after = '' }, n) => [
        `xl/worksheets/sheet${n}.xml`,
        `<worksheet ${MAIN}><sheetData>${rows.join('')}</sheetData>${after}</worksheet>`,
      ]),
    ),
  };
  return zipOf(Object.fromEntries(Object.entries(parts).map((part) => part.map(rewrite))));
}
