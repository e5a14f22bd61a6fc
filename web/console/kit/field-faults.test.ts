import { expect, test } from 'vitest';
import { z } from 'zod';
import { readInstant } from '../../../src/domain/envelopes/deadlines';
import { assertEveryoneCanSign } from '../../../src/domain/fields/fields';
import * as input from '../../../src/domain/input/input';
import { readShape } from '../../../src/domain/input/shape';
import { twilio } from '../../../src/features/messaging/channels/providers/twilio';
import { whatsApp } from '../../../src/features/messaging/channels/providers/whatsapp';
import { ruleBrokenIn } from './field-faults';

function ruleOf(read) {
  try {
    read();
  } catch ({ message }) {
    return Object.values(ruleBrokenIn(message)).join(' ').trim();
  }
}

// The console tells a rule by the server's words for it, so these run the server's own checks.
test.each([
  ['name', input.personName, ' ', 'blank'],
  ['name', input.personName, undefined, 'blank'],
  ['name', input.personName, 'Ana\tLima', 'control'],
  ['name', input.line(5), 'Ana Lima', 'tooLong 5'],
  ['password', input.password, 'short', 'tooShort 8'],
  ['email', input.email, 'ana@example', 'email'],
  ['phone', input.phone, '91234-5678', 'phone'],
  ['birthDate', input.birthDate, '31/02/1990', 'birthDate'],
  ['timezone', input.timezone, 'Mars', 'choice'],
  ['days', input.deadlineDays, 0, 'tooSmall 1'],
  ['days', input.deadlineDays, 4000, 'tooBig 3650'],
  ['days', input.deadlineDays, 1.5, 'number'],
  ['profileId', z.uuid(), '', 'choice'],
  ['scopes', z.array(z.string()).min(1), [], 'tooFew 1'],
  ['items', z.array(z.string()).max(1), ['a', 'b'], 'tooMany 1'],
  ['accountSid', twilio.settings.shape.accountSid, 'SK1', 'accountSid'],
  ['sender', twilio.settings.shape.sender, 'Imobiliária Horizonte', 'sender'],
  ['authToken', twilio.secrets.shape.authToken, 'two parts', 'secret'],
  ['phoneNumberId', whatsApp.settings.shape.phoneNumberId, '+55 11', 'numberId'],
  ['templatePrefix', whatsApp.settings.shape.templatePrefix, 'Locação', 'prefix'],
  ['keyExpiresOn', z.iso.date(), '20271-01-01', 'date'],
])('%s (%#) says which rule it broke', (name, schema, value, rule) => {
  expect(ruleOf(() => readShape(z.object({ [name]: schema }), { [name]: value }))).toBe(rule);
});

test('so does a deadline that is no date', () => {
  expect(ruleOf(() => readInstant('31/02/2027', 'utc', 'end', 'expires_at'))).toBe('date');
});

test('and a field that whoever pre-signs would have to fill in', () => {
  const fields = ['signature', 'text'].map((type) => ({ type, signerId: 'olga', required: true }));
  expect(ruleOf(() => assertEveryoneCanSign(fields, [{ id: 'olga', preSignedBy: 'olga' }]))).toBe('preSigner');
});
