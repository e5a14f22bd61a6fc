import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { describe, expect, it, vi } from 'vitest';
import { ANA, BRUNO } from '../../../../test/support/envelope-api.js';
import { succeeded } from '../../../../test/support/http.js';
import {
  attachmentsOf,
  JUDGES,
  objections,
  pageTexts,
  pdfsig,
  pyhanko,
  qpdfCheck,
} from '../../../../test/support/pdf-judges.js';
import { lacks } from '../../../../test/support/prerequisites.js';
import { samplePdf } from '../../../../test/support/sample-pdfs.js';
import { useServer } from '../../../../test/support/server.js';
import { prepareVisibleSignature } from '../../../../test/support/signed-pdfs.js';
import { signAll, signerAt } from '../../../../test/support/signer.js';
import { certificationInput, quartersPng } from '../../../../test/support/stamping.js';
import { SYSTEM } from '../../../domain/access/caller.js';
import { firstBrokenLink } from '../../../domain/envelopes/trail.js';
import { MINUTE } from '../../../domain/time.js';
import { embedSignature } from '../../../pdf/index.js';
import { buildCms, createAuthority, issueIdentity, signDigest } from '../../../pki/index.js';
import { retryParked } from '../../../platform/jobs/index.js';
import { authorityCertificatePem } from '../../certificates/index.js';
import { findEnvelope } from '../../envelopes/index.js';
import { certifyEnvelope } from './certify-envelope.js';
import { evidenceJsonSchema } from './evidence-schema.js';

const server = await useServer();
const { api } = await server.workspace();
const authority = await authorityCertificatePem(server.context);
const schema = JSON.parse(readFileSync('schemas/evidence.schema.json', 'utf8'));
const conforms = addFormats(new Ajv()).compile(schema);

const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');
const download = async (id: string, kind: string) => (await api.artifact(id, kind)).bytes;
const trailOf = async (id: string) => succeeded(await api.artifact(id, 'audit_trail')).trail;
const certifications = async (id: string) => (await trailOf(id)).filter(({ type }) => type === 'envelope_certified');
const noticesOf = (id: string) => server.db.selectFrom('notices').selectAll().where('envelopeId', '=', id).execute();

it('publishes the schema that the code describes', () => {
  expect(schema).toEqual(evidenceJsonSchema());
});

describe.skipIf(lacks(...JUDGES))('a completed envelope', () => {
  it('is signed so that all three judges accept it, and so is its sheet', async () => {
    const envelope = await api.send({ file: await samplePdf({ objectStreams: true }), signers: [ANA, BRUNO] });
    await signAll(envelope);
    for (const kind of ['signed', 'certificate']) {
      const { bytes } = await api.artifact(envelope.id, kind);
      expect(await objections(bytes, [authority])).toEqual([]);
      expect(bytes.toString('latin1')).toMatch(/\/TransformMethod \/DocMDP .*\/P 2 /);
    }
    const altered = Buffer.from((await api.artifact(envelope.id, 'signed')).bytes);
    altered.write('7', altered.indexOf('/Count') + 7);
    expect(await pdfsig(altered)).not.toMatchObject([{ valid: true }]);
  });

  it('keeps an earlier signature valid, with one visible signature for each mark and a separate sheet', async () => {
    const theirAuthority = await createAuthority(new Date());
    const theirs = await issueIdentity(theirAuthority, 'MARIA SILVA:52998224725', new Date());
    const blank = await samplePdf({ pages: 2, rotate: 90 });
    const mark = { page: 1, x: 0.1, y: 0.1, width: 0.1, height: 0.1, content: { kind: 'check' } as const };
    const prepared = await prepareVisibleSignature({ ...certificationInput(blank), file: blank, mark });
    const file = embedSignature(prepared, buildCms(await signDigest(theirs, prepared.digest)));
    const envelope = await api.send({ file, signers: [ANA, BRUNO] });
    await signAll(envelope);
    const [certified, sheet] = [await download(envelope.id, 'signed'), await download(envelope.id, 'certificate')];

    expect(certified.subarray(0, file.length).equals(file)).toBe(true);
    const verdict = await pyhanko(certified, [authority, ...theirAuthority.chain]);
    expect([verdict.valid, verdict.signatures.length], verdict.output).toEqual([true, 3]);
    expect((await pdfsig(certified)).map(({ valid }) => valid)).toEqual([true, true, true]);
    expect(await pageTexts(certified)).toEqual([
      expect.any(String),
      expect.stringMatching(/Ana Souza · \S+ \S+ UTC-03:00 Ana Souza Bruno Lima · \S+ \S+ UTC-03:00 Bruno Lima$/),
    ]);
    expect((await attachmentsOf(certified)).size).toBe(0);
    const evidence = (await attachmentsOf(sheet)).get('evidence.json');
    const reason = Buffer.from([...certified.toString('latin1').matchAll(/\/Reason <(\w+)>/g)].at(-1)[1], 'hex');
    for (const fact of ['Ana Souza, Bruno Lima', envelope.verification_code, sha256(evidence)]) {
      expect(reason.toString('latin1')).toContain(fact);
    }
    const text = (await pageTexts(sheet)).join(' ');
    expect(text).toMatch(/MARIA SILVA contrato.pdf .*esta folha é um arquivo à parte/);
    expect(`${text}${evidence}`).not.toContain('52998224725');
  });

  it('adds as much to a signed file for the last of many marks as for the second', async () => {
    const theirAuthority = await createAuthority(new Date());
    const theirs = await issueIdentity(theirAuthority, 'MARIA SILVA', new Date());
    const blank = await samplePdf({ pages: 2, objectStreams: true });
    const place = { page: 1, x: 0.1, y: 0.1, width: 0.3, height: 0.05 };
    const prepared = await prepareVisibleSignature({
      ...certificationInput(blank),
      file: blank,
      mark: { ...place, content: { kind: 'check' } },
    });
    const file = embedSignature(prepared, buildCms(await signDigest(theirs, prepared.digest)));
    const fields = Array.from({ length: 12 }, (_, row) => ({
      ...place,
      type: 'signature',
      signer_index: row % 2,
      page: 1 + (row % 2),
      y: 0.2 + row / 20,
    }));
    const envelope = await api.send({ file, signers: [ANA, BRUNO], fields });
    await signAll(envelope);
    const certified = await download(envelope.id, 'signed');

    const updates = certified.subarray(file.length).toString('latin1').split('%%EOF').slice(0, -1);
    expect(updates.map((update) => /\/(Fields|Annots|FontFile2) /.test(update))).toEqual([
      true,
      ...Array(11).fill(false),
    ]);
    const verdict = await pyhanko(certified, [authority, ...theirAuthority.chain]);
    expect([verdict.valid, verdict.signatures.length], verdict.output).toEqual([true, 13]);
    expect((await pdfsig(certified)).map(({ valid }) => valid)).toEqual(Array(13).fill(true));
    expect((await qpdfCheck(certified)).result).toBe('clean');
    const names = (await pageTexts(certified)).map((text) => text.match(/(Ana Souza|Bruno Lima) ·/g));
    expect(names).toEqual([Array(6).fill('Ana Souza ·'), Array(6).fill('Bruno Lima ·')]);
  });

  // Last, since it moves the clock, and the judges would find later certificates not yet valid.
  it('becomes the sealed file with its marks, sheet and evidence', async () => {
    server.clock.freeze();
    server.clock.set('2040-03-11T01:30:00Z');
    const file = await samplePdf({ pages: 2 });
    const field = (type: string, y: number, signer = 0) => ({
      signer_index: signer,
      type,
      page: 1,
      x: 0.1,
      y,
      width: 0.4,
      height: 0.05,
    });
    const fields = ['signature', 'initials', 'date', 'text', 'checkbox'].map((type, row) =>
      field(type, 0.3 + row / 10),
    );
    const envelope = await api.send({
      file,
      signers: [ANA, BRUNO],
      fields: [...fields, field('signature', 0.9, 1)],
      metadata: { deal: 'private-42' },
    });
    const [ana, bruno] = envelope.signers.map(({ signing_url }) => signerAt(signing_url));
    const idOf = async (wanted: string) => succeeded(await ana.get()).fields.find(({ type }) => type === wanted).id;
    const values = { [await idOf('text')]: 'Sala 7 李', [await idOf('checkbox')]: true };
    succeeded(await ana.sign({ values, document_number: '529.982.247-25' }));
    const early = succeeded(await api.artifact(envelope.id, 'audit_trail'));
    expect(early.signers.map(({ status }) => status)).toEqual(['signed', 'pending']);
    succeeded(
      await bruno.sign({
        signature: { kind: 'drawn', image_base64: (await quartersPng(300, 100)).toString('base64') },
      }),
    );
    const [certified, sheet] = [await download(envelope.id, 'signed'), await download(envelope.id, 'certificate')];

    expect(file.equals(certified.subarray(0, file.length))).toBe(true);
    const pages = await pageTexts(certified);
    // It was 22:30 on the 10th in São Paulo.
    expect(pages[0]).toBe(
      'Contrato de teste Page 1 Ana Souza · 10/03/2040 22:30:00 UTC-03:00 Ana Souza AS 10/03/2040 Sala 7 李 ' +
        'Bruno Lima · 10/03/2040 22:30:00 UTC-03:00 ' +
        `Assinado eletronicamente · código de verificação ${envelope.verification_code} · ${server.url}/verify · página 1 de 2`,
    );
    expect(pages.slice(2)).toEqual(await pageTexts(sheet));

    const attached = (await attachmentsOf(certified)).get('evidence.json');
    expect((await attachmentsOf(sheet)).get('evidence.json')).toEqual(attached);
    const evidence = JSON.parse(String(attached));
    for (const each of [early, evidence]) expect(conforms(each), JSON.stringify(conforms.errors)).toBe(true);
    expect(conforms({ ...evidence, sealed: { size: 1 } })).toBe(false);
    expect(evidence.sealed).toEqual({ sha256: sha256(file), size: file.length });
    expect(evidence.signers[0].fields.map(({ value }) => value)).toEqual([true, true, '10/03/2040', 'Sala 7 李', true]);
    expect([firstBrokenLink(evidence.trail), evidence.trail.at(-1).type]).toEqual([null, 'envelope_completed']);
    expect(`${attached}${pages}`).not.toMatch(/private-42|529\.?982/);

    const [{ data }] = await certifications(envelope.id);
    expect(data).toEqual({ certified_sha256: sha256(certified), sheet_sha256: sha256(sheet), level: 'B-B' });
  });
});

describe('the job', () => {
  /** Everyone has signed, and certification has failed once. */
  async function completedButUncertified() {
    const envelope = await api.send();
    const failing = vi.spyOn(server.context.storage, 'save').mockRejectedValue(new Error('The disk said no.'));
    await signAll(envelope);
    await server.settle();
    failing.mockRestore();
    return envelope;
  }

  async function retryUntilParked() {
    for (let round = 0; round < 6; round++) {
      server.clock.advance(10 * MINUTE);
      await server.settle();
    }
  }

  it('lets a small file past the large ones, which never take every slot', async () => {
    const file = await samplePdf({ padding: 5e6 });
    const large = await Promise.all([1, 2, 3, 4].map(() => api.send({ file })));
    const small = await api.send();
    const { storage } = server.context;
    const save = storage.save.bind(storage);
    let release: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    const slowDisk = vi.spyOn(storage, 'save').mockImplementation(async (content) => {
      if (content.length > file.length) await released;
      return save(content);
    });
    try {
      for (const envelope of [...large, small]) await signAll(envelope);
      await expect.poll(() => certifications(small.id)).toHaveLength(1);
    } finally {
      release();
      slowDisk.mockRestore();
    }
    await server.settle();
    for (const { id } of large) expect(await certifications(id)).toHaveLength(1);
  });

  it('yields one certified file when raced and repeated, and keeps no other', async () => {
    const { id } = await completedButUncertified();
    const state = await findEnvelope(server.db, SYSTEM, id);
    const removals = vi.spyOn(server.context.storage, 'remove');
    await Promise.all([1, 2, 3].map(() => certifyEnvelope(server.context, state)));
    await retryUntilParked();
    expect(removals).toHaveBeenCalledTimes(4);
    removals.mockRestore();
    const events = await certifications(id);
    expect(events.map(({ data }) => data.certified_sha256)).toEqual([sha256(await download(id, 'signed'))]);
    expect(await noticesOf(id)).toEqual([]);
  });

  it('tells administrators why it cannot finish, waits, and finishes once that is mended', async () => {
    const { id } = await completedButUncertified();
    const { storage } = server.context;
    const read = storage.read.bind(storage);
    const rotting = vi
      .spyOn(storage, 'read')
      .mockImplementation(async (key) => Buffer.concat([await read(key), Buffer.from(' ')]));
    await retryUntilParked();
    const cause = expect.stringContaining('The sealed file in storage is not the one that was signed');
    expect(await noticesOf(id)).toMatchObject([
      { kind: 'certification_failed', details: { title: 'Contrato', cause } },
    ]);
    rotting.mockRestore();
    await retryUntilParked();
    expect(await certifications(id)).toEqual([]);

    await server.context.db.transact((tx) => retryParked(tx, ['certification'], server.clock.now()));
    await server.settle();
    expect([(await certifications(id)).length, await noticesOf(id)]).toEqual([1, []]);
  });

  it('refuses to vouch for a mark or a trail that changed in the database', async () => {
    const { id } = await completedButUncertified();
    const certify = async () => certifyEnvelope(server.context, await findEnvelope(server.db, SYSTEM, id));
    const signature = { kind: 'typed', text: 'Someone Else' } as const;
    await server.db.updateTable('signatures').set({ signature }).where('envelopeId', '=', id).execute();
    await expect(certify()).rejects.toThrow('The stored signature of Ana Souza is not the one that the trail records.');
    await server.db.deleteFrom('trailEntries').where('envelopeId', '=', id).where('seq', '=', 2).execute();
    await expect(certify()).rejects.toThrow('The trail was altered at entry 2.');
  });
});
