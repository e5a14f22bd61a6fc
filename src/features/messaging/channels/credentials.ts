// Credentials as people paste them from the providers' consoles.
import { z } from 'zod';
import * as input from '../../../domain/input/input.js';

export const DEFAULT_TEMPLATE_PREFIX = 'chancela';
export const MESSAGING_SERVICE = /^MG[0-9a-f]{32}$/i;
const SHORT_CODE = /^\d{4,6}$/;
const SENDER_NAME = /^(?=.*[a-z])[a-z0-9 ]{1,11}$/i;

const secret = input.line(2000).regex(/^[!-~]+$/, 'must be pasted whole, with no spaces or accents');

const sender = input.line(64).transform((text, context) => {
  if ([MESSAGING_SERVICE, SHORT_CODE, SENDER_NAME].some((form) => form.test(text))) return text;
  const number = input.phone.safeParse(text).data;
  if (number) return number;
  context.addIssue('must be a phone number, a short code, a name of up to 11 letters or a Messaging Service SID');
  return z.NEVER;
});

export const credentials = {
  phoneNumberId: input.line(64).regex(/^\d{5,32}$/, 'must be the id that Meta gives the number, in digits'),
  accessToken: secret,
  appSecret: secret,
  templatePrefix: input.line(64).regex(/^[a-z0-9_]+$/, 'must have only lower-case letters, digits and _'),
  accountSid: input.line(64).regex(/^AC[0-9a-f]{32}$/i, 'must be AC and 32 hexadecimal digits'),
  authToken: secret,
  sender,
};
