import { expect, test } from 'vitest';
import { isSamePerson } from './same-person.js';

const at = (name: string, email = 'casa@example.com') => ({ name, email, channel: 'email' as const, phone: null });

test.each([
  ['Ana Sousa', 'Ana Souza', true],
  ['Pedor Lima', 'Pedro Lima', true],
  ['Pedr Limma', 'Pedro Lima', true],
  ['Ana Souza', 'Ana Paula de Souza', true],
  ['Ana', 'Ana Souza', true],
  ['Pedro Lima', 'Sara Lima', false],
  ['Mário Silva', 'Maria Silva', false],
  ['Gabriel Reis', 'Gabriela Reis', false],
  ['André Reis', 'Andrea Reis', false],
  ['Ana Souza', 'Eva Souza', false],
  ['Ana Souza', 'Ana Lima', false],
  ['Paula Souza', 'Ana Paula Souza', false],
  ['João Silva', 'João Silva Filho', false],
])('at one address, %s and %s are the same person: %s', (one, other, same) => {
  expect([isSamePerson(at(one), at(other)), isSamePerson(at(other), at(one))]).toEqual([same, same]);
});

test('at a new address, only case and accents may differ', () => {
  expect(isSamePerson(at('JOAO CONCEICAO'), at('João Conceição', 'jc@example.com'))).toBe(true);
  expect(isSamePerson(at('Luna Silva'), at('Luana Silva', 'luana@example.com'))).toBe(false);
});
