import { exportDossier } from '../../../features/evidence/index.js';
import { downloadAnswer } from '../../files.js';
import { consoleRoute } from '../route.js';

/** A POST, so that no link or prefetch can export one. */
export const dossierRoute = consoleRoute({
  method: 'POST',
  path: '/envelopes/:id/dossier',
  permission: 'see_full_cpf',
  async handle({ context, caller, param, reply }) {
    const dossier = await exportDossier(context, caller, param('id'));
    return downloadAnswer(reply, dossier);
  },
});
