import { z } from 'zod';
import { observer } from '../../domain/envelopes/observers.js';
import { reminderDays } from '../../domain/envelopes/reminders.js';
import * as input from '../../domain/input/input.js';
import { LIMITS } from '../../domain/limits.js';
import type { NewEnvelope, NewFile } from '../../features/envelopes/index.js';
import { catalogueId } from '../catalogue-ids.js';
import { contactShape, reachable } from '../contact-shape.js';
import { fieldShape, newFieldOf } from '../field-shape.js';
import { metadataShape } from '../metadata-shape.js';
import { askedSettings, settingsAsked } from '../settings-shape.js';
import { choice, cpf, digitsAsNumber, list, optional } from '../wire.js';

export const signer = z.strictObject({
  name: input.personName,
  ...contactShape,
  document_number: optional(cpf),
  birth_date: optional(input.birthDate),
  ...askedSettings(),
});

const flag = z
  .stringbool({ truthy: ['true', '1'], falsy: ['false', '0'], error: 'must be true or false' })
  .meta({ enum: ['true', 'false'] });

/** The parts that hold JSON. */
export const JSON_PARTS = ['signers', 'variables', 'observers', 'fields', 'metadata'];

export const creationParts = z.strictObject({
  title: input.title,
  signers: list(signer.check(...reachable), 1, LIMITS.signers),
  message: optional(input.message).describe('Goes in the invitation.'),
  unit_id: optional(catalogueId).describe(
    "From `GET /v1/units`. Unless given, the folder's unit, the template's, or the workspace's first.",
  ),
  folder_id: optional(catalogueId).describe('From `GET /v1/folders`.'),
  fields: optional(list(fieldShape, 0, LIMITS.fields)).describe(
    'Left out or empty: one signature each, on the default grid.',
  ),
  initials_on_every_page: optional(flag).describe(
    'Gives each signer initials in the margin of every page, side by side, besides the other fields or the default grid.',
  ),
  placement: optional(choice(['tags'])).describe(
    'Reads `{{signature:1}}`, `{{initials:2}}` and `{{date:1}}` from the document, and takes them off its pages. ' +
      "The number is the signer's place in `signers`, from 1.",
  ),
  signing_order: optional(z.literal('parallel', 'can only be parallel, since the answer carries every link')),
  expires_at: optional(input.instantText).describe(
    "An ISO 8601 time or date, or one with the day first. Without an offset it is read in the workspace's zone.",
  ),
  reminder_days: optional(z.preprocess(digitsAsNumber, reminderDays)).describe(
    "Reminds those whose turn it is every so many days, and the day before the deadline. 0 is never. The workspace's default unless given.",
  ),
  observers: optional(list(observer.meta({ id: 'NewObserver' }), 0, LIMITS.observers)).describe(
    'They sign nothing, and get the completion mail with the certified PDF.',
  ),
  require_cpf: optional(flag),
  pre_signed: optional(flag).describe("Adds the key's creator as a party who has already signed."),
  return_links: optional(flag).describe(
    'With `false`, `signing_url` is null in every answer, and the sheet does not say that the sender held the links.',
  ),
  metadata: optional(metadataShape).describe('Up to 20 strings, returned as given.'),
});

export function newEnvelopeOf(parts: z.output<typeof creationParts>, files: NewFile[]): NewEnvelope {
  return {
    title: parts.title,
    message: parts.message,
    unitId: parts.unit_id,
    folderId: parts.folder_id,
    withholdsLinks: parts.return_links === false,
    metadata: parts.metadata ?? {},
    expiresAt: parts.expires_at,
    reminderDays: parts.reminder_days,
    observers: parts.observers ?? [],
    requireCpf: parts.require_cpf ?? false,
    preSigned: parts.pre_signed ?? false,
    files,
    signers: parts.signers.map((given) => {
      const { name, email, phone, document_number: cpf, birth_date: birthDate } = given;
      return { name, email, phone, cpf, birthDate, ...settingsAsked(given) };
    }),
    fields: parts.fields?.map(newFieldOf),
    initialsOnEveryPage: parts.initials_on_every_page ?? false,
    tags: parts.placement === 'tags',
  };
}
