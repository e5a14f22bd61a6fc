import { PERMISSIONS, type Permission } from '../../../domain/access/permissions.js';
import type { Locale } from '../../../domain/envelopes/envelope.js';

/** The access profiles of a new workspace, so that a colleague can be invited at once. */
export const FIRST_PROFILES: { names: Record<Locale, string>; permissions: Permission[] }[] = [
  { names: { 'pt-BR': 'Administrador', en: 'Administrator' }, permissions: [...PERMISSIONS] },
  {
    names: { 'pt-BR': 'Gestor', en: 'Manager' },
    permissions: ['send_envelopes', 'see_unit_envelopes', 'review_attachments'],
  },
  { names: { 'pt-BR': 'Remetente', en: 'Sender' }, permissions: ['send_envelopes'] },
];
