import { redirectWithin } from '../../../domain/access/embedding.js';
import type { Signer } from '../../../domain/envelopes/envelope.js';
import { type SignerSettings, settingsOf } from '../../../domain/envelopes/signer-settings.js';
import type { Workspace } from '../../../platform/database/index.js';
import type { Choices } from './choices.js';

/** Null for a catalogue entry that has been archived, or is not the member's to choose. */
export function usableEntry({ units, folders, roles, attachmentGroups }: Choices, id: string | null): string | null {
  return [...units, ...folders, ...roles, ...attachmentGroups].some((entry) => entry.id === id) ? id : null;
}

/** A signer's settings for a copy or a template, less what the workspace has since withdrawn. */
export function usableSettings(signer: Signer, choices: Choices, { embedOrigins }: Workspace): SignerSettings {
  return {
    ...settingsOf(signer),
    roleId: usableEntry(choices, signer.roleId),
    attachmentGroupId: usableEntry(choices, signer.attachmentGroupId),
    redirectUrl: redirectWithin(embedOrigins, signer.redirectUrl),
  };
}
