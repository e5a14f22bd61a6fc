import { SYSTEM } from '../../../domain/access/caller.js';
import { readInstant } from '../../../domain/envelopes/deadlines.js';
import type { Tx, Workspace } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { addApplication, createSubscription } from '../../partners/index.js';
import type { ProvisioningPlan } from './plan-schema.js';

export interface ProvisionedApplication {
  id: string;
  name: string;
  key: string;
  subscriptions: { id: string; url: string; secret: string }[];
}

export async function provisionApplication(
  context: Context,
  tx: Tx,
  { workspace, unitId }: { workspace: Workspace; unitId: string },
  wanted: ProvisioningPlan['applications'][number],
): Promise<ProvisionedApplication> {
  const { name, description, attachments, key_expires_at: expiry } = wanted;
  const given = {
    workspaceId: workspace.id,
    name,
    description,
    attachments,
    defaultUnitId: wanted.default_unit ? unitId : null,
    keyExpiresAt: expiry ? readInstant(expiry, workspace.timezone, 'end', 'key_expires_at') : null,
  };
  const { application, key } = await addApplication(tx, SYSTEM, given, context.clock.now());
  const owner = { workspaceId: workspace.id, applicationId: application.id };
  const subscriptions: ProvisionedApplication['subscriptions'] = [];
  for (const subscription of wanted.subscriptions) {
    const { webhook, secret } = await createSubscription(context, tx, SYSTEM, { ...owner, ...subscription });
    subscriptions.push({ id: webhook.id, url: webhook.url, secret });
  }
  return { id: application.id, name, key, subscriptions };
}
