import type { Signer, SigningOrder } from '../envelopes/envelope.js';
import { isSamePerson, type Person } from '../envelopes/same-person.js';
import { asHeld, type SettingName, type SignerSettings, settingsFrom } from '../envelopes/signer-settings.js';
import type { FieldType, Place } from '../fields/fields.js';
import { fold } from '../input/fold.js';
import { hasCertificateSigner } from '../signing/qualified.js';
import type { PageSize, VariableBox } from './variable-boxes.js';

export type FixedPerson = Pick<Signer, 'name' | 'encryptedCpf' | 'cpfLastFour' | 'encryptedBirthDate'> & {
  email: string;
  /** For a slot whose channel is a phone's. */
  phone?: string;
};

type Named = Pick<FixedPerson, 'name' | 'email'>;

export function isSameFixedPerson(before: Named, after: Named): boolean {
  const byEmail = ({ name, email }: Named): Person => ({ name, email, channel: 'email', phone: null });
  return isSamePerson(byEmail(before), byEmail(after));
}

/** Its settings are those of whoever fills it, unless the sender gives others. */
export interface Slot extends SignerSettings {
  id: string;
  name: string;
  optional: boolean;
  routingOrder: number;
  /** Who signs in every envelope, such as a staff witness. Senders don't fill this slot. */
  person: FixedPerson | null;
}

export interface SlotField extends Place {
  slotId: string;
  type: FieldType;
  required: boolean;
  label: string | null;
}

/** Stored as sealing leaves it, so that it can be printed on. */
export interface TemplateFile {
  id: string;
  name: string;
  storageKey: string;
  size: number;
  sha256: string;
  pageSizes: PageSize[];
}

/** All that makes an envelope. It is plain JSON, and a bulk send's copy of it keeps its files in storage. */
export interface TemplateContent {
  id: string;
  workspaceId: string;
  unitId: string;
  folderId: string | null;
  name: string;
  /** Null for the template's name. Here and in the message, `{{name}}` stands for a variable or a slot's signer. */
  title: string | null;
  message: string | null;
  requireCpf: boolean;
  /** Null for the workspace's default. */
  deadlineDays: number | null;
  /** Null for the workspace's default. */
  reminderDays: number | null;
  observers: { name: string; email: string }[];
  signingOrder: SigningOrder;
  initialsOnEveryPage: boolean;
  /** Its files have tags that became fields, which sealing takes off the pages. */
  hidesTags: boolean;
  /** Each envelope brings its own PDF, in a bulk send. `files` then only stand in for it, and are never sent. */
  ownFiles: boolean;
  files: TemplateFile[];
  slots: Slot[];
  fields: SlotField[];
  boxes: VariableBox[];
}

export interface Template extends TemplateContent {
  openToApi: boolean;
  createdBy: string;
  version: number;
  createdAt: Date;
  updatedAt: Date;
}

/** A stored slot lacks the settings that came after it was saved. */
export type Stored<Whole extends { slots: Slot[] }> = Omit<Whole, 'slots'> & {
  slots: (Omit<Slot, SettingName> & Partial<SignerSettings>)[];
};

export function slotsIn({ slots }: Stored<{ slots: Slot[] }>): Slot[] {
  return slots.map((slot) => ({ ...slot, ...settingsFrom(slot) }));
}

/** Text that the sender fills. */
export interface Variable {
  name: string;
  required: boolean;
  /** The name of the optional slot that it comes and goes with. */
  slot: string | null;
}

export const PLACEHOLDER = /\{\{([^{}\n]+)\}\}/g;

/** Slots and variables are known by their names, whatever the case, the accents or the `_` for a space. */
export function keyOf(name: string): string {
  return fold(name.replaceAll('_', ' '));
}

export function placeholdersIn(text: string | null): string[] {
  return [...(text ?? '').matchAll(PLACEHOLDER)].flatMap(([, name]) => name?.trim() || []);
}

/** In reading order, and then those that only the title or the message has. */
export function variablesOf(template: Pick<TemplateContent, 'boxes' | 'slots' | 'title' | 'message'>): Variable[] {
  const { boxes, slots, title, message } = template;
  const variables = new Map<string, Variable>();
  const typed = boxes.filter(({ detail }) => !detail).sort((a, b) => a.page - b.page || a.y - b.y || a.x - b.x);
  for (const { name, required, slotId } of typed) {
    const slot = slots.find(({ id, optional }) => optional && id === slotId)?.name ?? null;
    const first = variables.get(keyOf(name)) ?? { name, required, slot };
    variables.set(keyOf(name), {
      name: first.name,
      required: first.required || required,
      slot: first.slot === slot ? slot : null,
    });
  }
  for (const name of [title, message].flatMap(placeholdersIn)) {
    const known = variables.has(keyOf(name)) || slots.some((slot) => keyOf(slot.name) === keyOf(name));
    if (!known) variables.set(keyOf(name), { name, required: true, slot: null });
  }
  return [...variables.values()];
}

export function pageSizesOf({ files }: Pick<TemplateContent, 'files'>): PageSize[] {
  return files.flatMap(({ pageSizes }) => pageSizes);
}

export type Gap = 'files' | 'slots' | 'signatures' | 'only_signatures';

/** What a template still needs before it can make an envelope. With no fields at all it takes the default grid. */
export function gapsOf({ ownFiles, files, slots, fields, initialsOnEveryPage }: TemplateContent): Gap[] {
  const signs = ({ id }: Slot): boolean =>
    fields.some(({ slotId, type, required }) => slotId === id && type === 'signature' && required);
  const gaps: Record<Gap, boolean> = {
    files: files.length === 0 && !ownFiles,
    slots: slots.length === 0,
    signatures: fields.length > 0 && !slots.every(signs),
    only_signatures:
      hasCertificateSigner(slots.map(asHeld)) &&
      (initialsOnEveryPage || fields.some(({ type }) => type !== 'signature')),
  };
  return (Object.keys(gaps) as Gap[]).filter((gap) => gaps[gap]);
}
