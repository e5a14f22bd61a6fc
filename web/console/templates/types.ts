import type { Field } from '../envelopes/types';
import type { Answer } from '../kit/api';

export type Summary = Answer<'GET /templates'>['items'][number];
export type Template = Answer<'GET /templates/:id'>;
export type Slot = Template['slots'][number];
export type Box = Template['boxes'][number];
export type Variable = Template['variables'][number];

/** As the editor's parts know them, with the slot for a signer. */
export function fieldsOf({ fields }: Pick<Template, 'fields'>): Field[] {
  return fields.map(({ slotId, ...field }) => ({ ...field, signerId: slotId }));
}
