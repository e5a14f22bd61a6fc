import { meets } from '../../../domain/access/permissions.js';
import { Refusal } from '../../../domain/errors.js';
import { assertOnPages } from '../../../domain/fields/fields.js';
import { pageSizesOf, type Template } from '../../../domain/templates/templates.js';
import type { Context } from '../../context.js';
import { changeTemplate, type TemplateEdit } from './change-template.js';

export type TemplateLayout = Pick<Template, 'fields' | 'boxes'> &
  Partial<Pick<Template, 'initialsOnEveryPage' | 'hidesTags'>>;

/** With no fields, each envelope takes the default grid. */
export function saveLayout(context: Context, edit: TemplateEdit, layout: TemplateLayout): Promise<void> {
  return changeTemplate(context, edit, async (template) => {
    for (const part of ['fields', 'boxes'] as const) {
      const stray = layout[part].findIndex(({ slotId }) => slotId && !template.slots.some(({ id }) => id === slotId));
      const param = `${part}[${stray}]`;
      if (stray >= 0) throw new Refusal('field_signer_unknown', `${param} names no slot of the template.`, { param });
    }
    assertOnPages([...layout.fields, ...layout.boxes], pageSizesOf(template).length);
    const printedBefore = storedCpfsPrinted(template);
    const reveals = storedCpfsPrinted({ ...template, ...layout }).some((id) => !printedBefore.includes(id));
    if (reveals && !meets(edit.member, 'see_full_cpf')) {
      throw new Refusal('permission_denied', "Only a member with see_full_cpf can have a fixed person's CPF printed.");
    }
    return layout;
  });
}

function storedCpfsPrinted({ slots, boxes }: Template): string[] {
  return slots
    .filter(({ id, person }) => person?.encryptedCpf && boxes.some((box) => box.slotId === id && box.detail === 'cpf'))
    .map(({ id }) => id);
}
