export type PdfRefusalCode = 'file_not_pdf' | 'pdf_corrupt' | 'pdf_password_protected' | 'pdf_too_complex';

/** The file is at fault, not the server. The message is a sentence for the sender that names the file. */
export class PdfRefusal extends Error {
  constructor(
    readonly code: PdfRefusalCode,
    message: string,
  ) {
    super(message);
    this.name = 'PdfRefusal';
  }

  /** For the answer to a request. Only the code and the message cross threads, so the page is read from that. */
  get details(): { param: string; meta?: { cause: string; page: number | null } } {
    const found = this.message.match(READ_DIFFERENTLY);
    const page = found?.[1] ? Number(found[1]) : null;
    return { param: 'file', ...(found && { meta: { cause: 'read_differently', page } }) };
  }
}

/**
 * The words that follow a file's name in a refusal. `what` may hold no number but the page's, which is read back from
 * the message.
 */
export const readDifferently = (what: string): string =>
  `is not read alike by all viewers: ${what}. Print it to a new PDF, and send that`;
const READ_DIFFERENTLY = new RegExp(`${readDifferently('[^\\d"]*(\\d*)[^\\d"]*')}\\.$`);

export function quoteNames(files: { name: string }[]): string {
  return files.map((file) => `"${file.name}"`).join(', ');
}
