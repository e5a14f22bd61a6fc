import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MemoryBudget } from './budget.js';
import { FairShares } from './fair-shares.js';
import { asWork, inTurn, keepMemory, withMemory } from './work.js';

const MIB = 1024 * 1024;
const ask = (party: string, amount: number, holding = []) => ({
  party,
  amount,
  holding,
  signal: new AbortController().signal,
});

it('serves a newcomer before a backlog, and then each in turn', async () => {
  const shares = new FairShares(1, 1);
  const order = [];
  await Promise.all(
    [...'aaaabbc'].map(async (party) => {
      const share = await shares.take(ask(party, 1));
      order.push(party);
      shares.give(share);
    }),
  );
  expect(order.join('')).toBe('abcabaa');
});

it('lets no small ask overtake a large one, until that one gives up', async () => {
  const shares = new FairShares(10, 10);
  await shares.take(ask('a', 4));
  const leaving = new AbortController();
  const large = shares.take({ ...ask('b', 8), signal: leaving.signal });
  const small = shares.take(ask('c', 1));
  expect(shares.standing).toEqual({ used: 4, waiting: 2 });
  leaving.abort(new Error('left'));
  await expect(large).rejects.toThrow('left');
  await small;
  expect(shares.standing).toEqual({ used: 5, waiting: 0 });
});

it('lets one holder over the capacity, and only when all of them wait for more', async () => {
  const shares = new FairShares(10, 10);
  const [a, b] = [await shares.take(ask('a', 5)), await shares.take(ask('b', 5))];
  const moreForA = shares.take(ask('a', 3, [a]));
  expect(shares.standing).toEqual({ used: 10, waiting: 1 });
  const moreForB = shares.take(ask('b', 3, [b]));
  expect(shares.standing).toEqual({ used: 13, waiting: 1 });
  const granted = await Promise.race([moreForA, moreForB]);
  for (const share of [granted, granted.party === 'a' ? a : b]) shares.give(share);
  expect(shares.standing).toEqual({ used: 8, waiting: 0 });
});

it('finishes any mix of work that asks for more as it goes, and gets everything back', async () => {
  const step = fc.record({ keeps: fc.boolean(), mebibytes: fc.oneof(fc.nat(8), fc.nat(120)) });
  const piece = fc.record({ party: fc.constantFrom('a', 'b', 'c'), steps: fc.array(step, { maxLength: 4 }) });
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 12, size: 'max' }), async (pieces) => {
    const budget = new MemoryBudget({ bytes: 96 * MIB }, () => {});
    const threads = new FairShares(2, 1);
    const follow = async ([first, ...rest]) => {
      await inTurn(threads, nextTurn);
      if (first?.keeps) await keepMemory(first.mebibytes * MIB).then(() => follow(rest));
      else if (first) await withMemory(first.mebibytes * MIB, () => follow(rest));
    };
    await Promise.all(pieces.map(({ party, steps }) => asWork(budget, { party }, () => follow(steps))));
    expect([budget.light.standing, budget.heavy.standing]).toEqual(Array(2).fill({ used: 0, waiting: 0 }));
  });
  await fc.assert(property, { seed: 17, numRuns: 300 });
});
