import { z } from 'zod';
import { ASSURANCE_LEVELS, SIGNING_ORDERS } from '../../domain/envelopes/envelope.js';
import * as input from '../../domain/input/input.js';
import { LIMITS } from '../../domain/limits.js';
import type { NewSigner } from '../../features/envelopes/index.js';
import type { NewDocument } from '../../features/partners/index.js';
import { catalogueId } from '../catalogue-ids.js';
import { contactShape, phone, reachable } from '../contact-shape.js';
import { askedSettings, settingsAsked } from '../settings-shape.js';
import { choice, cpf, digitsAsNumber, list, numberAsText, optional, truth } from '../wire.js';
import { decodeBase64 } from './read-body.js';

export const integrationId = z.preprocess(numberAsText, input.line(120));

const file = z
  .object({
    name: input.fileName,
    content_base64: z.string().describe('A PDF. Line breaks, a missing padding and a `data:` prefix are fine.'),
  })
  .meta({ id: 'NewFile' });

// Systems fill this column with anything, which must not stop a document whose messages go by e-mail.
const phoneIfReadable = z.preprocess((given) => (phone.safeParse(given).success ? given : null), phone.nullish());

const signer = z
  .object({
    name: input.personName,
    ...contactShape,
    phone: phoneIfReadable
      .optional()
      .describe(
        'As (11) 91234-5678 or in E.164. Required for `whatsapp` and `sms`, and otherwise ignored if it is no number.',
      ),
    document_number: optional(cpf),
    birth_date: optional(input.birthDate),
    role_id: optional(catalogueId).describe('From `GET roles`.'),
    routing_order: optional(z.preprocess(digitsAsNumber, z.int32().min(0))).describe(
      'The place in the list, from 1, unless given. In a sequence, signers with the same number sign side by side.',
    ),
    required_assurance_level: optional(choice(ASSURANCE_LEVELS)).describe(
      '`advanced` unless given, which needs `document_number` and `birth_date`.',
    ),
    attachment_group_id: optional(catalogueId).describe(
      'From `GET attachment-groups`. Ignored unless attachments are turned on for the application.',
    ),
    // Of those left out here, this API has no locale or redirect, and reads the rest in its own way above.
    ...askedSettings('channel', 'level', 'roleId', 'attachmentGroupId', 'locale', 'redirectUrl'),
  })
  .check(...reachable)
  .meta({ id: 'NewSigner' });

export const creationBody = z
  .object({
    integration_id: optional(integrationId).describe(
      'Your own id, unique for the application. A repeat creates nothing and answers 200.',
    ),
    unit_id: optional(catalogueId).describe("From `GET units`. The application's default unless given."),
    folder_id: optional(catalogueId).describe("From `GET folders`. The application's default unless given."),
    title: input.title,
    message: optional(input.message).describe('Goes in the invitation.'),
    signing_mode: optional(choice(SIGNING_ORDERS)).describe('`parallel` unless given.'),
    expires_at: optional(input.instantText).describe(
      "An ISO 8601 time or date, or one with the day first. Without an offset it is read in the workspace's zone.",
    ),
    send_immediately: optional(truth).describe('False unless given, which leaves a draft.'),
    files: list(file, 1, LIMITS.files).describe('Merged in this order. Decoded, they may total 20 MiB.'),
    signers: list(signer, 1, LIMITS.signers),
  })
  .meta({ id: 'NewDocument' });

function newSignerOf(given: z.output<typeof signer>): NewSigner {
  return {
    name: given.name,
    email: given.email,
    phone: given.phone,
    ...settingsAsked(given),
    level: given.required_assurance_level ?? 'advanced',
    cpf: given.document_number,
    birthDate: given.birth_date,
    routingOrder: given.routing_order,
  };
}

export function newDocumentOf(body: z.output<typeof creationBody>): NewDocument {
  return {
    creationKey: body.integration_id,
    unitId: body.unit_id,
    folderId: body.folder_id,
    title: body.title,
    message: body.message,
    signingOrder: body.signing_mode ?? 'parallel',
    expiresAt: body.expires_at,
    sendImmediately: body.send_immediately ?? false,
    files: body.files.map(({ name, content_base64 }, index) => ({
      name,
      bytes: decodeBase64(content_base64, `files[${index}].content_base64`),
    })),
    signers: body.signers.map(newSignerOf),
  };
}
