export { assertTestKey, simulateSigner } from './simulate-signer.js';
