import { createHash } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { AwsV4Signer } from 'aws4fetch';
import { type Dispatcher, request } from 'undici';
import { Outage } from '../outages.js';
import type { S3Settings } from '../settings.js';

export interface S3Call {
  method: 'GET' | 'HEAD' | 'PUT' | 'POST' | 'DELETE';
  /** Empty for the bucket itself. */
  key: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: Buffer;
}

export interface S3Client {
  send(call: S3Call): Promise<Dispatcher.ResponseData>;
  /** For a call that is answered with XML, or with nothing. */
  text(call: S3Call): Promise<string>;
  presign(key: string, query: Record<string, string>, from: Date): Promise<string>;
}

const TIMEOUT_MS = 20_000;
// A healthy store fails the odd request, and closes idle connections.
const RETRY_PAUSES_MS = [50, 300];

/** The text of each element of that name. S3's answers are flat, and what we read in them needs no unescaping. */
export function elementsIn(xml: string, name: string): string[] {
  return [...xml.matchAll(new RegExp(`<${name}>(.*?)</${name}>`, 'gs'))].map(([, text = '']) => text);
}

/** The operator chose this address, so it is exempt from the guard on outgoing calls. */
export function createS3Client({ url, publicUrl, ...account }: S3Settings): S3Client {
  const signing = { ...account, service: 's3', cache: new Map<string, ArrayBuffer>() };
  const urlOf = (bucket: string, key: string, query = {}): string =>
    `${bucket}${key && `/${key}`}?${new URLSearchParams(query)}`.replace(/\?$/, '');
  const failure = (cause: string): Outage => new Outage(`The file store at ${url} failed: ${cause}`);

  async function attempt({ method, key, query, headers, body }: S3Call): Promise<Dispatcher.ResponseData> {
    const digest = body && { 'content-md5': createHash('md5').update(body).digest('base64') };
    const signed = await new AwsV4Signer({
      ...signing,
      method,
      url: urlOf(url, key, query),
      headers: { ...headers, ...digest },
    }).sign();
    const signedHeaders: Record<string, string> = {};
    signed.headers.forEach((value, name) => {
      signedHeaders[name] = value;
    });
    const timeouts = { headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS };
    return request(signed.url, { method, headers: signedHeaders, body, ...timeouts });
  }

  async function send(call: S3Call, pauses = RETRY_PAUSES_MS): Promise<Dispatcher.ResponseData> {
    const answer = await attempt(call).catch((error: NodeJS.ErrnoException) => error);
    if (!(answer instanceof Error) && answer.statusCode < 300) return answer;
    const xml = answer instanceof Error ? '' : await answer.body.text().catch(() => '');
    const [code = ''] = elementsIn(xml, 'Code');
    // The answer to a HEAD has no body to say what is lacking.
    const lacking =
      code === 'NoSuchKey' || (call.method === 'HEAD' && !(answer instanceof Error) && answer.statusCode === 404);
    if (lacking) throw Object.assign(new Error(`The file store has no ${call.key}.`), { code: 'ENOENT' });
    const passing = answer instanceof Error ? !answer.code?.endsWith('TIMEOUT') : answer.statusCode >= 500;
    if (passing && pauses[0]) return pause(pauses[0]).then(() => send(call, pauses.slice(1)));
    throw failure(answer instanceof Error ? answer.message || `${answer.code}` : `${answer.statusCode} ${code}`);
  }

  return {
    send,
    async text(call) {
      const xml = await (await send(call)).body.text();
      // The end of an upload in parts can fail after its status line said 200.
      if (xml.includes('<Error>')) throw failure(elementsIn(xml, 'Code').join());
      return xml;
    },
    async presign(key, query, from) {
      const datetime = from.toISOString().replace(/[:-]|\.\d+/g, '');
      const signer = new AwsV4Signer({ ...signing, url: urlOf(publicUrl, key, query), signQuery: true, datetime });
      return (await signer.sign()).url.href.replaceAll('+', '%20');
    },
  };
}
