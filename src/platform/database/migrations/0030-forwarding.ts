import type { ColumnTypes } from '../engine.js';

/** Someone whose attachment was rejected before they signed holds a link that only uploads. It becomes a signing link. */
export const forwarding = ({ json }: ColumnTypes): string => `
  alter table signers add column forward_to ${json};

  update signing_links set kind = 'sign', expires_at = null
    where kind = 'upload' and signer_id in (select id from signers where status in ('pending', 'viewed'));
`;
