import { SYSTEM } from '../../../domain/access/caller.js';
import type { Tx, Workspace } from '../../../platform/database/index.js';
import type { Context } from '../../context.js';
import { createApiKey, createKeyEndpoint } from '../../partners/index.js';
import type { ProvisioningPlan } from './plan-schema.js';

export interface ProvisionedKey {
  id: string;
  name: string;
  token: string;
  /** Left out when the file gave it none. */
  webhooks?: { id: string; url: string; secret: string }[];
}

export async function provisionKey(
  context: Context,
  tx: Tx,
  workspace: Workspace,
  wanted: ProvisioningPlan['api_keys'][number],
): Promise<ProvisionedKey> {
  const { name, scopes, test, rate_limit_per_second: rateLimitPerSecond } = wanted;
  const given = { workspaceId: workspace.id, createdBy: workspace.ownerId, name, scopes, rateLimitPerSecond, test };
  const { key, token } = await createApiKey(tx, SYSTEM, given, context.clock.now());
  const webhooks: ProvisionedKey['webhooks'] = [];
  for (const { header_prefix: headerPrefix, ...endpoint } of wanted.webhooks) {
    const { webhook, secret } = await createKeyEndpoint(context, tx, key, { ...endpoint, headerPrefix });
    webhooks.push({ id: webhook.id, url: webhook.url, secret });
  }
  return { id: key.id, name, token, ...(webhooks.length > 0 && { webhooks }) };
}
