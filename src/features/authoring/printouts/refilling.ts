import type { Envelope, Signer } from '../../../domain/envelopes/envelope.js';
import { Refusal } from '../../../domain/errors.js';
import { fold } from '../../../domain/input/fold.js';
import type { Printout } from '../../../domain/templates/printout.js';
import { keyOf, type Variable, variablesOf } from '../../../domain/templates/templates.js';
import { type GivenVariables, itemsIn, readValue } from '../../../domain/templates/variable-values.js';
import type { Queries } from '../../../platform/database/index.js';
import type { Secrets } from '../../../platform/secrets.js';
import { findFiles } from '../../envelopes/index.js';
import { findPrintout, valuesOf } from './keep-printout.js';

/** What a template's draft was filled with. */
export interface DraftFilling {
  variables: (Variable & { value: string | Record<string, string>[] })[];
  /** Values that still name someone who was a signer when they were typed. */
  formerNames: { variable: string; name: string }[];
}

/** A draft's printout, without the files that were since removed or replaced. */
export async function findDraftPrintout(queries: Queries, envelope: Envelope): Promise<Printout | undefined> {
  const printout = await findPrintout(queries, envelope);
  if (!printout) return undefined;
  const ids = (await findFiles(queries, envelope)).map(({ id }) => id);
  return { ...printout, files: printout.files.filter(({ id }) => ids.includes(id)) };
}

/** Without those that go with a slot that is empty. */
function variablesIn({ title, message, slots, files }: Printout): Variable[] {
  const empty = files
    .flatMap(({ word }) => word?.slots ?? [])
    .filter((name) => !slots.some((slot) => slot.name === name))
    .map((name) => ({ id: '', name, optional: true }));
  return variablesOf({
    title,
    message,
    slots: [...slots, ...empty],
    boxes: files.flatMap(({ boxes }) => boxes),
    files: files.map(({ word }) => ({ word: word?.outline })),
  }).filter(({ slot }) => !empty.some(({ name }) => name === slot));
}

/** Null where nothing was typed, and nothing could be. */
export function fillingIn(secrets: Secrets, printout: Printout, signers: Signer[]): DraftFilling | null {
  const values = valuesOf(secrets, printout);
  const variables = variablesIn(printout);
  if (variables.length === 0) return null;
  const textOf = ({ name }: Variable): string => values.get(keyOf(name)) ?? '';
  const present = signers.map(({ name }) => wordsOf(name));
  const formerNames = (printout.filledFor ?? []).flatMap((name) => {
    const former = wordsOf(name);
    // "Ana Souza" is no former name where it is only the start of the signer "Ana Souza Lima".
    const longer = present.filter((one) => one.includes(former));
    const names = (text: string): boolean =>
      longer.reduce((rest, one) => rest.replaceAll(one, ' '), text).includes(former);
    return variables.filter((one) => names(wordsOf(textOf(one)))).map((one) => ({ variable: one.name, name }));
  });
  return {
    variables: variables.map((one) => ({ ...one, value: one.columns ? itemsIn(textOf(one)) : textOf(one) })),
    formerNames,
  };
}

/** With a space on each side of each word, so that only whole words match. */
function wordsOf(text: string): string {
  return (fold(text).match(/[\p{L}\d]+/gu) ?? [text]).map((word) => ` ${word} `).join('');
}

/** The values that are not blank, by the key of their variable. */
export function readRefilling(printout: Printout, given: GivenVariables): Map<string, string> {
  const variables = variablesIn(printout);
  const values = new Map<string, string>();
  const refusal = (code: Refusal['code'], name: string, cause: string): Refusal =>
    new Refusal(code, `The variable "${name}" ${cause}.`, { param: `variables.${name}` });
  for (const [name, typed] of Object.entries(given)) {
    const variable = variables.find((one) => keyOf(one.name) === keyOf(name));
    if (!variable) throw refusal('variable_unknown', name, "is not one of the template's");
    const read = readValue(variable, typed);
    if ('cause' in read) throw refusal('invalid_parameter', variable.name, read.cause);
    if (read.text) values.set(keyOf(name), read.text);
  }
  const missing = variables.find(({ name, required }) => required && !values.has(keyOf(name)));
  if (missing) throw refusal('variable_missing', missing.name, 'is required');
  return values;
}
