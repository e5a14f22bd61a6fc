import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterEach, describe, expect, it } from 'vitest';
import { creationForm } from '../../support/envelope-api.js';
import { outcome } from '../../support/http.js';
import { base64File, documentBody, INTEGRATION_PREFIX } from '../../support/integration-api.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { sharedPdfWorkers, useServer } from '../../support/server.js';
import { signAll } from '../../support/signer.js';

const MIB = 1024 * 1024;

/** Real threads, but a task whose input mentions "slow" waits at a barrier first, as if it were that slow. */
const held = new Set<() => void>();
let isHolding = true;
const isSlow = ({ files, evidence = '' }) => files?.[0].name === 'slow.pdf' || Buffer.from(evidence).includes('"slow"');
const pdf = {
  close: async () => {},
  async run(name, prepare, terms) {
    const input = await prepare();
    if (isHolding && isSlow(input) && !terms.signal?.aborted) {
      const { promise, pass } = barrier();
      held.add(pass);
      terms.signal?.addEventListener('abort', pass);
      await promise;
      held.delete(pass);
    }
    return sharedPdfWorkers.run(name, async () => input, terms);
  },
};

function barrier() {
  let pass: () => void;
  return { promise: new Promise<void>((resolve) => (pass = resolve)), pass };
}

function letAllPass() {
  isHolding = false;
  for (const pass of held) pass();
}

// Light work has 96 MiB, as in production, so that it is the threads that one-page files wait for.
const server = await useServer({ pdf, budget: { queueLength: 12 } });
const { budget } = server.context;
const withPartner = { applications: [{ name: 'ERP' }] };
const [busy, other] = [await server.workspace(withPartner), await server.workspace(withPartner)];
const onePage = await samplePdf();

const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 10 });
const standing = () => [budget.light.standing, budget.heavy.standing];
const NOTHING_HELD = Array(2).fill({ used: 0, waiting: 0 });
const envelopesOf = async ({ workspace_id }) =>
  (await server.db.selectFrom('envelopes').select('id').where('workspaceId', '=', workspace_id).execute()).length;

function createSlow(signal?: AbortSignal) {
  const body = creationForm({ file: undefined });
  body.append('file', new Blob([onePage]), 'slow.pdf');
  const headers = { authorization: `Bearer ${busy.api.token}`, 'idempotency-key': randomUUID() };
  return fetch(`${server.url}/v1/envelopes`, { method: 'POST', body, headers, signal }).then(
    ({ status }) => status,
    () => 'left',
  );
}

/** Takes all the memory for heavy work, as a workspace that is sealing scans would. */
async function fillBudget() {
  const ask = { party: 'scans', amount: (budget.limits.bytes * 3) / 4, holding: [] };
  const share = await budget.heavy.take({ ...ask, signal: new AbortController().signal });
  return () => budget.heavy.give(share);
}

afterEach(async () => {
  letAllPass();
  await server.settle();
  await eventually(standing).toEqual(NOTHING_HELD);
  isHolding = true;
});

describe('threads', () => {
  it('are left for another workspace by one whose uploads are slow, which are all served in the end', async () => {
    const slow = Array.from({ length: 5 }, () => createSlow());
    await eventually(() => budget.light.standing.used).toBe(5 * (4 * MIB + 3 * onePage.length));
    expect(outcome(await other.api.create())).toBe('201');
    expect(held.size).toBe(2);
    letAllPass();
    expect(await Promise.all(slow)).toEqual(Array(5).fill(201));
  });

  it('drop the work of callers who left, running or waiting, and keep none of their files', async () => {
    const stored = async () => (await readdir(server.dataDir, { recursive: true })).filter((name) => name.length > 36);
    const [envelopes, files] = [await envelopesOf(busy), await stored()];
    const leaving = new AbortController();
    const slow = Array.from({ length: 14 }, () => createSlow(leaving.signal));
    await eventually(() => [held.size, budget.light.standing.waiting]).toEqual([2, 3]);
    leaving.abort();
    expect(await Promise.all(slow)).toEqual(Array(14).fill('left'));
    await eventually(() => [held.size, standing()]).toEqual([0, NOTHING_HELD]);
    await eventually(stored).toEqual(files);
    expect(await envelopesOf(busy)).toBe(envelopes);
  });

  it("and certification's slots are not all taken by one workspace", async () => {
    const envelopes = [];
    for (let count = 0; count < 7; count++) envelopes.push(await busy.api.send({ title: 'slow' }));
    for (const envelope of envelopes) await signAll(envelope);
    await eventually(() => held.size).toBe(2);
    const envelope = await other.api.send();
    await signAll(envelope);
    expect(outcome(await other.api.artifact(envelope.id, 'signed'))).toBe('200');
    expect(held.size).toBe(2);
  });
});

describe('memory', async () => {
  const scan = await samplePdf({ padding: 7 * MIB });
  const createScan = ({ partner }) => partner.create({ files: [base64File(scan)], send_immediately: true });

  it('is waited for by heavy work, while light work goes on', async () => {
    const release = await fillBudget();
    const waiting = [createScan(busy), createScan(busy)];
    await eventually(() => budget.heavy.standing.waiting).toBe(2);
    expect(outcome(await busy.api.create())).toBe('201');
    release();
    expect((await Promise.all(waiting)).map(({ body }) => body.status)).toEqual(['sent', 'sent']);
  });

  it('is refused with 503 and Retry-After when the wait is too long, and nothing is created', async () => {
    const [release, { patienceMs }, before] = [await fillBudget(), budget.limits, await envelopesOf(busy)];
    budget.limits.patienceMs = 1;
    const answer = await createScan(busy).finally(release);
    budget.limits.patienceMs = patienceMs;
    expect([outcome(answer), answer.headers.get('retry-after')]).toEqual(['503 mysign.integration.unavailable', '10']);
    expect(await envelopesOf(busy)).toBe(before);
  });

  it("is refused at once when a workspace's queue is full", async () => {
    const slow = Array.from({ length: 11 }, () => createSlow());
    await eventually(() => budget.light.standing.used).toBeGreaterThan(44 * MIB);
    slow.push(...Array.from({ length: 12 }, () => createSlow()));
    await eventually(() => budget.light.standing.waiting).toBe(12);
    expect(outcome(await busy.api.create())).toBe('503 unavailable');
    letAllPass();
    expect(await Promise.all(slow)).toEqual(Array(23).fill(201));
  });

  it('is not held by a body that is still arriving, of which the disk shows nothing', async () => {
    const body = Buffer.from(JSON.stringify(documentBody({ files: [base64File(scan)] })));
    const names = await readdir(server.dataDir);
    const headers = { 'x-api-key': busy.partner.key, 'content-length': body.length };
    const upload = request(`${server.url}${INTEGRATION_PREFIX}/documents`, { method: 'POST', headers });
    await new Promise((sent) => upload.write(body.subarray(0, -1), sent));
    expect(outcome(await createScan(other))).toBe('201');
    await server.settle();
    expect([standing(), await readdir(server.dataDir)]).toEqual([NOTHING_HELD, names]);
    const [answer] = await once(upload.end(body.subarray(-1)), 'response');
    expect([answer.statusCode, (await json(answer)).status]).toEqual([201, 'draft']);
  });

  it('is not spent on JSON of countless empty objects', async () => {
    const answer = await busy.partner.create({ metadata: Array(130_000).fill({}) });
    expect([answer.status, answer.body.message]).toEqual([
      422,
      'The body may have at most 250000 commas and opening brackets.',
    ]);
  });
});

describe("an envelope's files past 100 MiB", () => {
  const headers = () => ({
    authorization: `Bearer ${busy.api.token}`,
    'idempotency-key': randomUUID(),
    'content-type': 'multipart/form-data; boundary=x',
  });

  it('are refused on their declared length, to a client that goes on sending', async () => {
    const upload = request(`${server.url}/v1/envelopes`, {
      method: 'POST',
      headers: { ...headers(), 'content-length': 1000 * MIB },
    });
    upload.write('--x\r\n');
    const [answer] = await once(upload, 'response');
    expect(await new Promise((sent) => upload.write(Buffer.alloc(16 * MIB), sent))).toBeFalsy();
    expect([answer.statusCode, (await json(answer)).error]).toMatchObject([
      413,
      { code: 'file_too_large', meta: { max_total_bytes: 100 * MIB } },
    ]);
    upload.destroy();
  });

  it('are refused when a draft that was stored with them is sent, and certified when already sealed', async () => {
    const draft = await busy.partner.draft();
    const sent = await busy.api.send();
    const ids = [draft.id, sent.id];
    await server.db
      .updateTable('envelopeFiles')
      .set({ size: 101 * MIB })
      .where('envelopeId', 'in', ids)
      .execute();
    const { body } = await busy.partner.post(`/documents/${draft.id}/send`);
    expect(JSON.stringify(body)).toContain("An envelope's files may total at most 100 MiB");
    await signAll(sent);
    expect(outcome(await busy.api.artifact(sent.id, 'signed'))).toBe('200');
  });
});
