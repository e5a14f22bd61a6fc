import type { Locale } from '../../../domain/envelopes/envelope.js';
import type { AuditEntry, Details } from '../../../platform/database/index.js';
import type { AuditAction } from './actions.js';
import type { Wording } from './wording.js';
import { ENGLISH } from './wording-en.js';
import { PORTUGUESE } from './wording-pt-br.js';

export const WORDING: Record<Locale, Wording> = { 'pt-BR': PORTUGUESE, en: ENGLISH };

export interface DescribedEntry extends Omit<AuditEntry, 'workspaceId'> {
  who: string;
  sentence: string;
  note: string;
}

export function describeEntry({ workspaceId: _, ...entry }: AuditEntry, locale: Locale): DescribedEntry {
  const wording = WORDING[locale];
  const { actor, action, details } = entry;
  const sentence = wording.sentences[action as AuditAction].split('{name}').join(`“${details.name}”`);
  return { ...entry, who: actor.name ?? wording.system, sentence, note: noteOn(details, wording) };
}

function noteOn(details: Details, { notes, fields }: Wording): string {
  const lines = Object.entries(notes).flatMap(([key, label]) => {
    const values = [details[key] ?? []].flat();
    const words = key === 'changed' ? values.flatMap((field) => fields[String(field)] ?? []) : values;
    return words.length > 0 ? `${label}: ${words.join(', ')}` : [];
  });
  return lines.join(' · ');
}
