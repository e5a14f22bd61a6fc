import type { ConsoleContract } from '../../../src/http/console/routes';
import type { AsJson, ContractIn } from '../../ui/contract';
import { RequestError } from '../../ui/request';

/** As `PATCH /members/:id`. */
export type Endpoint = ConsoleContract['key'];
type ContractOf<Key extends Endpoint> = ContractIn<ConsoleContract, Key>;

export type Answer<Key extends Endpoint> = AsJson<ContractOf<Key>['answer']>;
export type Body<Key extends Endpoint> = ContractOf<Key>['body'];

type ParamsIn<Path> = Path extends `${string}/:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamsIn<`/${Tail}`>
    : Rest
  : never;

export type Address<Key extends Endpoint> = { query?: ContractOf<Key>['query'] } & ([ParamsIn<Key>] extends [never]
  ? { params?: undefined }
  : { params: Record<ParamsIn<Key>, string | number> });

export type Options<Key extends Endpoint> = Address<Key> & {
  body?: Body<Key>;
  /** The version that was read, for an edit. */
  version?: number;
  /** Sent in place of a JSON body. */
  upload?: FormData | Blob;
  /** How much of the upload has gone, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Cancels the request, which then fails as if the network had. */
  signal?: AbortSignal;
};

/** The argument can be left out unless the path has parameters. */
export type Given<Key, Argument> = [ParamsIn<Key>] extends [never] ? [Argument?] : [Argument];

interface AnyAddress {
  params?: Record<string, string | number>;
  query?: unknown;
}

const TIME_LIMIT_MS = 120_000;
let workspaceId: string | null = null;

/** From now on the server refuses this tab's requests if another tab moves the session to another workspace. */
export function bindToWorkspace(id: string): void {
  workspaceId ??= id;
}

function urlOf(endpoint: string, { params = {}, query }: AnyAddress = {}): string {
  const path = endpoint.replace(/^\w+ /, '').replace(/:(\w+)/g, (_, name) => encodeURIComponent(params[name] ?? ''));
  const given = Object.entries(query ?? {}).filter(
    ([, value]) => value !== undefined && value !== null && value !== '',
  );
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `/api/console${path}${search && `?${search}`}`;
}

/** For a link, an image or the PDF viewer. */
export function apiUrl<Key extends Endpoint>(endpoint: Key, ...[address]: Given<Key, Address<Key>>): string {
  return urlOf(endpoint, address);
}

/** Fails only with a `RequestError`. It uses XMLHttpRequest because `fetch` can't tell an upload's progress. */
export function api<Key extends Endpoint>(endpoint: Key, ...[options]: Given<Key, Options<Key>>): Promise<Answer<Key>> {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open(endpoint.replace(/ .*/, ''), urlOf(endpoint, options));
    call.responseType = 'json';
    if (!options?.upload) call.timeout = TIME_LIMIT_MS;
    if (workspaceId) call.setRequestHeader('x-workspace', workspaceId);
    if (options?.version !== undefined) call.setRequestHeader('if-match', `"${options.version}"`);
    if (options?.body) call.setRequestHeader('content-type', 'application/json');
    call.upload.onprogress = ({ loaded, total }) => options?.onProgress?.(loaded / total);
    call.onloadend = () => {
      if (call.status >= 200 && call.status < 300) return resolve(call.response);
      // A proxy's own error page is no JSON.
      const { code, param, message, meta, request_id } = call.response?.error ?? {
        code: call.status ? 'unavailable' : 'network',
      };
      reject(new RequestError(code, param, { ...meta, message, request_id }));
    };
    call.send(options?.upload ?? (options?.body ? JSON.stringify(options.body) : null));
    options?.signal?.addEventListener('abort', () => call.abort());
    if (options?.signal?.aborted) call.abort();
  });
}
