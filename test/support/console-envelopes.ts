import type { ApplicationCaller } from '../../src/domain/access/caller.js';
import { createEnvelope } from '../../src/features/envelopes/index.js';
import { newId } from '../../src/platform/ids.js';
import { type ConsoleClient, ifMatch, logIn } from './console.js';
import { succeeded } from './http.js';
import { samplePdf } from './sample-pdfs.js';
import type { TestServer } from './server.js';
import { signerAt } from './signer.js';

export const JOAO = { name: 'João Conceição', email: 'jc@example.com', level: 'simple' };
export const MARIA = { name: 'Maria Antônia Leão', email: 'maria@example.com', level: 'simple' };
export const SIGNATURE = { type: 'signature', x: 0.1, y: 0.8, width: 0.3, height: 0.06, required: true, label: null };

const onePage = await samplePdf();

export function fileForm(bytes: Uint8Array, name = 'contrato.pdf') {
  const form = new FormData();
  form.append('file', new Blob([bytes]), name);
  return form;
}

/** The editor's calls. Each takes the envelope as it was last read, and gives the answer. */
export function envelopeDesk(client: ConsoleClient, unitId: string) {
  const details = { title: 'Contrato', message: '', unitId, folderId: null, requireCpf: false };
  const put = ({ id, version }, part: string, json: object) =>
    client.put(`/envelopes/${id}/${part}`, { json, ...ifMatch(version) });
  const upload = ({ id, version }, bytes: Uint8Array, name?: string) =>
    client.post(`/envelopes/${id}/files`, { body: fileForm(bytes, name), ...ifMatch(version) });
  const send = ({ id, version }) => client.post(`/envelopes/${id}/send`, ifMatch(version));
  const read = async ({ id }) => succeeded(await client.get(`/envelopes/${id}`));

  async function draft({ files = [onePage], signers = [JOAO] as object[], order = 'parallel', ...changes } = {}) {
    let envelope = succeeded(await client.post('/envelopes', { json: { ...details, ...changes } }));
    for (const file of files) envelope = succeeded(await upload(envelope, file));
    return succeeded(await put(envelope, 'signers', { signingOrder: order, signers }));
  }

  async function linkOf(envelope, index = 0): Promise<string> {
    return succeeded(await client.post(`/envelopes/${envelope.id}/signers/${envelope.signers[index].id}/link`)).url;
  }

  return {
    client,
    details,
    put,
    upload,
    send,
    read,
    draft,
    linkOf,
    sent: async (options = {}) => succeeded(await send(await draft(options))),
    asSigner: async (envelope, index = 0) => signerAt(await linkOf(envelope, index)),
    act: ({ id }, action: string, json?: object) => client.post(`/envelopes/${id}/${action}`, { json }),
    trail: async ({ id }) => succeeded(await client.get(`/envelopes/${id}/trail`)).entries,
    titles: async (query: Record<string, string> = {}) =>
      succeeded(await client.get(`/envelopes?${new URLSearchParams(query)}`)).items.map(({ title }) => title),
  };
}

/** A new workspace with its owner logged in, and ways to fill its catalogues. */
export async function workspaceWithDesk(server: TestServer, changes: Record<string, object> = {}) {
  const workspace = await server.workspace({ applications: [{ name: 'CRM' }], ...changes });
  const workspaceId = workspace.workspace_id;
  async function add(catalogue: 'units' | 'folders' | 'attachmentGroups', values: object) {
    const id = newId();
    await server.db
      .insertInto(catalogue)
      .values({ id, workspaceId, version: 1, ...values })
      .execute();
    return id;
  }
  return {
    ...workspace,
    desk: envelopeDesk(await logIn(server, workspace.owner), workspace.unit_id),
    addUnit: (name: string) => add('units', { name }),
    addFolder: (name: string, parentId: string | null = null) =>
      add('folders', { name, parentId, unitId: workspace.unit_id }),
    addGroup: (...labels: string[]) =>
      add('attachmentGroups', { name: labels.join(' e '), items: labels.map((label) => ({ label, required: true })) }),
    /** What a partner's create-and-send leaves when one of its files can't be sealed. */
    async partnerDraft(title: string, files: Record<string, Uint8Array>): Promise<{ id: string }> {
      const partner: ApplicationCaller = { ...workspace.applications[0], kind: 'application', workspaceId };
      const stored = [];
      for (const [name, bytes] of Object.entries(files))
        stored.push({ name, ...(await server.context.storage.save(bytes)) });
      const given = { title, files: stored, signers: [{ ...JOAO, level: 'simple' as const }] };
      return { id: (await createEnvelope(server.context, partner, given, { onSealFailure: 'keep_draft' })).envelopeId };
    },
  };
}

/** Uploads a file for the first attachment that the signer owes. */
export async function uploadAttachment(signer: ReturnType<typeof signerAt>, bytes: Uint8Array, index = 0) {
  const { attachments } = succeeded(await signer.get());
  const headers = { 'content-type': 'application/octet-stream' };
  return succeeded(await signer.put(`/attachments/${attachments[index].id}`, { body: bytes, headers }));
}
