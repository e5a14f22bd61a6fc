export { integrationChoices } from './choices.js';
export { labelEnvelopes } from './label-envelopes.js';
export { tallySubscriptions } from './tally-subscriptions.js';
