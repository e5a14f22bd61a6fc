import { buffer } from 'node:stream/consumers';
import iconv from 'iconv-lite';
import { vi } from 'vitest';
import { ZipFile } from 'yazl';
import { ifMatch } from './console.js';
import { succeeded } from './http.js';

/** As Excel in Brazil saves "CSV (separado por vírgulas)": semicolons, Windows-1252, and every row equally wide. */
export function excelCsv(rows: string[][]): Buffer {
  const width = Math.max(...rows.map(({ length }) => length));
  const quoted = (cell = '') => (/[;"\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = rows.map((row) => `${Array.from({ length: width }, (_, index) => quoted(row[index])).join(';')}\r\n`);
  return iconv.encode(lines.join(''), 'windows-1252');
}

export function zipOf(files: Record<string, Uint8Array | string>): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

/** A valid CPF for each number. Small numbers give leading zeros. */
export function cpfOf(number: number): string {
  const withCheck = (digits: string) =>
    digits +
    ((([...digits].reduce((sum, digit, at) => sum + Number(digit) * (digits.length + 1 - at), 0) * 10) % 11) % 10);
  return withCheck(withCheck(String(number).padStart(9, '0')));
}

export const LEASE_HEADER = ['Nome do inquilino', 'E-mail do inquilino', 'Imóvel', 'Aluguel'];

/** A spreadsheet for `makeTemplate`'s lease. Each tenant's address is `<tag><n>@example.com`. */
export function leases(count: number, tag = 'inquilino'): Buffer {
  const row = (_, n: number) => [`José Conceição ${n}`, `${tag}${n}@example.com`, `Apto. ${n}`, 'R$ 1.500,00'];
  return excelCsv([LEASE_HEADER, ...Array.from({ length: count }, row)]);
}

export function spreadsheetForm(bytes: Uint8Array, name = 'contratos.csv') {
  const body = new FormData();
  body.append('file', new Blob([bytes]), name);
  return { body };
}

/** Uploads a spreadsheet, and gives the steps that follow as the console takes them. */
export async function uploadBulk(client, templateId: string, bytes: Uint8Array, name?: string) {
  const { id } = succeeded(await client.post(`/templates/${templateId}/bulk-sends`, spreadsheetForm(bytes, name)));
  const path = `/bulk-sends/${id}`;
  const read = async (part = '') => succeeded(await client.get(path + part));
  const edit = async (verb: string, part: string, options = {}) =>
    client[verb](path + part, { ...options, ...ifMatch((await read()).version) });
  const until = (test: (bulk) => boolean) =>
    vi.waitUntil(() => read().then((bulk) => test(bulk) && bulk), { timeout: 100_000, interval: 50 });
  const idle = () => until(({ status }) => status !== 'checking' && status !== 'sending');
  async function requestCheck(changes = {}) {
    const { sheet, headerRow, matching } = await read('/columns');
    return edit('post', '/check', { json: { sheet, headerRow, matching, ...changes } });
  }
  const start = (json = {}) => edit('post', '/start', { json });
  return {
    id,
    path,
    read,
    edit,
    until,
    idle,
    requestCheck,
    start,
    check: (changes = {}) => requestCheck(changes).then(succeeded).then(idle),
    send: (json = {}) => start(json).then(succeeded).then(idle),
    /** As `C5 It is not a valid CPF.`, with only the first sentence. */
    async faults(status = 'faulty') {
      const { items } = await read(`/rows?status=${status}&locale=en`);
      return items.flatMap(({ number, faults }) =>
        faults.map(({ column, text }) => `${column ?? ''}${number} ${text.split(/(?<=\.) /)[0]}`),
      );
    },
  };
}
