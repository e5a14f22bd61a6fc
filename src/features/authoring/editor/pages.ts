import type { Place } from '../../../domain/fields/fields.js';

/** A file that could not be read has no pages. */
interface Paged {
  id: string;
  pages: number | null;
}

export function pageCount(files: Paged[]): number {
  return files.reduce((sum, { pages }) => sum + (pages ?? 0), 0);
}

/** Pages count through all the files, so fields follow their file to its new place, and go when it goes. */
export function followFiles<Placed extends Place>(fields: Placed[], before: Paged[], after: Paged[]): Placed[] {
  return before.flatMap((file, index) => {
    const newIndex = after.findIndex(({ id }) => id === file.id);
    if (newIndex < 0) return [];
    const [from, to] = [pageCount(before.slice(0, index)), pageCount(after.slice(0, newIndex))];
    return fields
      .filter(({ page }) => page > from && page <= from + (file.pages ?? 0))
      .map((field) => ({ ...field, page: field.page - from + to }));
  });
}
