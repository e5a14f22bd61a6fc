import { PERMISSION_NAMES } from '../../../domain/access/permission-names.js';
import type { Permission } from '../../../domain/access/permissions.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';
import type { AuditEntry, Details } from '../../../platform/database/index.js';
import type { AuditAction } from './actions.js';
import type { Value } from './changes.js';
import type { Wording } from './wording.js';
import { ENGLISH } from './wording-en.js';
import { PORTUGUESE } from './wording-pt-br.js';

export const WORDING: Record<Locale, Wording> = { 'pt-BR': PORTUGUESE, en: ENGLISH };

export interface DescribedEntry extends Omit<AuditEntry, 'workspaceId'> {
  who: string;
  sentence: string;
  /** A line for each field whose values were kept. The others are named in the note. */
  changes: string[];
  note: string;
}

export interface Reader {
  locale: Locale;
  timezone: string;
}

export function describeEntry({ workspaceId: _, ...entry }: AuditEntry, reader: Reader): DescribedEntry {
  const wording = WORDING[reader.locale];
  const { actor, action, details } = entry;
  const sentence = wording.sentences[action as AuditAction].split('{name}').join(`“${details.name}”`);
  const changed = [details.changed ?? []].flat().map(String);
  const valued = changed.filter((field) => `${field}.to` in details);
  const named = changed.filter((field) => !valued.includes(field)).flatMap((field) => wording.fields[field] ?? []);
  return {
    ...entry,
    who: actor.name ?? wording.system,
    sentence,
    changes: valued.map((field) => changeOf(field, details, reader)),
    note: noteOn({ ...details, changed: named }, wording),
  };
}

function noteOn(details: Details, { notes }: Wording): string {
  const lines = Object.entries(notes).flatMap(([key, label]) => {
    const values = [details[key] ?? []].flat();
    return values.length > 0 ? `${label}: ${values.join(', ')}` : [];
  });
  return lines.join(' · ');
}

function changeOf(field: string, details: Details, reader: Reader): string {
  const { fields, change } = WORDING[reader.locale];
  const [from = null, to = null] = [details[`${field}.from`], details[`${field}.to`]];
  const said = (value: Value): string => wordFor(field, value, reader);
  const label = (fields[field] ?? field).replace(/^./, (initial) => initial.toUpperCase());
  const differences =
    Array.isArray(from) && Array.isArray(to)
      ? [
          { verb: change.added, items: to.filter((item) => !from.includes(item)) },
          { verb: change.removed, items: from.filter((item) => !to.includes(item)) },
        ].filter(({ items }) => items.length > 0)
      : [];
  const listed = differences.map(({ verb, items }) => `${verb} ${said(items)}`).join('; ');
  return `${label}: ${listed || change.fromTo(said(from), said(to))}`;
}

function wordFor(field: string, value: Value, reader: Reader): string {
  const { locale, timezone: timeZone } = reader;
  const { values, choices } = WORDING[locale];
  if (Array.isArray(value)) return value.map((item) => wordFor(field, item, reader)).join(', ') || values.none;
  const choice = choices.get(`${field} ${value}`);
  if (choice) return choice;
  if (value === null || value === '') return values.none;
  if (typeof value === 'boolean') return value ? values.yes : values.no;
  if (typeof value === 'number') return String(value);
  if (field === 'keyExpiresAt') return new Date(value).toLocaleDateString(locale, { dateStyle: 'long', timeZone });
  return `“${field === 'permissions' ? PERMISSION_NAMES[locale][value as Permission] : value}”`;
}
