import type { MemberCaller } from '../../../domain/access/caller.js';
import { canonicalHash } from '../../../domain/canonical-hash.js';
import { Refusal } from '../../../domain/errors.js';
import { checkVersion } from '../../../domain/versions.js';
import type { Context } from '../../context.js';
import { type Creation, findCreation } from '../../envelopes/index.js';
import type { Filling } from './filling.js';
import { findTemplate } from './find-template.js';
import { createFromTemplate } from './use-template.js';

interface FormSending {
  templateId: string;
  /** Of the template, as the sender saw it. */
  version: number;
  /** Made up by the page, so that repeating a call whose answer was lost sends nothing twice. */
  key: string;
  filling: Omit<Filling, 'file'>;
  asDraft: boolean;
}

/** Answers with the envelope's id. A repeat with other values is refused, since the envelope does not have them. */
export async function sendFromForm(context: Context, member: MemberCaller, form: FormSending): Promise<string> {
  const { templateId, version, key, filling, asDraft } = form;
  const { query } = context.db;
  const asked = canonicalHash({ templateId, filling, asDraft });
  const options = { creationKey: `template ${key}`, creationFingerprint: context.secrets.keyedHash('filling', asked) };

  async function create(): Promise<Creation> {
    const template = await findTemplate(query, member, templateId);
    checkVersion(template, version);
    return createFromTemplate(context, member, template, { filling, asDraft, options });
  }

  const { envelopeId, creationFingerprint } =
    (await findCreation(query, member, options.creationKey)) ?? (await create());
  if (creationFingerprint === options.creationFingerprint) return envelopeId;
  throw new Refusal('made_with_other_values', 'An earlier call with this key made an envelope with other values.', {
    meta: { envelope_id: envelopeId },
  });
}
