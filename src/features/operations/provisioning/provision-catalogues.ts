import { z } from 'zod';
import { Refusal } from '../../../domain/errors.js';
import * as input from '../../../domain/input/input.js';
import type { CatalogueEntry, Tx } from '../../../platform/database/index.js';
import { newId } from '../../../platform/ids.js';
import { givenId, listCatalogue } from '../../workspaces/index.js';

const entry = z.strictObject({ id: givenId, name: input.personName });
type Wanted = z.output<typeof entry> & { unit_id?: string };

function assertDistinct(entries: Wanted[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  for (const [index, { id, name, unit_id }] of entries.entries()) {
    for (const [key, value] of [
      ['id', id],
      ['name', `${unit_id}\n${name.toLowerCase()}`],
    ] as const) {
      if (seen.has(key + value)) context.addIssue({ code: 'custom', path: [index, key], message: 'is given twice' });
      seen.add(key + value);
    }
  }
}

export const cataloguesPlan = z.object({
  units: z.array(entry).superRefine(assertDistinct).default([]),
  folders: z
    .array(entry.extend({ unit_id: givenId }))
    .superRefine(assertDistinct)
    .default([]),
  roles: z.array(entry).superRefine(assertDistinct).default([]),
});

/** For a new workspace, whose only unit already has the name of the first in `units`. */
export async function provisionCatalogues(
  tx: Tx,
  workspaceId: string,
  wanted: z.output<typeof cataloguesPlan>,
): Promise<void> {
  const rowOf = ({ id, name }: Wanted): CatalogueEntry => ({
    id: newId(),
    givenId: id,
    workspaceId,
    name,
    archivedAt: null,
    version: 1,
  });
  for (const catalogue of ['units', 'roles'] as const) {
    const existing = await listCatalogue(tx, { workspaceId }, catalogue);
    for (const one of wanted[catalogue]) {
      const namesake = existing.find(({ name }) => name.toLowerCase() === one.name.toLowerCase());
      if (namesake)
        await tx
          .updateTable(catalogue)
          .set({ givenId: one.id, name: one.name })
          .where('id', '=', namesake.id)
          .execute();
      else await tx.insertInto(catalogue).values(rowOf(one)).execute();
    }
  }
  const units = await listCatalogue(tx, { workspaceId }, 'units');
  for (const [index, folder] of wanted.folders.entries()) {
    const unit = units.find((one) => one.givenId === folder.unit_id);
    const param = `folders[${index}].unit_id`;
    if (!unit) throw new Refusal('unit_not_found', `${param} is not the id of any of the file's units.`, { param });
    await tx
      .insertInto('folders')
      .values({ ...rowOf(folder), unitId: unit.id, parentId: null })
      .execute();
  }
}
