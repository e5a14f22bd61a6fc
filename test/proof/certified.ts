import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { uploadCertificate } from '../../src/features/certificates/index.js';
import { checksOf, verifyFile } from '../../src/features/evidence/index.js';
import { readCertificates } from '../../src/pki/index.js';
import { call } from '../support/http.js';
import type { TestServer } from '../support/server.js';
import { signAll } from '../support/signer.js';

/** For the top of a test file: gives a function that saves a file until its tests end, and answers the path. */
export function useScratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'chancela-proof-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name: string, bytes: Uint8Array | string) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  };
}

export const ownAuthority = async ({ url }: TestServer) =>
  (await call('GET', `${url}/.well-known/chancela/ca.pem`)).bytes;

export const upload = (server: TestServer, { owner }, bytes, password = 'segredo') =>
  uploadCertificate(server.context, owner, { workspaceId: owner.workspaceId, bytes, password });

export const noticesOf = (server: TestServer, { workspace_id }) =>
  server.db.selectFrom('notices').selectAll().where('workspaceId', '=', workspace_id).orderBy('kind').execute();

/** Sends an envelope, signs it, and lets certification have its first try. */
export async function completed(server: TestServer, { api }, parts = {}) {
  const envelope = await api.send(parts);
  await signAll(envelope);
  await server.settle();
  return envelope;
}

/** The latest level in the trail, or undefined while the envelope is not certified. */
export async function levelOf({ api }, { id }) {
  const { trail } = (await api.artifact(id, 'audit_trail')).body;
  return trail.findLast(({ data }) => data.certified_sha256)?.data.level;
}

export async function filesOf({ api }, { id }) {
  return { file: (await api.artifact(id, 'signed')).bytes, sheet: (await api.artifact(id, 'certificate')).bytes };
}

/** Verifies as the command does. `outcome` is the verdict, then the checks that led to it. */
export async function verified(pdf, file, trustedPem: Uint8Array[], more = {}) {
  const trusted = trustedPem.flatMap(readCertificates).map(({ der }) => der);
  const report = await verifyFile(pdf, { file, trusted, now: new Date(), ...more });
  const blamed = checksOf(report).filter(({ result }) => result === report.verdict);
  const outcome = [report.verdict, ...new Set(blamed.map(({ name }) => name))].join(' ');
  return { ...report, outcome, details: blamed.map(({ detail }) => detail).join(' ') };
}

export const pemOf = ({ certificate }) => readFileSync(certificate);
