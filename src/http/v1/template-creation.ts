import { z } from 'zod';
import type { KeyCaller } from '../../domain/access/caller.js';
import { Refusal } from '../../domain/errors.js';
import * as input from '../../domain/input/input.js';
import { readShape } from '../../domain/input/shape.js';
import { LIMITS } from '../../domain/limits.js';
import { createFromTemplate, findTemplate } from '../../features/authoring/index.js';
import type { Context } from '../../features/context.js';
import type { Creation, NewEnvelope } from '../../features/envelopes/index.js';
import { withStoredIds } from '../catalogue-ids.js';
import { variablesShape } from '../variables-shape.js';
import { list, optional } from '../wire.js';
import { creationParts, newEnvelopeOf, signer } from './creation-shape.js';

const slot = input.line(LIMITS.nameLength);

const templateParts = creationParts.extend({
  template_id: input.line(64),
  variables: optional(variablesShape),
  title: optional(input.title),
  // Which address a signer needs may depend on their slot's channel.
  signers: optional(list(signer.safeExtend({ slot }), 0, LIMITS.signers)),
});

const documentedSigner = signer
  .safeExtend({
    slot: slot.optional().describe("The name of one of the template's slots. Only with `template_id`, which needs it."),
  })
  .meta({ id: 'NewSigner' });

/** Both ways of creating an envelope in one shape, for the reference. */
export const documentedParts = creationParts.extend({
  title: input.title.optional().describe('Required, unless the template gives it.'),
  signers: list(documentedSigner, 0, LIMITS.signers).describe(
    'At least one. With a template, one for each slot that is neither fixed nor left empty.',
  ),
  template_id: z
    .uuid()
    .optional()
    .describe('In place of `file`. The template sets the lanes, and `fields` are added to its own.'),
  variables: optional(variablesShape).describe("The template's variables, by name. They are printed before sealing."),
});

/** The template settles these, and to pass over one would send something other than what was asked for. */
const SETTLED = ['file', 'placement'] as const;

export async function createByTemplate(
  context: Context,
  caller: KeyCaller,
  given: { values: unknown; hasFile: boolean },
  keyed: Pick<NewEnvelope, 'creationKey' | 'creationFingerprint'>,
): Promise<Creation> {
  const { template_id, variables, ...parts } = await withStoredIds(
    context.db.query,
    caller,
    readShape(templateParts, given.values),
  );
  const asked = { ...parts, file: given.hasFile };
  const param = SETTLED.find((name) => asked[name]);
  if (param) throw new Refusal('invalid_parameter', `${param} cannot be given with template_id.`, { param });
  const template = await findTemplate(context.db.query, caller, template_id);
  if (parts.signing_order && parts.signing_order !== template.signingOrder) {
    const message = "signing_order cannot be parallel: the template's signers sign in sequence. Leave it out.";
    throw new Refusal('invalid_parameter', message, { param: 'signing_order' });
  }
  const named = parts.signers ?? [];
  const { title, message, signers, ...options } = newEnvelopeOf(
    { ...parts, title: parts.title ?? '', signers: named },
    [],
  );
  const filling = {
    title: title || null,
    message,
    variables: variables ?? {},
    signers: signers.map((one, index) => ({ ...one, slot: named[index]?.slot ?? '' })),
  };
  // Left out, these are the template's rather than off.
  const unset = {
    initialsOnEveryPage: parts.initials_on_every_page ?? undefined,
    observers: parts.observers ?? undefined,
  };
  return createFromTemplate(context, caller, template, {
    filling,
    options: { ...options, ...keyed, ...unset },
  });
}
