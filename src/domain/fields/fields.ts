import type { Signer } from '../envelopes/envelope.js';
import { Refusal } from '../errors.js';
import { FIELD_KINDS, type FieldSettings, type FieldType, needsAnswer } from './field-types.js';

export { FIELD_TYPES, type FieldType, needsAnswer } from './field-types.js';

/** Fractions of the page as a viewer shows it, from its top left. Pages count from 1. */
export interface Place {
  page: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface FieldSpec extends Place, FieldSettings {
  signerId: string;
  type: FieldType;
}

export interface Field extends FieldSpec {
  id: string;
  envelopeId: string;
  position: number;
}

// In floating point, fractions that add up to the page's edge can pass it by a hair.
const ROUNDING = 1e-9;

export function assertOnPages(fields: Place[], pages: number): void {
  for (const [index, field] of fields.entries()) assertOnPage(field, pages, `fields[${index}]`);
}

export function assertOnPage(place: Place, pages: number, param: string, which: string = param): void {
  const { page, x, y, width, height } = place;
  if (page < 1 || page > pages) {
    const message = `${param} is on page ${page}, and the document has pages 1 to ${pages}.`;
    throw new Refusal('field_out_of_bounds', message, { param });
  }
  if (x < 0 || y < 0 || width <= 0 || height <= 0 || Math.max(x + width, y + height) > 1 + ROUNDING) {
    const message = `${which} must lie wholly on its page: x, y, width and height are fractions of it, from 0 to 1.`;
    throw new Refusal('field_out_of_bounds', message, { param });
  }
}

type Asked = Pick<FieldSpec, 'signerId' | 'type' | 'required'>;

export function assertEveryoneCanSign(fields: Asked[], signers: Signer[]): void {
  const placed = new Set(fields.filter(isRequiredSignature).map((field) => field.signerId));
  const emails = signers
    .filter(({ id, preSignedBy }) => !placed.has(id) && !preSignedBy)
    .map(({ email, phone }) => email ?? phone);
  if (emails.length > 0) {
    const message = `Each signer needs a required signature field. Without one: ${emails.join(', ')}.`;
    throw new Refusal('signer_without_signature_field', message, { param: 'fields', meta: { emails } });
  }
  const preSigned = signers.find((signer) => signer.preSignedBy);
  if (!preSigned) return;
  if (!placed.has(preSigned.id)) {
    const message = 'The party who pre-signs needs a required signature field, marked with pre_signed: true.';
    throw new Refusal('pre_signed_field_missing', message, { param: 'fields' });
  }
  const index = fields.findIndex((field) => field.signerId === preSigned.id && field.required && needsAnswer(field));
  if (index >= 0) {
    const param = `fields[${index}]`;
    throw new Refusal('invalid_parameter', `${param} asks for an answer that the party who pre-signs cannot give.`, {
      param,
    });
  }
}

function isRequiredSignature(field: Asked): boolean {
  return field.type === 'signature' && field.required;
}

/** For each field that is to be stamped: its text, or true. */
export type FieldValues = Record<string, string | true>;

/** What gets stamped in one signer's fields. Required marks and dates need no answer; the rest follow `answers`. */
export function fillFields(fields: Field[], answers: Record<string, string | boolean>): FieldValues {
  const ids = new Set(fields.map(({ id }) => id));
  const stranger = Object.keys(answers).find((id) => !ids.has(id));
  if (stranger !== undefined) throw invalidAnswer(stranger, "is not one of this signer's fields");
  const values: FieldValues = {};
  for (const field of fields) {
    const answer = answers[field.id] || (field.required && !needsAnswer(field));
    if (!answer) continue;
    const reading = FIELD_KINDS[field.type].read(answer, field);
    if ('fault' in reading) throw invalidAnswer(field.id, reading.fault);
    values[field.id] = reading.value;
  }
  const missing = fields.filter(({ id, required }) => required && !values[id]);
  if (missing.length > 0) {
    const message = `Required fields are empty: ${missing.map((field) => field.label ?? field.type).join(', ')}.`;
    throw new Refusal('required_field_missing', message, {
      param: 'values',
      meta: { field_ids: missing.map(({ id }) => id) },
    });
  }
  return values;
}

function invalidAnswer(fieldId: string, cause: string): Refusal {
  const param = `values.${fieldId}`;
  return new Refusal('invalid_parameter', `${param} ${cause}.`, { param });
}
