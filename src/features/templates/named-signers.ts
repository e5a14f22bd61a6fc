import type { Signer } from '../../domain/envelope.js';
import { Refusal } from '../../domain/errors.js';
import { detailText } from '../../domain/printout.js';
import type { TemplateContent } from '../../domain/templates.js';
import type { Context } from '../context.js';
import { readLayout, searchFor } from '../envelopes/index.js';

/** What was typed into a PDF can't be taken out of it, and a template would show it to every later signer. */
export async function assertNamesNoSigner(
  context: Context,
  { files, message }: Pick<TemplateContent, 'files' | 'message'>,
  signers: Signer[],
): Promise<void> {
  const people = signers.map(({ name, email, encryptedCpf }) => {
    const cpf = encryptedCpf && context.secrets.decrypt(encryptedCpf);
    const texts = [name, name.toUpperCase(), email, cpf, detailText({ cpf }, 'cpf')];
    return { name, texts: texts.flatMap((text) => text || []) };
  });
  const sought = [...new Set(people.flatMap(({ texts }) => texts))];
  const searched = files.length > 0 && sought.length > 0;
  const layout = searched ? await readLayout(context, files, searchFor(sought, false)) : undefined;
  const shows = (text: string): boolean => Boolean(layout?.anchors.get(text)?.length || message?.includes(text));
  const names = people.flatMap(({ name, texts }) => (texts.some(shows) ? name : [])).join(', ');
  if (!names) return;
  throw new Refusal('files_name_signers', `The files or the message hold the details of ${names}.`, {
    meta: { names },
  });
}
