export { isShortKey, MIN_RSA_BITS } from './algorithms.js';
export { createAuthority, issueIdentity } from './authority.js';
export {
  buildCms,
  buildSignedAttributes,
  signatureSpace,
  signatureValueOf,
  signDigest,
  spaceForChain,
} from './build-cms.js';
export { Certificate, type CertificateSummary } from './certificate.js';
export { chainOf } from './chain.js';
export { flawIn } from './chain-flaws.js';
export { AD_RB, hasIcpBrasilProfile, holderOf, type SignaturePolicy, withoutCpf } from './icp-brasil.js';
export { describeIdentity, identityOf, openIdentity, type SigningIdentity } from './identity.js';
export type { CertificateFault } from './open-pkcs12.js';
export { readCertificates } from './read-cms.js';
export { ocspRequest, type RevocationStatus, statusInOcsp, type ValidationData } from './revocation.js';
export { crlAsDer, statusInCrl } from './revocation-list.js';
export { readTimestampReply, type Timestamp, timestampRequest } from './timestamp.js';
