import { vi } from 'vitest';
import type { TestServer } from './server.js';

/**
 * Starts a request, and stops it where it is about to lock that envelope. Gives the function that lets it go on, and
 * that resolves to its answer. No job may be working on the envelope meanwhile.
 */
export async function heldAtItsLock<Answer>(
  { context }: TestServer,
  envelopeId: string,
  request: () => Promise<Answer>,
) {
  const { transact } = context.db;
  let answer: Promise<Answer>;
  const goOn = await new Promise<() => void>((arrived, failed) => {
    const spy = vi.spyOn(context.db, 'transact').mockImplementation(async (work, lockedRowId) => {
      if (lockedRowId === envelopeId) {
        spy.mockRestore();
        await new Promise(arrived);
      }
      return transact(work, lockedRowId);
    });
    answer = request();
    answer.then(() => failed(new Error('The request ended without locking the envelope.')), failed);
  });
  return () => {
    goOn();
    return answer;
  };
}
