import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { assign, dict, type Entries } from '../../src/pdf/document/objects.js';
import { Crowded, createPdfWorkers } from '../../src/pdf/index.js';
import { signatureFields } from '../../src/pdf/signature/find-signatures.js';
import { edited as updated } from '../proof/tampering.js';
import { attachmentsOf, JUDGES, objections, pageTexts, pdfsig } from '../support/pdf-judges.js';
import { lacks, publicPdfFolder } from '../support/prerequisites.js';
import { bombPdf, edited, filledFormPdf, handmadePdf, samplePdf } from '../support/sample-pdfs.js';
import { type Certifier, createCertifier, MARK_BOX } from './certifier.js';
import { checkEnvelope, readCorpus } from './check.js';
import { mutants, mutationSamples, tryMutant } from './mutations.js';
import { difference, sealed, throughQpdf } from './sealing.js';

const workers = createPdfWorkers();
const mark = [{ page: 1, ...MARK_BOX }];
const inputOf = (name: string, bytes: Buffer) => async () => ({
  files: [{ name, bytes }],
  appendOnlyAllowed: true,
  maxPages: 2000,
});
let certifier: Certifier;
let signed: Buffer;

beforeAll(async () => {
  certifier = await createCertifier(workers);
  signed = await certifier.certify(handmadePdf(), 'append_only', mark);
});
afterAll(() => workers.close());

describe('the workers', () => {
  test('refuse a bomb and seal another file meanwhile', async () => {
    const [bomb, plain] = await Promise.allSettled([
      workers.run('seal', inputOf('bomba.pdf', bombPdf())),
      workers.run('seal', inputOf('contrato.pdf', handmadePdf())),
    ]);
    expect(bomb).toMatchObject({
      reason: { code: 'pdf_too_complex', message: expect.stringContaining('"bomba.pdf"') },
    });
    expect(plain).toMatchObject({ value: { pagesPerFile: [1] } });
  });

  test.each([
    ['time', { timeLimitMs: 1 }, '0.001 seconds'],
    ['memory', { heapLimitMb: 48 }, '48 MB of memory'],
  ])('refuse a file that needs too much %s', async (_, limits, limit) => {
    const limited = createPdfWorkers(limits);
    const crowded = handmadePdf({ page: `/Crowd [${'<<>>'.repeat(1e6)}]` });
    const refusal = await limited.run('seal', inputOf('lento.pdf', crowded)).catch((error) => error);
    await limited.close();
    expect(refusal).toMatchObject({
      code: 'pdf_too_complex',
      message: `Reading "lento.pdf" needs more than the limit of ${limit}.`,
    });
  });

  test('name the limit when any other task of intake passes it', async () => {
    const limited = createPdfWorkers({ timeLimitMs: 1 });
    const fields = [{ name: 'a', place: null }];
    const refusal = await limited
      .run('addBlankFields', async () => ({ file: handmadePdf(), fields }))
      .catch((error) => error);
    await limited.close();
    expect(refusal).toMatchObject({
      code: 'pdf_too_complex',
      message: 'Preparing the PDF needs more than the limit of 0.001 seconds.',
    });
  });

  test('stop a task past its share of a process that is short of memory, or whose caller has left', async () => {
    const short = createPdfWorkers({ ceilingBytes: 0, timeLimitMs: 600_000 });
    const crowded = inputOf('lento.pdf', handmadePdf({ page: `/Crowd [${'<<>>'.repeat(2e6)}]` }));
    const shareBytes = 16 * 2 ** 20;
    await expect(short.run('seal', crowded, { shareBytes })).rejects.toBeInstanceOf(Crowded);
    await expect(short.run('seal', crowded, { shareBytes, isLastTry: true })).rejects.toMatchObject({
      code: 'pdf_too_complex',
      message: 'Reading "lento.pdf" needs more than the limit of 16 MiB of memory.',
    });
    await short.close();
    // Had it gone on, this one would have run out of heap instead.
    const small = createPdfWorkers({ heapLimitMb: 256, timeLimitMs: 600_000 });
    const leaving = new AbortController();
    const leaveOnceStarted = () => crowded().finally(() => setImmediate(() => leaving.abort(new Error('left'))));
    await expect(small.run('seal', leaveOnceStarted, { signal: leaving.signal })).rejects.toThrow('left');
    await small.close();
  });

  test('refuse each mutated file, or seal it whole and certify it', async () => {
    const outcomes = new Set<string>();
    for (const mutant of mutants(await mutationSamples(certifier), 120, 7)) {
      outcomes.add(await tryMutant(workers, certifier, mutant));
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(['accepted', 'pdf_corrupt']));
  });
});

describe.skipIf(lacks(...JUDGES))('a signed upload', () => {
  test('is sealed untouched, and its signature outlives ours', async () => {
    const { rewritten, mode, earlierSignatures } = await sealed(signed);
    expect([rewritten, mode]).toEqual([null, 'append_only']);
    expect(earlierSignatures).toEqual([
      { fileName: '1.pdf', signerName: 'Empresa de Teste', signedAt: expect.stringMatching(/Z$/) },
    ]);
    const certified = await certifier.certify(signed, mode, [{ ...mark[0], x: 0.1 }]);
    expect(await objections(certified, certifier.authority.chain)).toEqual([]);
    expect(await pdfsig(certified)).toHaveLength(2);
  });

  test('is untouched too when its pointer lands a byte before the table', async () => {
    const exact = await signedWith({}, {});
    const offset = exact.lastIndexOf('\nxref');
    const file = edited(exact, `startxref\n${offset + 1}`, `startxref\n${offset}`);
    expect(file).not.toEqual(exact);
    expect((await sealed(file)).mode).toBe('append_only');
  });

  /** Gives the real signature more terms, in an update that leaves it intact. */
  const signedWith = async (field: Entries, value: Entries) =>
    Buffer.from(
      await updated(signed, (revision) => {
        const [signature] = signatureFields(revision.pdf);
        assign(revision.touch(signature.field), field);
        assign(revision.touch(signature.value), value);
      }),
    );

  test('is untouched after an update that sets no terms', async () => {
    expect((await sealed(await signedWith({}, {}))).mode).toBe('append_only');
  });

  test.each([
    ['the envelope has other fields', () => signed, { appendOnlyAllowed: false }],
    ['it is certified', () => certifier.certify(handmadePdf(), 'standard', mark), {}],
    ['its field is a lock', () => signedWith({ Lock: dict({ Action: 'All' }) }, {}), {}],
    ['its signature locks fields', () => signedWith({}, { Reference: [dict({ TransformMethod: 'FieldMDP' })] }), {}],
    ['it is encrypted', () => throughQpdf(signed, '--encrypt', '', 'dono', '256', '--'), {}],
    ['saving it again broke its signature', () => throughQpdf(signed, '--linearize'), {}],
    ['it needs repair', () => Buffer.concat([Buffer.from('\n'), signed]), {}],
  ])('is attached as it came, and copied with its look, when %s', async (_, make, options) => {
    const file = await make();
    const { bytes, mode, earlierSignatures } = await sealed(file, options);
    expect([mode, earlierSignatures]).toMatchObject(['standard', [{ signerName: 'Empresa de Teste' }]]);
    expect((await attachmentsOf(bytes)).get('1.pdf')).toEqual(file);
    expect(await pdfsig(bytes)).toEqual([]);
    expect(await difference(file, bytes)).toBe(0);
  });

  test('among other files is still in the certified file, as are the values of a form', async () => {
    const form = await filledFormPdf({ nome: 'Beatriz' }, { appearances: false });
    const files = [signed, form, await samplePdf(), signed].map((bytes) => ({ name: '../Ação', bytes }));
    const { bytes, mode } = await sealed(signed, { files });
    const certified = await certifier.certify(bytes, mode, mark);
    const attached = await attachmentsOf(certified);
    expect([...attached.keys()].sort()).toEqual(['.._Ação (2).pdf', '.._Ação.pdf', 'evidence.json']);
    expect(attached.get('.._Ação.pdf')).toEqual(signed);
    expect((await pageTexts(certified))[1]).toContain('Beatriz');
    expect(await objections(certified, certifier.authority.chain)).toEqual([]);
  });
});

const folder = publicPdfFolder();

describe.skipIf(!folder || lacks(...JUDGES))('public files', () => {
  test('a tenth of them get what their manifest expects', async () => {
    for (const { name, bytes, expect: expected, pages } of readCorpus(folder).filter((_, index) => index % 10 === 2)) {
      const outcome = await workers.run('seal', inputOf(name, bytes)).then(
        ({ pagesPerFile }) => pagesPerFile[0],
        (error) => error.code,
      );
      expect([name, outcome]).toEqual([name, expected === 'accept' ? pages : expected]);
    }
  });

  test('a merge of the smallest signed, encrypted, damaged and filled ones satisfies the judges', async () => {
    const bySize = readCorpus(folder)
      .filter((file) => file.expect === 'accept')
      .sort((a, b) => a.bytes.length - b.bytes.length);
    const files = [/signed/, /password/, /damaged/, /filled/].flatMap(
      (kind) => bySize.find(({ name }) => kind.test(name)) ?? [],
    );
    expect(await checkEnvelope(workers, certifier, files)).toMatchObject({ outcome: 'rewritten', problems: [] });
  });
});
