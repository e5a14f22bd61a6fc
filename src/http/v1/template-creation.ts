import type { KeyCaller } from '../../domain/access/caller.js';
import { readShape } from '../../domain/input/shape.js';
import { LIMITS } from '../../domain/limits.js';
import { fillUploads } from '../../features/authoring/index.js';
import type { Context } from '../../features/context.js';
import {
  type Creation,
  createEnvelope,
  type NewEnvelope,
  type PendingFiles,
  receiveDocuments,
  type Upload,
  withCaptions,
} from '../../features/envelopes/index.js';
import { withStoredIds } from '../catalogue-ids.js';
import { reachable } from '../contact-shape.js';
import {
  createByTemplate,
  documentedSlot,
  documentedTemplateOptions,
  notWithTemplate,
  SIGNERS_OR_SLOTS,
  slot,
  templateOptions,
} from '../template-use.js';
import { list, optional } from '../wire.js';
import { creationParts, newEnvelopeOf, signer } from './creation-shape.js';

const templateParts = creationParts.extend({
  ...templateOptions,
  // Which address a signer needs may depend on their slot's channel.
  signers: optional(list(signer.safeExtend({ slot }), 0, LIMITS.signers)),
});

const uploadParts = creationParts.extend({
  variables: templateOptions.variables,
  signers: list(signer.safeExtend({ slot: optional(slot) }).check(...reachable), 1, LIMITS.signers),
});

const documentedSigner = signer.safeExtend({ slot: documentedSlot }).meta({ id: 'NewSigner' });

/** Both ways of creating an envelope in one shape, for the reference. */
export const documentedParts = creationParts.extend({
  ...documentedTemplateOptions,
  signers: list(documentedSigner, 0, LIMITS.signers).describe(SIGNERS_OR_SLOTS),
});

export async function sendTemplate(
  context: Context,
  caller: KeyCaller,
  given: { values: unknown; hasFile: boolean },
  keyed: Pick<NewEnvelope, 'creationKey' | 'creationFingerprint'>,
): Promise<Creation> {
  if (given.hasFile) throw notWithTemplate('file');
  const body = await withStoredIds(context.db.query, caller, readShape(templateParts, given.values));
  if (body.captions?.length) throw notWithTemplate('captions');
  const asked = newEnvelopeOf({ ...body, title: body.title ?? '', signers: body.signers ?? [] }, []);
  return createByTemplate(context, caller, {
    body,
    asked: { ...asked, ...keyed },
    asDraft: false,
    orderParam: 'signing_order',
  });
}

/** A call that speaks of variables, slots or tags has its DOCX files filled as templates. */
export async function sendUploads(
  context: Context,
  caller: KeyCaller,
  { values, uploads, pending }: { values: unknown; uploads: Upload[]; pending: PendingFiles },
  keyed: Pick<NewEnvelope, 'creationKey' | 'creationFingerprint'>,
): Promise<Creation> {
  const parts = await withStoredIds(context.db.query, caller, readShape(uploadParts, values));
  const asked = newEnvelopeOf(parts, []);
  const signers = asked.signers.map((one, index) => ({ ...one, slot: parts.signers[index]?.slot }));
  const captioned = withCaptions(uploads, parts.captions);
  const { files, hasTags } =
    parts.variables || asked.tags || signers.some((one) => one.slot)
      ? await fillUploads(context, captioned, { signers, variables: parts.variables }, pending)
      : { files: await receiveDocuments(context, captioned, pending), hasTags: false };
  const given = { ...asked, ...keyed, files, tags: asked.tags || hasTags };
  return createEnvelope(context, caller, given, { onSealFailure: 'refuse' });
}
