import type { FastifyReply } from 'fastify';
import type { Locale } from '../domain/envelopes/envelope.js';
import { browserLocale } from './language.js';

/** Our own words, which go into the HTML as they are. */
export type PageWording = Record<Locale, { title: string; body: string }>;

/** A page with no script, in the browser's language. It shows nobody's data and does nothing, so any site may frame it. */
export function plainPage(reply: FastifyReply, status: number, wording: PageWording): string {
  const locale = browserLocale(reply.request) ?? 'pt-BR';
  const { title, body } = wording[locale];
  reply
    .code(status)
    .type('text/html; charset=utf-8')
    .header('x-robots-tag', 'noindex')
    .header('content-security-policy', "default-src 'none';style-src 'unsafe-inline'")
    .removeHeader('x-frame-options');
  return `<!doctype html>
<html lang="${locale}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${title}</title></head>
<body style="margin:0;background:#f3f4f1;color:#17211e;font:16px/1.5 system-ui,sans-serif">
<main style="max-width:28rem;margin:15vh auto;padding:0 24px"><h1 style="font-size:1.5rem;line-height:1.25">${title}</h1><p>${body}</p></main>
</body></html>`;
}
