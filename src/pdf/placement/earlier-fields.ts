import { type Rectangle, spanning } from '../document/geometry.js';
import { dictsIn, numbersIn } from '../document/values.js';
import { fieldEntry, fieldType, isWidget } from '../intake/forms/fields.js';
import { openUpload } from '../intake/read/open-upload.js';
import type { SealInput, SealOutput } from '../sealing-types.js';

/** A field of an upload that came signed. `page` is of the sealed file. */
export interface EarlierField {
  page: number;
  rectangle: Rectangle;
  isSignature: boolean;
}

/** Read from the uploads, since sealing may have turned these fields into page content. */
export async function earlierFields(
  { files, maxPages, search }: SealInput,
  { earlierSignatures, pagesPerFile }: SealOutput,
): Promise<EarlierField[]> {
  const found: EarlierField[][] = [];
  for (const [index, file] of files.entries()) {
    if (!search?.ink || !earlierSignatures.some(({ fileName }) => fileName === file.name)) continue;
    const { tree, resolve } = await openUpload(file, maxPages);
    const before = pagesPerFile.slice(0, index).reduce((sum, pages) => sum + pages, 0);
    for (const [at, { dict }] of tree.pages.entries()) {
      const widgets = dictsIn(dict.get('Annots', resolve), resolve).filter((one) => isWidget(one, resolve));
      found.push(
        widgets.map((widget) => ({
          page: before + at + 1,
          rectangle: spanning(numbersIn(widget.get('Rect', resolve), resolve)),
          isSignature: fieldType(widget, resolve) === 'Sig' && fieldEntry(widget, 'V', resolve) !== undefined,
        })),
      );
    }
  }
  return found.flat();
}
