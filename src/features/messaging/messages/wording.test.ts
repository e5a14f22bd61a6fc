import { expect, test } from 'vitest';
import { english } from './wording-en.js';
import { portuguese } from './wording-pt.js';

test.each([portuguese, english])('no mail puts a second stop after a name that has its own (%#)', (wording) => {
  const name = 'Acme Ltda.';
  const facts = { company: name, person: name, title: name, label: name, verifyUrl: '', attached: false };
  const letters = Object.values(wording.letters).flatMap((letter) =>
    [{}, { toSender: true }, { toObserver: true }].map((to) => letter({ ...facts, ...to })),
  );
  const all = JSON.stringify([wording.greeting(name), wording.footer(name), letters]);
  expect(all).toContain(name);
  expect(all).not.toContain('..');
});
