import type { MemberCaller } from '../../src/domain/access/caller.js';
import { createTemplate, findTemplate, readPlainFile } from '../../src/features/authoring/index.js';
import type { Context } from '../../src/features/context.js';
import { newId } from '../../src/platform/ids.js';
import { samplePdf } from './sample-pdfs.js';

const SLOT = { optional: false, level: 'simple', routingOrder: 1, roleId: null, attachmentGroupId: null };
const NO_IDENTITY = { encryptedCpf: null, cpfLastFour: null, encryptedBirthDate: null };

export const WITNESS = { name: 'Teresa Nogueira', email: 'teresa@example.com' };

/** One line of 10-point text, half a page wide. */
export const BOX = {
  page: 1,
  x: 0.1,
  y: 0.3,
  width: 0.5,
  height: 0.02,
  required: true,
  slotId: null,
  detail: null,
  fontSize: 10,
  bold: false,
  align: 'left',
};

/**
 * A one-page lease, with the slots Inquilino and Fiador (optional) and the variables Imóvel and Aluguel. Each slot gets
 * a signature field. `slots` and `boxes` need only names, a box may name its `slot`, and the rest are template parts.
 */
export async function makeTemplate(
  context: Context,
  member: MemberCaller,
  unitId: string,
  {
    slots = [{ name: 'Inquilino' }, { name: 'Fiador', optional: true }],
    boxes = [{ name: 'Imóvel' }, { name: 'Aluguel' }],
    files,
    ...parts
  } = {},
) {
  const stored = [];
  for (const pdf of files ?? [await samplePdf()]) {
    const { name, bytes, pageSizes } = await readPlainFile(context, 'contrato.pdf', async () => pdf);
    stored.push({ id: newId(), name, pageSizes, ...(await context.storage.save(bytes)) });
  }
  const whole = slots.map(({ person, ...slot }) => {
    return { ...SLOT, id: newId(), person: person ? { ...NO_IDENTITY, ...person } : null, ...slot };
  });
  const signature = { type: 'signature', page: 1, x: 0.1, width: 0.3, height: 0.05, required: true, label: null };
  const id = await createTemplate(context, member, {
    name: 'Contrato de locação',
    unitId,
    files: stored,
    slots: whole,
    fields:
      stored.length > 0 ? whole.map(({ id }, index) => ({ ...signature, slotId: id, y: 0.6 + 0.06 * index })) : [],
    boxes: boxes.map(({ slot, ...box }, index) => {
      return { ...BOX, y: 0.3 + 0.04 * index, slotId: whole.find(({ name }) => name === slot)?.id ?? null, ...box };
    }),
    ...parts,
  });
  return findTemplate(context.db.query, member, id);
}
