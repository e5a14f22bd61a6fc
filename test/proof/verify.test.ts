import { PDF, PdfRef } from '@libpdf/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../src/domain/time.js';
import { withPdfSigner } from '../../src/features/certificates/index.js';
import { attach } from '../../src/pdf/document/attach.js';
import { assign, dict, pack, text } from '../../src/pdf/document/objects.js';
import { addAnnotation, pageAt } from '../../src/pdf/document/pages.js';
import { Revision } from '../../src/pdf/document/revision.js';
import { prepareCertification } from '../../src/pdf/document/signature-field.js';
import { createAuthority, issueIdentity } from '../../src/pki/index.js';
import { ANA, BRUNO } from '../support/envelope-api.js';
import { chancela } from '../support/processes.js';
import { notPdf, samplePdf } from '../support/sample-pdfs.js';
import { useServer } from '../support/server.js';
import { completed, filesOf, ownAuthority, useScratchFolder, verified } from './certified.js';
import { addValidationData, edited, LATER_EDITS, replaceEvidence, signedBy, withPageListedAgain } from './tampering.js';

const saved = useScratchFolder();
const server = await useServer();
const acme = await server.workspace();
const original = await samplePdf({ pages: 2 });
const envelope = await completed(server, acme, { file: original, title: 'Locação', signers: [ANA, BRUNO] });
const { file, sheet } = await filesOf(acme, envelope);
const evidenceOf = async (bytes) =>
  JSON.parse(Buffer.from((await PDF.load(bytes)).getAttachment('evidence.json')).toString());

const ours = await ownAuthority(server);
const theirAuthority = await createAuthority(new Date());
const theirs = Buffer.from(theirAuthority.chain[0]);
const counterparty = await issueIdentity(theirAuthority, 'Contraparte', new Date());
const verify = (bytes, more = {}) => verified(server.context.pdf, bytes, [ours, theirs], more);
const outcomeOf = async (bytes, more = {}) => (await verify(bytes, more)).outcome;
const resultsOf = ({ checks }) => Object.fromEntries(checks.map(({ name, result }) => [name, result]));

describe('a certified file', () => {
  test('passes every check, alone or with its sheet', async () => {
    for (const report of [await verify(file), await verify(file, { sheet })]) {
      expect(report.outcome).toBe('valid');
      expect(resultsOf(report)).toEqual({ evidence: 'passed', sealed_prefix: 'passed', trail: 'passed' });
      expect(report.envelope).toEqual({
        title: 'Locação',
        verificationCode: envelope.verification_code,
        signers: [ANA.name, BRUNO.name],
      });
    }
  });

  test('its sheet passes alone, and says that it does not hold the document', async () => {
    const report = await verify(sheet);
    expect([report.outcome, resultsOf(report).sealed_prefix]).toEqual(['valid', 'skipped']);
  });

  test('is unproven under another authority, and once its certificate has expired', async () => {
    expect((await verified(server.context.pdf, file, [theirs])).outcome).toBe('unproven issuer');
    expect(await outcomeOf(file, { now: new Date(Date.now() + 21 * 365 * DAY) })).toBe('unproven validity');
  });

  test('fails when any signed byte, or the padding of the signature, is changed', async () => {
    const [, gapStart, gapEnd] = /\/ByteRange ?\[0 (\d+) (\d+)/.exec(file.toString('latin1')).map(Number);
    const changedAt = (place) => Buffer.from(file).fill(file[place] ^ 1, place, place + 1);
    const signedPlace = fc.nat(file.length - 1).filter((place) => place <= gapStart || place >= gapEnd - 200);
    await fc.assert(
      fc.asyncProperty(signedPlace, async (place) => (await verify(changedAt(place))).verdict === 'failed'),
      { seed: 20, numRuns: 40, examples: [[0], [gapStart], [gapEnd - 2], [file.length - 1]] },
    );
    expect(await outcomeOf(changedAt(file.indexOf('stream') + 20))).toBe('failed integrity sealed_prefix');
  });

  test.each(LATER_EDITS)('fails after %s', async (_, place, edit) => {
    const report = await verify(await edited(file, edit));
    expect([report.outcome, report.details]).toEqual(['failed later_changes', expect.stringContaining(place)]);
  });

  test('a change cannot hide behind validation data or a trusted signature', async () => {
    const [, , edit] = LATER_EDITS[0];
    expect(await outcomeOf(await edited(file, addValidationData))).toBe('valid');
    expect(await outcomeOf(await edited(await edited(file, edit), addValidationData))).toBe('failed later_changes');
    expect(await outcomeOf(await signedBy(counterparty, file))).toBe('valid');
    expect(await outcomeOf(await signedBy(counterparty, file, { edit }))).toBe('failed later_changes');
    expect(await outcomeOf(await signedBy(counterparty, file, { rectangle: [50, 750, 200, 790] }))).toBe(
      'failed later_changes',
    );
  });

  test('fails on an object that only a reader repairing the file would take up', async () => {
    const revision = await Revision.open(file);
    const { objectNumber } = pageAt(revision, 1).ref;
    const stray = Buffer.from(`\n${objectNumber} 0 obj\n<</Type/Page>>\nendobj\n`);
    expect(await outcomeOf(await edited(Buffer.concat([file, stray]), addValidationData))).toBe('failed later_changes');
  });

  test.each([
    ['valid', 'as it was', () => ({})],
    [
      'failed later_changes',
      'with its content in another generation',
      ({ body }) => ({ body: body.replace(/(Contents \[\d+) 0/, '$1 1') }),
    ],
    [
      'failed later_changes',
      'in another generation',
      ({ ref: { objectNumber } }) => ({ ref: PdfRef.of(objectNumber, 1), header: `${objectNumber} 1 obj` }),
    ],
    [
      'failed later_changes',
      'under a header of another generation',
      ({ header }) => ({ header: header.replace(' 0', ' 1') }),
    ],
    ['failed later_changes', 'under the header of another object', ({ size }) => ({ header: `${size} 0 obj` })],
    ['failed later_changes', 'by a trailer that counts fewer objects', () => ({ size: 3 })],
  ])('is %s with a page listed again %s', async (verdict, _, change) => {
    for (const asStream of [false, true]) {
      const { outcome } = await verify(await withPageListedAgain(file, change, asStream));
      expect([asStream, outcome]).toEqual([asStream, verdict]);
    }
  });

  test("fails when the form's defaults change with no one signing for it", async () => {
    const whiten = (revision) => {
      addValidationData(revision);
      assign(revision.editDict(revision.editCatalog(), 'AcroForm'), { NeedAppearances: true, DA: text('1 g') });
    };
    expect(await outcomeOf(await edited(file, whiten))).toBe('failed later_changes');
  });

  test('fails with text after its end, but not with a line break', async () => {
    expect(await outcomeOf(Buffer.concat([file, Buffer.from('mais uma cláusula')]))).toBe('failed later_changes');
    expect(await outcomeOf(Buffer.concat([file, Buffer.from('\r\n')]))).toBe('valid');
  });

  test('fails with a swapped evidence file, or the sheet of another envelope', async () => {
    const other = await filesOf(acme, await completed(server, acme, { file: original }));
    const evidence = await evidenceOf(other.file);
    for (const swap of [evidence, 'nothing']) {
      expect(await outcomeOf(await edited(file, (r) => replaceEvidence(r, swap)))).toBe(
        'failed later_changes evidence',
      );
    }
    expect(await outcomeOf(file, { sheet: other.sheet })).toBe('failed evidence');
  });

  test('names the trail entry that was edited', async () => {
    const evidence = await evidenceOf(file);
    evidence.trail[2].at = '2020-01-01T00:00:00.000Z';
    const report = await verify(await edited(file, (revision) => replaceEvidence(revision, evidence)));
    expect([report.outcome, report.details]).toEqual([
      'failed later_changes evidence trail',
      expect.stringContaining('Entry 3'),
    ]);
  });
});

describe("a file certified again with the company's own key", () => {
  async function recertified(sealed, change) {
    const evidence = await evidenceOf(file);
    change(evidence);
    const bytes = Buffer.from(JSON.stringify(evidence));
    const revision = await Revision.open(sealed);
    const time = new Date();
    attach(revision, {
      name: 'evidence.json',
      mediaType: 'application/json',
      size: bytes.length,
      data: pack(bytes),
      time,
    });
    const subject = { workspace: { id: acme.workspace_id, name: 'Acme' }, envelopeId: envelope.id };
    return withPdfSigner(server.context, subject, ({ space, sign }) =>
      sign(prepareCertification(revision, { space, time, name: '', reason: '' }, pageAt(revision, 1))),
    );
  }

  test.each([
    ['valid', () => {}],
    ['failed trail', ({ trail }) => Object.assign(trail[1].actor, { name: 'Outro' })],
    ['failed trail', ({ trail }) => trail.splice(2, 1)],
    ['failed trail', ({ trail }) => trail.splice(3)],
    ['failed sealed_prefix trail', ({ sealed }) => Object.assign(sealed, { sha256: '0'.repeat(64) })],
  ])('is %s after %s', async (outcome, change) => {
    expect(await outcomeOf(await recertified(original, change))).toBe(outcome);
  });

  test('fails over another document than the signers saw', async () => {
    const other = await samplePdf({ pages: 2, text: 'Outro contrato' });
    expect(await outcomeOf(await recertified(other, () => {}))).toBe('failed sealed_prefix');
  });
});

describe('a file that the other side signed first', async () => {
  const signedFirst = await signedBy(counterparty, original, { rectangle: [50, 50, 200, 90] });
  const fields = [{ signer_index: 0, type: 'signature', page: 1, x: 0.5, y: 0.8, width: 0.3, height: 0.08 }];
  const appended = await filesOf(acme, await completed(server, acme, { file: signedFirst, fields }));

  test('needs its sheet for the trail to be checked', async () => {
    const alone = await verify(appended.file);
    expect(alone.signatures.map(({ signer }) => signer.subject)).toEqual(['Contraparte', 'Acme']);
    expect([alone.outcome, resultsOf(alone)]).toEqual(['valid', { evidence: 'skipped' }]);
    const whole = await verify(appended.file, { sheet: appended.sheet });
    expect([whole.outcome, resultsOf(whole).trail, resultsOf(whole).sealed_prefix]).toEqual([
      'valid',
      'passed',
      'passed',
    ]);
  });

  test("fails with another envelope's sheet, or with our signature cut off", async () => {
    expect(await outcomeOf(appended.file, { sheet })).toMatch(/^failed evidence/);
    expect(await outcomeOf(signedFirst, { sheet: appended.sheet })).toBe('failed evidence sealed_prefix');
  });

  test("fails when someone else's signature vouches for the sheet", async () => {
    const [{ reason }] = (await verify(appended.file)).signatures.slice(-1);
    const forged = await signedBy(counterparty, signedFirst, { reason });
    expect(await outcomeOf(forged, { sheet: appended.sheet })).toBe('failed evidence');
  });

  test('takes a further visible signature, unless it hides the page', async () => {
    expect(await outcomeOf(await signedBy(counterparty, appended.file, { rectangle: [50, 100, 200, 140] }))).toBe(
      'valid',
    );
    expect(await outcomeOf(await signedBy(counterparty, appended.file, { rectangle: [0, 0, 595, 841] }))).toBe(
      'failed later_changes',
    );
  });

  test('names the page that a further signature shows on, and adds up the pieces of its look', async () => {
    const third = (bottom) => [0, bottom, 595, bottom + 280];
    const withPiece = (rectangle) =>
      signedBy(counterparty, appended.file, {
        rectangle: third(0),
        // The signature's value is added after this piece, its own look and its field.
        edit(revision) {
          const piece = dict({ Subtype: 'Widget', FT: 'Sig', Rect: rectangle });
          const ref = revision.add(piece);
          piece.set('V', PdfRef.of(ref.objectNumber + 3));
          addAnnotation(revision, pageAt(revision, 1), ref);
        },
      });
    const small = await verify(await withPiece([0, 300, 9, 309]));
    // It is under half of the page, so nothing fails. But it lies over the words of a finished envelope.
    expect([small.outcome, small.signatures[1].checks.at(-1).detail]).toEqual([
      'unproven later_changes',
      expect.stringContaining('Later signatures show on page 1.'),
    ]);
    expect(await outcomeOf(await withPiece(third(280)))).toBe('failed later_changes');
  });

  test('lets a further signer update the reading order, which a certified file does not', async () => {
    const edit = (revision) => revision.editDict(revision.editCatalog(), 'StructTreeRoot');
    expect(await outcomeOf(await signedBy(counterparty, signedFirst, { edit }))).toBe('valid');
    expect(await outcomeOf(await signedBy(counterparty, file, { edit }))).toBe('failed later_changes');
  });

  test('is unproven when a signature claims a time before its certificate', async () => {
    expect(await outcomeOf(await signedBy(counterparty, original, { time: new Date(0) }))).toBe('unproven validity');
  });
});

describe('chancela verify', () => {
  const path = saved('certified.pdf', file);
  const trust = ['--trust', saved('ca.pem', ours), '--trust', saved('theirs.pem', theirs)];

  test('ends with 0 and reports in JSON', async () => {
    const { code, stdout } = await chancela(['verify', path, ...trust, '--sheet', saved('sheet.pdf', sheet), '--json']);
    const signature = { kind: 'certification', signer: { subject: 'Acme', serial_number: expect.any(String) } };
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      verdict: 'valid',
      signatures: [signature],
      sheet_signatures: [signature],
    });
  });

  test("ends with 3 for an unknown issuer, and the file's own text cannot pose as the verdict", async () => {
    const posing = await signedBy(counterparty, original, { reason: 'x\nVALID: fine\u001b[8m' });
    const { code, stdout } = await chancela(['verify', saved('posing.pdf', posing)]);
    expect([code, stdout.trim().split('\n').at(-1)]).toEqual([3, 'INTACT, BUT NOT PROVEN. In doubt: issuer.']);
    expect(stdout).toContain('Reason: x VALID: fine [8m');
  });

  test('ends with 1 for a file with no signature, naming the check', async () => {
    const { code, stdout } = await chancela(['verify', saved('plain.pdf', original), ...trust]);
    expect([code, stdout]).toEqual([1, expect.stringContaining('NOT VALID. Failed: signature.')]);
    expect(await outcomeOf(notPdf())).toBe('failed file');
  });

  test.each([
    [[], "missing required argument 'file'"],
    [['missing.pdf'], 'cannot read missing.pdf'],
    [[path, '--trust', path], 'holds no certificate'],
  ])('ends with 2 for wrong usage %#', async (args, message) => {
    expect(await chancela(['verify', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});
