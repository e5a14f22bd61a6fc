import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ChancelaError, type Failure } from './errors.js';

export interface ClientOptions {
  /** Where Chancela is, such as `https://sign.example.com`. */
  url: string | undefined;
  /** `sk_live_…` or `sk_test_…`. */
  apiKey: string | undefined;
  /** How many times a call is repeated. 3 unless given. */
  retries?: number;
  /** For each attempt, with its download. 120 unless given. */
  timeoutSeconds?: number;
  /** A longer `Retry-After` is thrown rather than waited for. 120 unless given. */
  maxWaitSeconds?: number;
  fetch?: typeof fetch;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface WriteOptions extends CallOptions {
  /** A random one unless given, which covers this call's own retries. Give your own to cover a restart too. */
  idempotencyKey?: string;
}

export interface Call extends WriteOptions {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** The segments after `/v1`. */
  path: string[];
  query?: object;
  body?: object;
  /** The route takes no `Idempotency-Key`, so a call that may have been carried out is not repeated. */
  unrepeatable?: boolean;
  /** The answer is a file, not JSON. */
  file?: boolean;
}

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 8000;
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];

export class Transport {
  // Private to the language, so that logging a client does not print its key.
  readonly #apiKey: string;
  readonly #base: string;
  readonly #options: ClientOptions;
  /** Every request during a key's block starts the block again, so all calls wait it out together. */
  #blockedUntil = 0;

  constructor(options: ClientOptions) {
    const { url = '', apiKey = '' } = options;
    if (!/^https?:\/\//i.test(url.trim())) throw new TypeError('url must be like https://sign.example.com.');
    if (!/^[!-~]+$/.test(apiKey.trim())) throw new TypeError('apiKey must be a key such as sk_live_… or sk_test_….');
    this.#base = `${url.trim().replace(/(\/v1)?\/*$/, '')}/v1`;
    this.#apiKey = apiKey.trim();
    this.#options = options;
  }

  async send<Answer>(given: Call): Promise<Answer> {
    const { retries = 3, maxWaitSeconds = 120 } = this.#options;
    const keyed = given.method !== 'GET' && !given.unrepeatable;
    const call = { ...given, idempotencyKey: keyed ? (given.idempotencyKey ?? randomUUID()) : undefined };
    const url = this.#urlOf(call);
    const request = requestOf(call, this.#apiKey);
    for (let attempt = 0; ; attempt++) {
      while (Date.now() < this.#blockedUntil) await pause(this.#blockedUntil - Date.now(), call.signal);
      const outcome = await this.#attempt(url, request, call);
      if ('answer' in outcome) return outcome.answer as Answer;
      const { status, retryAfterSeconds: asked } = outcome;
      const bearable = (asked ?? 0) <= maxWaitSeconds;
      if (status === 429 && asked && bearable) {
        this.#blockedUntil = Math.max(this.#blockedUntil, Date.now() + 1000 * asked);
      }
      if (attempt >= retries || !bearable || !mayRepeat(call, outcome)) {
        throw new ChancelaError({ ...outcome, idempotencyKey: call.idempotencyKey });
      }
      const backoff = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** attempt) * Math.random();
      await pause(1000 * (asked ?? 0) + backoff, call.signal);
    }
  }

  #urlOf({ path, query = {} }: Call): string {
    // A URL would drop such a segment, and the call would reach another route.
    const lost = path.findIndex((segment) => !segment || /^\.\.?$/.test(segment));
    if (lost >= 0) throw new TypeError(`"${path[lost]}" is no id for ${path[lost - 1]}.`);
    const search = new URLSearchParams(Object.entries(query).flatMap(parametersOf)).toString();
    return `${this.#base}/${path.map(encodeURIComponent).join('/')}${search && `?${search}`}`;
  }

  async #attempt(url: string, request: RequestInit, call: Call): Promise<{ answer: unknown } | Failure> {
    const { timeoutSeconds = 120, fetch: send = fetch } = this.#options;
    const timeout = AbortSignal.timeout(Math.ceil(1000 * timeoutSeconds));
    try {
      const response = await send(url, { ...request, signal: AbortSignal.any([timeout, call.signal ?? timeout]) });
      return outcomeOf(response, Buffer.from(await response.arrayBuffer()), call);
    } catch (cause) {
      call.signal?.throwIfAborted();
      const why = timeout.aborted ? `within ${timeoutSeconds} seconds` : `(${(cause as Error).cause ?? cause})`;
      return { code: 'connection_failed', message: `No answer came from ${this.#base} ${why}.`, cause };
    }
  }
}

/** An object goes as `metadata[name]=value`. */
function parametersOf([name, value]: [string, unknown]): [string, string][] {
  if (value === undefined || value === null) return [];
  if (typeof value !== 'object' || value instanceof Date) return [[name, textOf(value)]];
  // Leaving out an entry would widen the list, so one without a value is sent as it is and matches nothing.
  return Object.entries(value).map(([key, entry]) => [`${name}[${key}]`, textOf(entry)]);
}

export function textOf(value: unknown): string {
  return value instanceof Date ? value.toISOString() : String(value);
}

async function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  await sleep(milliseconds, undefined, { signal }).catch(() => signal?.throwIfAborted());
}

function requestOf({ method, body, idempotencyKey }: Call, apiKey: string): RequestInit {
  const asJson = body !== undefined && !(body instanceof FormData);
  const headers = new Headers({ authorization: `Bearer ${apiKey}` });
  if (asJson) headers.set('content-type', 'application/json');
  if (idempotencyKey !== undefined) headers.set('idempotency-key', idempotencyKey);
  // Following a redirect would turn a write into a read, or drop the key.
  return { method, headers, body: asJson ? JSON.stringify(body) : body, redirect: 'manual' };
}

function outcomeOf({ ok, status, headers }: Response, bytes: Buffer, call: Call): { answer: unknown } | Failure {
  // A page is what a wrong `url`, or a proxy's log-in, answers with.
  if (ok && call.file && !headers.get('content-type')?.startsWith('text/html')) return { answer: bytes };
  const json = parsed(bytes);
  if (ok && json) return { answer: json };
  const facts = { status, retryAfterSeconds: secondsIn(headers.get('retry-after')) };
  if (json?.error?.code) return { ...json.error, ...facts };
  const redirect = headers.has('location') ? `, and leads to ${headers.get('location')}` : '';
  return {
    code: 'unexpected_response',
    message: `The answer is not Chancela's: it is a ${status}${redirect}.`,
    ...facts,
  };
}

function parsed(bytes: Buffer): { error?: Failure } | null {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return null;
  }
}

/** Chancela gives seconds. A proxy may give a date. */
function secondsIn(retryAfter: string | null): number | undefined {
  if (retryAfter === null) return undefined;
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

function mayRepeat({ unrepeatable }: Call, { status, retryAfterSeconds }: Failure): boolean {
  if (unrepeatable) return status === 429;
  return status === undefined || retryAfterSeconds !== undefined || PASSING_STATUSES.includes(status);
}
