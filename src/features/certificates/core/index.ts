export { fetchTimestamp } from './ask-authority.js';
export { authorityCertificatePem } from './authority.js';
export { certificateExpiryJob } from './expiry.js';
export type { FinishedPdf, PdfSigner } from './signer.js';
export { type CheckedCertificate, checkSignerCertificate } from './signer-certificate.js';
export { testAuthorityPem, testSigner } from './test-authority.js';
export { MAX_CERTIFICATE_BYTES, removeCertificate, uploadCertificate } from './upload-certificate.js';
export { withPdfSigner } from './with-signer.js';
export { certificateStatus } from './workspace-certificate.js';
