import { expect, test } from 'vitest';
import { readTrouble } from './troubles.js';

// As the first release stored them.
test.each([
  ['The receiver answered HTTP 503.', 'http', '503'],
  ['The receiver answered HTTP 302. Redirects are not followed: give the final URL.', 'redirect', '302'],
  ['Timed out: no complete reply within 0.5 seconds.', 'timeout', '0.5'],
  ['The connection was refused (ECONNREFUSED).', 'refused', 'ECONNREFUSED'],
  ['The webhook is suspended.', 'webhookOff', 'suspended'],
  ["The webhook's API key was revoked.", 'keyRevoked', ''],
  ['This workspace has not entered its credentials for SMS.', 'noCredentials', 'SMS'],
  ["HTTP 502, with no reply of the provider's", 'notTheProvider', '502'],
  ['30003 Not delivered (undelivered)', 'undeliveredWithCode', '30003'],
])('"%s" is read as ours', (text, code, value) => {
  expect(readTrouble(text)).toEqual({ code, value });
});

test.each(['550 5.1.1 The connection was refused (by policy).', '131026 Message undeliverable', ''])(
  '"%s" is not',
  (text) => expect(readTrouble(text)).toBeNull(),
);
