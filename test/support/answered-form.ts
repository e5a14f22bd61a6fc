import { succeeded } from './http.js';
import { signerAt } from './signer.js';

/** A signature and a labelled answer for each signer, one under another, on the first page. */
export function formFields(labels: string[]) {
  return labels.flatMap((label, index) => {
    const place = { signer_index: index, page: 1, y: 0.3 + index * 0.1, width: 0.35, height: 0.05 };
    return [
      { ...place, type: 'text', x: 0.1, label, required: false },
      { ...place, type: 'signature', x: 0.55 },
    ];
  });
}

/** Signs with this answer in every text field, and every checkbox ticked. */
export async function signAnswering(link: string, answer: string, changes = {}) {
  const signer = signerAt(link);
  const values = succeeded(await signer.get())
    .fields.filter(({ type }) => type === 'text' || type === 'checkbox')
    .map(({ id, type }) => [id, type === 'text' ? answer : true]);
  return succeeded(await signer.sign({ values: Object.fromEntries(values), ...changes }));
}

/** For each signer, the names of those whom their proof says that they were shown. */
export async function seenIn(api, envelopeId: string) {
  const { signers } = succeeded(await api.artifact(envelopeId, 'audit_trail'));
  const nameOf = (id) => signers.find((signer) => signer.id === id).name;
  return Object.fromEntries(signers.map(({ name, proof }) => [name, proof?.seen_signers.map(nameOf)]));
}
