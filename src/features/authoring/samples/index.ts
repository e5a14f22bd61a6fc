export { SAMPLE_TITLE, sampleContract } from './sample-contract.js';
