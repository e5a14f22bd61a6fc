import type { KeyCaller } from '../../domain/access/caller.js';
import { readShape } from '../../domain/input/shape.js';
import { LIMITS } from '../../domain/limits.js';
import type { Context } from '../../features/context.js';
import type { Creation, NewEnvelope } from '../../features/envelopes/index.js';
import { withStoredIds } from '../catalogue-ids.js';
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
