export interface SheetRow {
  label: string;
  value: string;
}

export interface SheetColumn {
  title: string;
  /** This column's part of the table's width; the parts add up to 1. */
  share: number;
}

export type SheetBlock =
  | { kind: 'cover'; title: string; subject: string; codeLabel: string; code: string; url: string }
  | { kind: 'heading'; text: string }
  | { kind: 'paragraph'; text: string; lead?: string }
  /** A remark that the reader must not miss. */
  | { kind: 'note'; text: string }
  | { kind: 'rows'; rows: SheetRow[] }
  /** `handwriting` names an entry of the `handwritings` that travel with the sheet. */
  | { kind: 'person'; name: string; caption: string; handwriting: string | null; rows: SheetRow[] }
  /** A cell's lines after its first are set as secondary text. */
  | { kind: 'table'; columns: SheetColumn[]; rows: string[][] };

export interface Sheet {
  title: string;
  /** A BCP 47 tag. */
  language: string;
  /** Runs along the top of every page but the first. */
  header: string;
  footer: string;
  /** With `{page}` and `{pages}` in it. */
  pageLabel: string;
  /** Follows the cover, if some character could not be printed. */
  unprintableNote?: string;
  /** Drawn over every page. */
  watermark?: string;
  blocks: SheetBlock[];
}
