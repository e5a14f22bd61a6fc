import { isIcpBrasilRoot, readTrustStore } from '../../certificates/index.js';
import type { Context } from '../../context.js';
import { type Finding, ok, warning } from './finding.js';

/** It has nothing to say while no workspace takes qualified signatures. */
export async function checkTrust(context: Context): Promise<Finding[]> {
  const inUse = context.db.query.selectFrom('workspaces').select('id').where('qualifiedSignatures', '=', true);
  if (!(await inUse.limit(1).executeTakeFirst())) return [];
  const { roots, intermediates, pins } = await readTrustStore(context);
  const others = roots.filter((root) => !isIcpBrasilRoot(root, pins));
  return [
    others.length < roots.length && intermediates.length > 0
      ? ok(`It holds ${roots.length + intermediates.length} authorities.`)
      : warning(
          'It lacks the authorities of ICP-Brasil, so most signers will be refused. Run "chancela trust update".',
        ),
    ...others.map(({ name }) => warning(`It trusts "${name}", which is not a root of ICP-Brasil.`)),
  ];
}
