import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { assign, dict, type Entries, packSyntax, stream, text } from '../../src/pdf/document/objects.js';
import { pageAt } from '../../src/pdf/document/pages.js';
import { Revision } from '../../src/pdf/document/revision.js';
import { formFields, prepareApproval, prepareInBlankField } from '../../src/pdf/document/signature-field.js';
import { embedSignature } from '../../src/pdf/index.js';
import { signatureFields } from '../../src/pdf/signature/find-signatures.js';
import { samplePdf } from './sample-pdfs.js';
import { type Issued, issuersOf } from './test-authority.js';

// A file as a signer's own program gives it back. Guard tests with `lacks(...OUTSIDE_SIGNERS)`.
export const OUTSIDE_SIGNERS = ['openssl', 'pyhanko', 'pdfsig', 'certutil'];

/** Left, bottom, right and top, in the page's own points. */
type Rectangle = [number, number, number, number];

/** On a page of `samplePdf`: blank paper that no default place takes, and its first line of text. */
const FREE_SPOT: Rectangle = [60, 560, 225, 605];
const OVER_THE_TEXT: Rectangle = [45, 750, 210, 795];

type Run = (program: string, ...args: string[]) => Promise<unknown>;

/** Runs programs in a folder that has `in.pdf`, and answers with the `out` that they leave there. */
async function madeFrom(input: Uint8Array, work: (run: Run) => Promise<unknown>): Promise<Buffer> {
  const cwd = await mkdtemp(join(tmpdir(), 'chancela-outside-'));
  try {
    await writeFile(join(cwd, 'in.pdf'), input);
    await work((program, ...args) => promisify(execFile)(program, args, { cwd }));
    return await readFile(join(cwd, 'out'));
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

/** The first signature field that is still blank, for a file that has one signer left. */
async function blankField(file: Uint8Array): Promise<string> {
  return [...formFields(await Revision.open(file))].find(([, field]) => !field.has('V'))[0];
}

interface PyhankoOptions {
  /** The name of a blank field, or `PAGE/LEFT,BOTTOM,RIGHT,TOP/NAME` for a new one. */
  field?: string;
  /** More options for `pyhanko sign addsig`. */
  flags?: string[];
}

export async function signedByPyhanko(file: Uint8Array, who: Issued, { field, flags = [] }: PyhankoOptions = {}) {
  const chain = issuersOf(who).flatMap(({ certificate }) => ['--chain', certificate]);
  const key = ['pemder', '--no-pass', '--key', who.key, '--cert', who.certificate, ...chain];
  const place = ['--field', field ?? (await blankField(file))];
  return madeFrom(file, (run) => run('pyhanko', 'sign', 'addsig', ...place, ...flags, ...key, 'in.pdf', 'out'));
}

export async function signedByPdfsig(file: Uint8Array, who: Issued, { field }: { field?: string } = {}) {
  const name = field ?? (await blankField(file));
  return madeFrom(file, async (run) => {
    const identity = ['-in', who.certificate, '-inkey', who.key, '-certfile', join(who.folder, 'chain.pem')];
    await run('openssl', 'pkcs12', '-export', ...identity, '-name', 'signer', '-passout', 'pass:x', '-out', 'key.p12');
    await run('certutil', '-N', '-d', 'sql:.', '--empty-password');
    await run('pk12util', '-i', 'key.p12', '-d', 'sql:.', '-W', 'x');
    await run('pdfsig', '-nssdir', 'sql:.', '-nick', 'signer', '-sign', name, 'in.pdf', 'out');
  });
}

interface GovBrOptions {
  page?: number;
  rectangle?: Rectangle;
  /** The rest are for files that gov.br would not write. This one signs in a blank field. */
  field?: string;
  digest?: string;
  /** What the stamp draws in a square of 100 units. */
  look?: string;
  /** Entries for the signature's dictionary and for its field. */
  value?: Entries;
  widget?: Entries;
  /** More changes, within the signed update. */
  edit?: (revision: Revision) => unknown;
  /** A change to the update's text, of the same length, made just before it is signed. */
  respell?: [RegExp | string, string];
}

export const docMdp = (level: number) => ({
  Reference: [
    dict({
      Type: 'SigRef',
      TransformMethod: 'DocMDP',
      TransformParams: dict({ Type: 'TransformParams', P: level, V: '1.2' }),
    }),
  ],
});

const OPAQUE_STAMP = '1 g 0 0 100 100 re f 0 0.3 0.7 rg 5 25 25 50 re f 35 60 60 8 re 35 35 45 8 re f';

/**
 * The shape of gov.br's files: an opaque stamp in a new field, `adbe.pkcs7.detached`, indefinite-length BER with only
 * the signer's certificate and, on a file's first signature, DocMDP P=2 without `/Perms`.
 */
export async function signedLikeGovBr(file: Uint8Array, who: Issued, options: GovBrOptions = {}) {
  const { page = 1, rectangle = FREE_SPOT, digest = 'sha256', look = OPAQUE_STAMP } = options;
  const revision = await Revision.open(file);
  const earlier = signatureFields(revision.pdf).length;
  options.edit?.(revision);
  const form = revision.add(stream({ Type: 'XObject', Subtype: 'Form', BBox: [0, 0, 100, 100] }, packSyntax(look)));
  // Our own writer lays out the update. What it adds is given gov.br's entries on the way in.
  const add = revision.add.bind(revision);
  revision.add = (object) => {
    if (object.has?.('FT')) assign(object, { T: text(`Signature${earlier + 1}`), ...options.widget });
    if (object.has?.('SubFilter')) {
      assign(object, { SubFilter: 'adbe.pkcs7.detached', ...(earlier === 0 && docMdp(2)), ...options.value });
      for (const key of ['Name', 'Reason']) object.delete(key);
    }
    return add(object);
  };
  const details = { space: 9472, time: new Date(), name: '', reason: '' };
  const prepared = options.field
    ? prepareInBlankField(revision, details, { name: options.field, appearance: form, certifies: false })
    : prepareApproval(revision, details, { page: pageAt(revision, page), appearance: { rectangle, form } });
  if (options.respell) {
    const update = Buffer.from(prepared.bytes.subarray(file.length)).toString('latin1');
    prepared.bytes.set(Buffer.from(update.replace(...options.respell), 'latin1'), file.length);
  }
  const [, gapStart, gapEnd] = prepared.byteRange;
  const signed = Buffer.concat([prepared.bytes.subarray(0, gapStart), prepared.bytes.subarray(gapEnd)]);
  const signer = ['-signer', who.certificate, '-inkey', who.key, '-md', digest];
  const cms = await madeFrom(signed, (run) =>
    run(
      'openssl',
      'cms',
      '-sign',
      '-binary',
      '-nosmimecap',
      ...signer,
      '-in',
      'in.pdf',
      '-outform',
      'DER',
      '-out',
      'out',
    ),
  );
  return Buffer.from(embedSignature(prepared, withIndefiniteLengths(cms)));
}

/** The three outer layers of a CMS, as a streaming encoder writes them. */
function withIndefiniteLengths(cms: Buffer): Buffer {
  // Each has a header of four bytes, and the first is followed by an identifier of eleven.
  const [type, signedData] = [cms.subarray(4, 15), cms.subarray(23)];
  return Buffer.concat([Buffer.of(0x30, 0x80), type, Buffer.of(0xa0, 0x80, 0x30, 0x80), signedData, Buffer.alloc(6)]);
}

function paintOverPage(revision: Revision) {
  const page = revision.touch(pageAt(revision, 1).dict);
  const old = page.getArray('Contents', revision.resolve)?.toArray() ?? [page.get('Contents')];
  assign(page, { Contents: [...old, revision.add(stream({}, packSyntax('1 g 40 740 300 60 re f')))] });
}

/** Makers of files that must be refused, from a `samplePdf` as it was handed out. Each is named for its fault. */
export const BAD_RETURNS = {
  not_signed: async (file: Uint8Array, _: Issued) => Buffer.from(file),
  other_document: async (_: Uint8Array, who: Issued) =>
    signedLikeGovBr(await samplePdf({ text: 'Outro contrato' }), who),
  altered: (file: Uint8Array, who: Issued) => signedLikeGovBr(file, who, { edit: paintOverPage }),
  stamp_covers_text: (file: Uint8Array, who: Issued) => signedLikeGovBr(file, who, { rectangle: OVER_THE_TEXT }),
  several_signatures: async (file: Uint8Array, who: Issued) =>
    signedLikeGovBr(await signedLikeGovBr(file, who), who, { rectangle: [260, 560, 425, 605] }),
  locked: (file: Uint8Array, who: Issued) => signedLikeGovBr(file, who, { value: docMdp(1) }),
  weak_signature: (file: Uint8Array, who: Issued) => signedLikeGovBr(file, who, { digest: 'sha1' }),
  async broken_signature(file: Uint8Array, who: Issued) {
    const signed = await signedLikeGovBr(file, who);
    return signed.fill('0', signed.lastIndexOf(OPAQUE_STAMP), signed.lastIndexOf(OPAQUE_STAMP) + 1);
  },
};
