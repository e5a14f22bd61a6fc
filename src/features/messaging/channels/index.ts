export { findAccount, getsReports } from './accounts.js';
export { type GivenAccount, removeAccount, saveAccount, writeAccount } from './change-account.js';
export { describeAccounts } from './describe-accounts.js';
export { type ProviderOf, providerOf } from './providers/index.js';
export { assertVerifyToken, type Report, readReport } from './read-report.js';
export { sendTrial } from './send-trial.js';
export { type DeliveryReport, PURPOSES, type Purpose, type Text, type TextOutcome } from './text.js';
export { transmit, wordsOf } from './transmit.js';
export { reportOnTrial } from './trials.js';
