export { AddressNotAllowed, assertLiteralAllowed } from './address-guard.js';
export { createOutbound, type Outbound, type OutboundReply, type OutboundRequest } from './client.js';
export { IssuerMissing } from './incomplete-chains.js';
