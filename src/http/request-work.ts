import { setMaxListeners } from 'node:events';
import type { FastifyReply } from 'fastify';
import { Refusal } from '../domain/errors.js';
import type { Context } from '../features/context.js';
import { asWork } from '../platform/admission/index.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Where its body waits. The system's temporary folder may itself be memory. */
    spoolFolder: string;
  }
}

/** Runs a handler as work that can wait for memory and threads, and that is dropped if the caller hangs up first. */
export async function asRequestWork<Result>(
  { budget, settings }: Context,
  { raw, request }: FastifyReply,
  handle: () => Promise<Result>,
): Promise<Result> {
  const leaving = new AbortController();
  setMaxListeners(0, leaving.signal);
  const leave = (): void => leaving.abort(new Refusal('unavailable', 'The caller hung up before the answer.'));
  request.spoolFolder = settings.dataDir;
  raw.once('close', leave);
  try {
    return await asWork(budget, { party: request.client.address, callerLeft: leaving.signal }, handle);
  } finally {
    raw.off('close', leave);
  }
}
