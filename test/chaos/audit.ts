import { X509Certificate } from 'node:crypto';
import { vi } from 'vitest';
import { after, HOUR } from '../../src/domain/time.js';
import { authorityCertificatePem } from '../../src/features/certificates/index.js';
import type { Context } from '../../src/features/context.js';
import { readTrail } from '../../src/features/envelopes/index.js';
import { verifyFile } from '../../src/features/evidence/index.js';
import { examine } from '../../src/features/operations/index.js';
import type { Cluster } from './cluster.js';

const OWED_ENTRIES = { envelope_sent: 1, signer_signed: 2, envelope_completed: 1, envelope_certified: 1 };
const OWED_WEBHOOKS = { 'envelope.sent': 1, 'envelope.signed': 2, 'envelope.completed': 1, 'document.ready': 1 };

export function queueDrained({ db }: Context) {
  const owed = db.query.selectFrom('jobs').select('seq').where('subjectId', '!=', '').limit(1);
  const isDrained = async () => !(await owed.where('runAt', '<', after(new Date(), HOUR)).executeTakeFirst());
  return vi.waitUntil(isDrained, { timeout: 600_000, interval: 500 });
}

/** Every way in which what happened differs from what the clients were told. A repeat must carry the first one's id. */
export async function brokenPromises(context: Context, { smtp, hooks }: Cluster, acknowledged) {
  const { query } = context.db;
  const trusted = [new X509Certificate(await authorityCertificatePem(context)).raw];
  const broken: string[] = [];
  const demand = (what: string, found: unknown, owed: unknown) =>
    found === owed || broken.push(`${what}: ${found}, not ${owed}`);

  demand('envelopes', (await query.selectFrom('envelopes').select('id').execute()).length, acknowledged.length);
  for (const { id, title, signers } of acknowledged) {
    const rowsOf = (table) => query.selectFrom(table).selectAll().where('envelopeId', '=', id).execute();
    demand(`${title}, signatures`, (await rowsOf('signatures')).length, signers.length);
    const trail = await readTrail(query, id);
    for (const [type, owed] of Object.entries(OWED_ENTRIES))
      demand(`${title}, ${type}`, trail.filter((entry) => entry.type === type).length, owed);

    const certified = (await rowsOf('artifacts')).find(({ kind }) => kind === 'certified');
    const file = certified && (await context.storage.read(certified));
    const report = file && (await verifyFile(context.pdf, { file, trusted, now: new Date() }));
    demand(`${title}, certified PDF`, report?.verdict ?? 'missing', 'valid');

    const heard = hooks.requests.filter(({ body }) => body.data.envelope_id === id);
    for (const [type, owed] of Object.entries(OWED_WEBHOOKS))
      demand(
        `${title}, ${type}`,
        new Set(heard.filter(({ event }) => event === type).map((hook) => hook.id)).size,
        owed,
      );
    for (const { email } of signers) {
      const [invitations, copies] = [/^Para assinar/, /^Assinado/].map((subject) => smtp.to(email, subject));
      // The client signs with the link of the answer, which withdraws an invitation that is still waiting.
      const invited = new Set(invitations.map(({ messageId }) => messageId)).size;
      const overtaken = (await rowsOf('messages')).some(
        (mail) => mail.recipientAddress === email && mail.kind === 'invitation' && mail.status === 'withdrawn',
      );
      demand(`${email}, invitations`, invited || Number(overtaken), 1);
      demand(`${email}, copies`, new Set(copies.map(({ messageId }) => messageId)).size, 1);
      demand(`${email}, other files`, copies.filter((copy) => !copy.attachments[0]?.content.equals(file)).length, 0);
    }
  }
  for await (const { level, text } of examine(context, true)) if (level === 'fault') broken.push(text);
  return broken;
}
