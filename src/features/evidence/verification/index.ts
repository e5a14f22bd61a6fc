export { lookUpCode, lookUpHash, type PublicRecord } from './look-up.js';
export { checksOf, type VerificationReport, verifyFile } from './verify-file.js';
