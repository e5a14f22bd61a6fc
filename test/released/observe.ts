import { createHash } from 'node:crypto';
import { consoleClient } from '../support/console.js';
import { envelopeApi } from '../support/envelope-api.js';
import { succeeded } from '../support/http.js';
import { integrationApi } from '../support/integration-api.js';

export const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

/** The sample's owner, keys and application, as clients of the server at `url`. */
export function clientsOf(url: string, { owner, keys }) {
  return {
    owner: consoleClient(url, owner.session),
    live: envelopeApi(url, keys.live),
    test: envelopeApi(url, keys.test),
    application: integrationApi(url, keys.application),
  };
}

/** What a server says of each of the sample's envelopes, by title. It changes nothing. */
export async function observe(url: string, sample) {
  const clients = clientsOf(url, sample);
  const observed = {};
  for (const [title, { id, door }] of Object.entries(sample.envelopes)) {
    const get = (part = '') => clients.owner.get(`/envelopes/${id}${part}`);
    const { status, signers } = succeeded(await get());
    const { entries } = succeeded(await get('/trail'));
    observed[title] = {
      status,
      signers: signers.map(({ name, email, status }) => `${name} <${email}> ${status}`),
      trail: { length: entries.length, hash: entries.at(-1).hash },
      sealed: status === 'draft' ? null : sha256((await get('/documents/sealed')).bytes),
      api: door === 'console' ? null : await clients[door].read(id),
    };
  }
  return observed;
}
