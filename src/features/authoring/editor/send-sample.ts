import { findUser } from '../../accounts/index.js';
import type { Context } from '../../context.js';
import { createEnvelope } from '../../envelopes/index.js';
import { SAMPLE_TITLE, sampleContract } from '../samples/index.js';
import { type Author, findChoices, firstUnitOf } from './choices.js';

/** A real envelope to the member themselves, so that they meet the product as a signer does. */
export async function sendSample(context: Context, author: Author): Promise<string> {
  const { name, email, locale } = await findUser(context.db.query, author.id);
  const unitId = firstUnitOf(await findChoices(context.db.query, author));
  const file = { name: `${SAMPLE_TITLE}.pdf`, ...(await context.storage.save(sampleContract())) };
  const { envelopeId } = await createEnvelope(
    context,
    author,
    { title: SAMPLE_TITLE, unitId, files: [file], signers: [{ name, email, locale, level: 'simple' }] },
    { onSealFailure: 'refuse' },
  );
  return envelopeId;
}
