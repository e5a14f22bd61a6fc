import { createHash } from 'node:crypto';
import { afterAll, describe, expect, test } from 'vitest';
import { createPdfWorkers, embedSignature, type PreparedSignature } from '../../src/pdf/index.js';
import { inspectSignatures } from '../../src/pdf/verify/inspect.js';
import { buildCms, issueIdentity, signDigest } from '../../src/pki/index.js';
import { attachmentsOf, JUDGES, pageTexts, pdfsig } from '../support/pdf-judges.js';
import { lacks } from '../support/prerequisites.js';
import { onePage, pageObject, type RevisionPlan, revisedPdf } from '../support/revised-pdfs.js';
import { showing, streamObject } from '../support/sample-pdfs.js';
import { createCertifier, MARK_BOX } from './certifier.js';
import { sealed } from './sealing.js';

const workers = createPdfWorkers();
afterAll(() => workers.close());
const certifier = await createCertifier(workers);
const identity = await issueIdentity(certifier.authority, 'Locadora', new Date());

const RANGE = `[0 ${'9999999999 '.repeat(3)}]`;
const signedByAnotherTool: RevisionPlan[] = [
  { kind: 'word', objects: onePage('R$ 1.000') },
  {
    kind: 'repeat',
    objects: {
      1: '<< /Type /Catalog /Pages @2 /AcroForm << /Fields [@6] /SigFlags 3 >> >>',
      3: pageObject('@4', '/Annots [@6]'),
      6: '<< /Type /Annot /Subtype /Widget /FT /Sig /T (Locadora) /Rect [0 0 0 0] /F 132 /P @3 /V @7 >>',
      7: `<< /Type /Sig /Filter /Adobe.PPKLite /SubFilter /ETSI.CAdES.detached /ByteRange ${RANGE} /Contents <${'0'.repeat(16_000)}> >>`,
    },
  },
];

async function sign(bytes: Buffer): Promise<Buffer> {
  const start = bytes.indexOf('<000000');
  const end = bytes.indexOf('>', start) + 1;
  const byteRange: PreparedSignature['byteRange'] = [0, start, end, bytes.length - end];
  bytes.write(`[${byteRange.join(' ')}]`.padEnd(RANGE.length), bytes.indexOf(RANGE));
  const digest = createHash('sha256').update(bytes.subarray(0, start)).update(bytes.subarray(end)).digest();
  return Buffer.from(embedSignature({ bytes, byteRange }, buildCms(await signDigest(identity, digest))));
}

const signed = await sign(revisedPdf(signedByAnotherTool));

async function failedChecks(file: Buffer) {
  const { signatures } = await inspectSignatures({ file, trusted: [], now: new Date() });
  return signatures.map(({ checks }) => checks.filter(({ result }) => result === 'failed').map(({ name }) => name));
}

describe.skipIf(lacks(...JUDGES))("a file that Word saved, signed by a tool that repeats Word's /XRefStm", () => {
  test('keeps its signature in place', async () => {
    const { rewritten, mode, earlierSignatures } = await sealed(signed);
    expect([rewritten, mode, earlierSignatures]).toMatchObject([null, 'append_only', [{ signerName: 'Locadora' }]]);
    const certified = await certifier.certify(signed, mode, [{ page: 1, ...MARK_BOX }]);
    expect(await pdfsig(certified)).toMatchObject([{ valid: true }, { valid: true }]);
    expect(await failedChecks(certified)).toEqual([[], []]);
  });

  test('is attached where it must be copied', async () => {
    const { bytes } = await sealed(signed, { appendOnlyAllowed: false });
    expect((await attachmentsOf(bytes)).get('1.pdf')).toEqual(signed);
  });

  test('fails verification once the same tool changes its text', async () => {
    const [, { objects }] = signedByAnotherTool;
    const edit = { 1: objects[1], 3: objects[3], 4: streamObject(showing('R$ 2.500')) };
    const update = revisedPdf([...signedByAnotherTool, { kind: 'repeat', objects: edit }]).subarray(signed.length);
    const changed = Buffer.concat([signed, update]);
    expect(await pageTexts(changed)).toEqual(['R$ 2.500']);
    expect([await failedChecks(signed), await failedChecks(changed)]).toEqual([[[]], [['later_changes']]]);
  });
});
