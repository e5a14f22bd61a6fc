export { addTrust, type LeftOutReason, type TrustChange } from './add-trust.js';
export { downloadBundle, ITI_BUNDLE_URL } from './download-bundle.js';
export { ICP_BRASIL_ROOTS } from './icp-brasil-roots.js';
export { readAuthorities } from './read-authorities.js';
export { removeTrust } from './remove-trust.js';
export {
  govBrOf,
  isIcpBrasilRoot,
  readTrustStore,
  storedCertificates,
  storeOf,
  type TrustStore,
  trustedChainOf,
} from './trust-store.js';
