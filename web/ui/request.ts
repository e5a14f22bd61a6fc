const TIME_LIMIT_MS = 60_000;

/** A refusal from the server, or with the code `network` a request that got no answer. */
export class RequestError extends Error {
  constructor(
    readonly code: string,
    readonly param: string | null = null,
    readonly meta: Record<string, unknown> = {},
  ) {
    super(code);
  }
}

export function asRequestError(error: unknown): RequestError {
  return error instanceof RequestError ? error : new RequestError('network');
}

export async function refusalIn(response: Response): Promise<RequestError> {
  // A proxy's own error page is no JSON.
  const { error } = await response.json().catch(() => ({}));
  const byStatus = response.status === 413 ? 'payload_too_large' : 'unavailable';
  return new RequestError(error?.code ?? byStatus, error?.param, error?.meta ?? {});
}

/** Sends a file as it is, and any other body as JSON. Fails only with a `RequestError`. */
export async function request<Answer = void>(method: string, url: string, body?: object): Promise<Answer> {
  const isFile = body instanceof Blob;
  const patience = new AbortController();
  // A photo may need minutes on a weak connection.
  const timer = isFile ? undefined : setTimeout(() => patience.abort(), TIME_LIMIT_MS);
  try {
    const response = await fetch(url, {
      method,
      signal: patience.signal,
      headers: body && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' },
      body: isFile ? body : JSON.stringify(body),
    });
    if (!response.ok) throw await refusalIn(response);
    const text = await response.text();
    return text ? JSON.parse(text) : (undefined as Answer);
  } catch (error) {
    throw asRequestError(error);
  } finally {
    clearTimeout(timer);
  }
}
