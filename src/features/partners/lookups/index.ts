export { integrationChoices } from './choices.js';
export { envelopesClosedTo, labelEnvelopes } from './label-envelopes.js';
export { tallySubscriptions } from './tally-subscriptions.js';
