import type { FastifyReply, FastifyRequest } from 'fastify';
import { SECOND } from '../../domain/time.js';
import { SESSION_LIFETIME } from '../../features/accounts/index.js';
import type { Call } from '../route.js';

const NAME = 'chancela_session';
const PATH = '/api/console';

export function sessionToken(request: FastifyRequest): string | undefined {
  return request.cookies[NAME];
}

export function setSessionCookie({ context, request, reply }: Call<unknown>, token: string): void {
  const secure =
    context.settings.publicUrl.startsWith('https:') ||
    request.protocol === 'https' ||
    (request.client.secure && 'x-forwarded-proto' in request.headers);
  reply.setCookie(NAME, token, {
    path: PATH,
    httpOnly: true,
    sameSite: 'lax',
    secure,
    maxAge: SESSION_LIFETIME / SECOND,
  });
}

export function clearSessionCookie(reply: FastifyReply): void {
  reply.clearCookie(NAME, { path: PATH });
}
