import { PdfRef } from '@libpdf/core';
import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { govBrOf } from '../../src/features/certificates/index.js';
import { attach } from '../../src/pdf/document/attach.js';
import { assign, dict, pack, packSyntax, stream, text } from '../../src/pdf/document/objects.js';
import { addAnnotation, pageAt } from '../../src/pdf/document/pages.js';
import { formFields } from '../../src/pdf/document/signature-field.js';
import { createPdfWorkers } from '../../src/pdf/index.js';
import { seal } from '../../src/pdf/intake/seal.js';
import { judgeReturnedFile } from '../../src/pdf/returned/judge.js';
import { addBlankFields } from '../../src/pdf/signature/blank-fields.js';
import { inspectSignatures } from '../../src/pdf/verify/inspect.js';
import { chainOf, holderOf } from '../../src/pki/index.js';
import { startIcpAuthority } from '../support/icp-authority.js';
import { pdfsig, renderPages } from '../support/pdf-judges.js';
import { lacks } from '../support/prerequisites.js';
import { A4, bomb, filledFormPdf, handmadePdf, samplePdf, streamObject } from '../support/sample-pdfs.js';
import {
  BAD_RETURNS,
  docMdp,
  OUTSIDE_SIGNERS,
  signedByPdfsig,
  signedByPyhanko,
  signedLikeGovBr,
} from '../support/signed-outside.js';
import { certificateOf } from '../support/trust.js';
import { verified } from './certified.js';
import { addValidationData, edited, withPageListedAgain } from './tampering.js';

const OWN_PLACE = { page: 1, x: 0.1, y: 0.8, width: 0.3, height: 0.08 };
const withFields = async (file, place = OWN_PLACE) =>
  Buffer.from(
    await addBlankFields({
      file,
      fields: [
        { name: 'Ana', place },
        { name: 'Bruno', place: { ...OWN_PLACE, x: 0.6 } },
      ],
    }),
  );

const page = (revision) => revision.touch(pageAt(revision, 1).dict);
const form = (revision) => revision.editDict(revision.editCatalog(), 'AcroForm');
const field = (revision, name) => revision.touch(formFields(revision).get(name));
const data = (revision, syntax, entries = {}) => revision.add(stream(entries, packSyntax(syntax)));
const firstFont = (revision) => {
  const fonts = revision.editDict(revision.editDict(page(revision), 'Resources'), 'Font');
  return revision.editDict(fonts, [...fonts.keys()][0].value);
};
const annotate = (entries) => (revision) =>
  addAnnotation(revision, pageAt(revision, 1), revision.add(dict({ Rect: [300, 300, 400, 350], ...entries })));
const addField = (entries) => (revision) =>
  revision.editArray(form(revision), 'Fields').push(revision.add(dict(entries)));
const SCRIPT = dict({ S: 'JavaScript', JS: text('app.alert(1)') });
const lock = (entries) => ({ Reference: [dict({ TransformMethod: 'FieldMDP', TransformParams: dict(entries) })] });

describe.skipIf(lacks(...OUTSIDE_SIGNERS, 'pdftoppm'))('a file that was signed elsewhere', async () => {
  const authority = await startIcpAuthority();
  afterAll(authority.close);
  const ana = authority.citizen('ANA SOUZA', '11144477735');
  const file = await withFields(await samplePdf({ pages: 2 }));
  const judged = (returned, handedOut = file) => judgeReturnedFile({ handedOut, returned, reservedField: 'Ana' });

  const ownPlace = Object.fromEntries(Object.entries(OWN_PLACE).map(([key, value]) => [key, expect.closeTo(value, 4)]));
  test.each([
    ['pyHanko', signedByPyhanko, ownPlace],
    ['pdfsig, which draws nothing,', signedByPdfsig, null],
  ])('passes when %s signs in the reserved field', async (_, sign, place) => {
    const verdict = await judged(await sign(file, ana));
    expect(verdict).toMatchObject({ fault: null, signature: { field: 'Ana', place, digest: 'sha256' } });
    expect(verdict.signature.certificates[0]).toEqual(certificateOf(ana).der);
  });

  test("passes in gov.br's shape", async () => {
    const returned = await signedLikeGovBr(file, ana, { page: 2 });
    expect(returned.toString('latin1')).toMatch(/\/Contents ?<3080/);
    expect(await pdfsig(returned)).toMatchObject([{ valid: true, signer: 'ANA SOUZA' }]);
    expect(await judged(returned)).toMatchObject({
      fault: null,
      signature: {
        field: 'Signature1',
        place: { page: 2 },
        subFilter: 'adbe.pkcs7.detached',
        certificates: [certificateOf(ana).der],
      },
    });
  });

  test.each(Object.entries(BAD_RETURNS))('is refused as %s', async (fault, make) => {
    expect(await judged(await make(file, ana))).toMatchObject({ fault });
  });

  const faultOf = async (options, handedOut = file, who = ana) =>
    (await judged(await signedLikeGovBr(handedOut, who, options), handedOut)).fault;

  test.each([
    [
      'new information and metadata',
      { edit: (r) => assign(r.editCatalog(), { Metadata: data(r, '<x/>'), Version: '2.0' }) },
    ],
    [
      "a font and a style for the form's fields",
      {
        edit: (r) =>
          assign(form(r), { DA: text('/Helv 0 Tf'), DR: dict({ Font: dict({ Helv: dict({ Type: 'Font' }) }) }) }),
      },
    ],
    ['validation data', { edit: addValidationData }],
    ['no stamp', { rectangle: [0, 0, 0, 0] }],
    ['a stamp in a new field at the reserved place', { rectangle: [70, 110, 235, 155] }],
    [
      'the reserved box in six digits',
      { field: 'Ana', edit: (r) => assign(field(r, 'Ana'), { Rect: [59.53, 101.03, 238.11, 168.38] }) },
    ],
    [
      'another box in six digits',
      { edit: (r) => assign(field(r, 'Bruno'), { Rect: [357.168, 101.027, 535.752, 168.378] }) },
    ],
    ['a lock on no field', { value: lock({ Action: 'Include', Fields: [] }) }],
    ['DocMDP P=3', { value: docMdp(3) }],
  ])('passes with %s', async (_, options) => {
    expect(await faultOf(options)).toBeNull();
  });

  test.each([
    ['altered', 'another font', { edit: (r) => assign(firstFont(r), { BaseFont: 'Symbol' }) }],
    ['altered', 'a cropped page', { edit: (r) => assign(page(r), { CropBox: [0, 0, 595, 700] }) }],
    ['altered', 'an object inside its stamp', { look: '\n2 0 obj <<>> endobj' }],
    ['altered', 'a catalog under another generation', { respell: [/0( obj\n<<\/Type \/Catalog)/, '6$1'] }],
    [
      'stamp_covers_text',
      'a second box after a harmless one',
      { widget: { Rexx: [45, 750, 210, 795] }, respell: ['/Rexx', '/Rect'], look: '1 g 0 0 100 100 re f' },
    ],
    ['altered', 'a text that is never closed', { respell: ['/XObject', '(XObject'] }],
    ['altered', 'a note', { edit: annotate({ Subtype: 'FreeText', Contents: text('Sem multa') }) }],
    ['altered', 'a link', { edit: annotate({ Subtype: 'Link' }) }],
    ['altered', 'a blank signature field', { edit: annotate({ Subtype: 'Widget', FT: 'Sig', T: text('x') }) }],
    ['altered', 'a text field under a signature field', { edit: addField({ FT: 'Sig', Kids: [dict({ FT: 'Tx' })] }) }],
    ['altered', 'a script on opening', { edit: (r) => assign(r.editCatalog(), { OpenAction: SCRIPT }) }],
    ['altered', 'a script on its stamp', { widget: { AA: dict({ PO: SCRIPT }) } }],
    [
      'altered',
      'a script on the reserved field',
      { field: 'Ana', edit: (r) => assign(field(r, 'Ana'), { A: SCRIPT }) },
    ],
    [
      'altered',
      'the reserved field made larger',
      { field: 'Ana', edit: (r) => assign(field(r, 'Ana'), { Rect: [50, 100, 240, 400] }) },
    ],
    ['altered', "another signer's field hidden", { edit: (r) => assign(field(r, 'Bruno'), { F: 2 }) }],
    ['altered', "another signer's field removed", { edit: (r) => r.editArray(form(r), 'Fields').remove(1) }],
    ['altered', "the reserved field's name on a new one", { widget: { T: text('Ana') } }],
    ['altered', 'a stamp that keeps its size on screen', { widget: { F: 12 } }],
    ['altered', 'a stamp over most of the page', { rectangle: [0, 200, 595, 740] }],
    ['altered', "a reference to the next signer's objects", { widget: { MK: PdfRef.of(40) } }],
    ['altered', 'an object number that leaves no room', { edit: (r) => Object.assign(r, { nextNumber: 8_000_000 }) }],
    [
      'altered',
      'other words for screen readers',
      {
        edit: (r) => assign(r.editCatalog(), { StructTreeRoot: dict({ K: dict({ K: 0, ActualText: text('R$ 1') }) }) }),
      },
    ],
    [
      'altered',
      'validation data that inflates without end',
      {
        edit(r) {
          const list = r.add(stream({}, { bytes: bomb(200), deflated: true }));
          assign(r.editCatalog(), { DSS: dict({ CRLs: [list] }) });
        },
      },
    ],
    ['locked', 'a certification', { edit: (r) => assign(r.editCatalog(), { Perms: dict({ DocMDP: dict({}) }) }) }],
    ['locked', 'a lock on all fields', { widget: { Lock: dict({ Action: 'All' }) } }],
    ['locked', "a lock on another signer's field", { value: lock({ Action: 'Include', Fields: [text('Bruno')] }) }],
    ['stamp_covers_field', "a stamp at another signer's place", { rectangle: [300, 110, 465, 155] }],
    ['stamp_covers_field', "a signature in another signer's field", { field: 'Bruno' }],
    ['weak_signature', 'MD5', { digest: 'md5' }],
    ['broken_signature', 'an unknown format', { value: { SubFilter: 'other' } }],
  ])('is refused as %s with %s', async (fault, _, options) => {
    expect(await faultOf(options)).toBe(fault);
  });

  test('lets a page state the size that it inherited, and no other', async () => {
    const handedOut = await withFields(handmadePdf());
    const sized = (MediaBox) =>
      faultOf({ rectangle: [9, 99, 99, 130], edit: (r) => assign(page(r), { MediaBox }) }, handedOut);
    expect([await sized([0, 0, 300, 300]), await sized([0, 0, 300, 240])]).toEqual([null, 'altered']);
  });

  test('is refused with a box that is off the page until a number overflows', async () => {
    const rectangle = [45, 2 ** 32 - 6, 225, 2 ** 32 + 39];
    const detailOf = async (look) => (await judged(await signedLikeGovBr(file, ana, { rectangle, look }))).detail;
    expect([await detailOf('0 0 100 100 re S'), await detailOf('')]).toEqual([
      'It changes the look of page 1, outside the stamp.',
      'It changes page 1, with a stamp far outside it.',
    ]);
  });

  test('takes an ECDSA key, and no short one', async () => {
    const withKey = (rsa) => faultOf({}, file, authority.citizen('ANA SOUZA', '11144477735', { rsa }));
    expect([await withKey(undefined), await withKey(1024)]).toEqual([null, 'weak_signature']);
  });

  test('may end with validation data, and with nothing else', async () => {
    const signed = await signedLikeGovBr(file, ana);
    const endings = [
      await edited(signed, addValidationData),
      Buffer.concat([signed, Buffer.from('\r\n')]),
      Buffer.concat([signed, Buffer.from('mais uma cláusula')]),
      await edited(signed, annotate({ Subtype: 'Square' })),
      await withPageListedAgain(signed, ({ size }) => ({ header: `${size} 0 obj` }), false),
    ];
    const faults = [];
    for (const each of endings) faults.push((await judged(each)).fault);
    expect(faults).toEqual([null, null, 'altered', 'altered', 'altered']);
  });

  test('is refused with an object that was freed, or defined again where only a repairing viewer looks', async () => {
    const handedOut = await withFields(handmadePdf());
    const [, last] = /startxref\s+(\d+)\s+%%EOF\s*$/.exec(handedOut.toString('latin1'));
    const freed = `xref\n4 1\n0000000000 00001 f \ntrailer\n<< /Size 9 /Root 1 0 R /Prev ${last} >>\nstartxref\n${handedOut.length}\n%%EOF\n`;
    const stray = `4 0 obj\n${streamObject('')}\nendobj\n`;
    for (const addition of [freed, stray]) {
      const returned = await signedLikeGovBr(Buffer.concat([handedOut, Buffer.from(addition)]), ana, {
        rectangle: [0, 0, 0, 0],
      });
      expect(await judged(returned, handedOut)).toMatchObject({
        fault: 'altered',
        detail: expect.stringMatching(/page 1|object 4/),
      });
    }
  });

  test("keeps a form's values, and what earlier signers left", async () => {
    const first = await signedLikeGovBr(await withFields(await filledFormPdf({ valor: 'R$ 1.000' })), ana);
    const handedOut = await edited(first, addValidationData);
    const beside = (edit?) => faultOf({ rectangle: [260, 560, 425, 605], edit }, handedOut);
    expect([
      await beside(),
      await beside((r) => assign(field(r, 'valor'), { V: text('R$ 1') })),
      await beside((r) => assign(form(r), { NeedAppearances: true })),
      await beside((r) => r.editCatalog().delete('DSS')),
      await beside((r) => assign(field(r, 'Signature1'), { F: 2 })),
      await faultOf({}, handedOut),
    ]).toEqual([null, 'altered', 'altered', 'altered', 'altered', 'stamp_covers_field']);
  });

  describe('with a stamp', async () => {
    const lines = [
      'BT /F1 10 Tf 30 270 Td (R$ 1.000,00) Tj 0 -40 Td (______________________) Tj 0 -30 Td (.........................) Tj ET',
      '0.7 w 30 170 m 250 170 l S 30 100 220 40 re 140 100 m 140 140 l S [3 2] 0 d 30 85 m 250 85 l S',
    ];
    const typed = handmadePdf({ content: lines.join('\n') });
    const [{ width, height, rgb }] = await renderPages(typed, { dpi: 200 });
    const scan = await PDFDocument.create();
    const picture = await sharp(rgb, { raw: { width, height, channels: 3 } })
      .linear(0.8, 25)
      .jpeg()
      .toBuffer();
    scan.addPage([300, 300]).drawImage(await scan.embedJpg(Uint8Array.from(picture)), { width: 300, height: 300 });
    const pages = { typed: await withFields(typed), scanned: await withFields(await scan.save()) };

    test.each(Object.keys(pages))('crosses the lines of a %s page, and no word', async (kind) => {
      const at = (rectangle) => faultOf({ rectangle }, pages[kind]);
      expect([await at([20, 160, 200, 260]), await at([100, 70, 200, 150]), await at([45, 265, 60, 285])]).toEqual([
        null,
        null,
        'stamp_covers_text',
      ]);
    });

    test('hides not even a comma', async () => {
      expect(await faultOf({ rectangle: [70.5, 267, 73.5, 272] }, pages.typed)).toBe('stamp_covers_text');
    });

    test('lies over words where the sender put the field, as long as they still show', async () => {
      const handedOut = await withFields(typed, { page: 1, x: 0.05, y: 0.03, width: 0.5, height: 0.15 });
      const looking = (look) => faultOf({ field: 'Ana', look }, handedOut);
      expect([
        await looking('10 10 m 90 90 l S'),
        await looking('1 g 0 0 100 100 re f'),
        await looking('0 g 0 0 100 100 re f'),
        await looking('1 g 20 0 4 100 re f'),
      ]).toEqual([null, ...Array(3).fill('stamp_covers_text')]);
    });

    test('is found on a turned page, wherever viewers may swing it', async () => {
      const handedOut = await withFields(await samplePdf({ rotate: 90 }));
      const at = (rectangle, F) => faultOf({ rectangle, widget: { F } }, handedOut);
      const below = [50, 700, 200, 745];
      expect([await at([50, A4[1] - 75, 90, A4[1] - 55], 4), await at(below, 4), await at(below, 20)]).toEqual([
        'stamp_covers_text',
        null,
        'stamp_covers_text',
      ]);
    });
  });

  describe('by several people at gov.br', async () => {
    const workers = createPdfWorkers({ threads: 1 });
    afterAll(workers.close);
    const once = await signedLikeGovBr(await samplePdf(), ana);
    const second = (signed, options = {}) =>
      signedLikeGovBr(signed, ana, { rectangle: [260, 560, 425, 605], ...options });
    const twice = await second(once);
    const govBr = [authority.root, authority.upper, authority.issuing].map(certificateOf);
    const verify = (bytes) => verified(workers, bytes, [], { store: { roots: [], intermediates: [], govBr } });
    const modeOf = async (bytes) =>
      (await seal({ files: [{ name: 'a.pdf', bytes }], appendOnlyAllowed: true, maxPages: 9 })).mode;

    test('is valid, is told apart from ICP-Brasil, and is sealed untouched', async () => {
      const { outcome, signatures } = await verify(twice);
      expect([outcome, await modeOf(twice)]).toEqual(['valid', 'append_only']);
      expect(signatures).toMatchObject(Array(2).fill({ govBr: true, icpBrasil: false }));
      expect(holderOf(certificateOf(ana))).toEqual({ name: 'ANA SOUZA', cpf: '11144477735', isCompany: false });
    });

    test('is not called gov.br under any root but the shipped one', async () => {
      const { outcome, signatures } = await verified(workers, twice, []);
      expect([outcome, signatures[0].govBr]).toEqual(['unproven issuer', false]);
      const { roots, intermediates } = govBrOf({});
      const chain = chainOf(intermediates.at(-1), [...roots, ...intermediates]);
      expect([chain.length, chain.at(-1).summary.sha256]).toEqual([
        3,
        '163bd003bc0df2beab88174b6d5b450b6e1dc973a64b2dc2a33218544f49ef4e',
      ]);
    });

    test('is reported with the page on which a later stamp hides words', async () => {
      const { signatures } = await inspectSignatures({
        file: await second(once, { rectangle: [45, 750, 210, 795] }),
        trusted: [],
        now: new Date(),
      });
      expect(signatures[0].checks.at(-1).detail).toContain('lies over words on page 1');
    });

    test("does not take an upload's leftover evidence for the envelope's", async () => {
      const bytes = Buffer.from('{"format":"chancela-evidence/1"}');
      const leftover = {
        name: 'evidence.json',
        mediaType: 'application/json',
        size: bytes.length,
        data: pack(bytes),
        time: new Date(),
      };
      const signed = await signedLikeGovBr(await edited(await samplePdf(), (r) => attach(r, leftover)), ana);
      expect((await verify(await second(signed, { widget: { T: text('Chancela-1') } }))).outcome).toBe('valid');
    });

    test('fails with a later catalog that viewers would not find', async () => {
      const lost = await second(once, { respell: [/0( obj\n<<\/Type \/Catalog)/, '6$1'] });
      expect((await verify(lost)).outcome).toBe('failed later_changes');
    });

    test('takes no signature after a DocMDP that allows none, even a later one', async () => {
      const closed = await second(once, { value: docMdp(1) });
      const third = await second(closed, { rectangle: [60, 460, 225, 505] });
      expect([await modeOf(closed), (await verify(third)).outcome]).toEqual(['standard', 'failed later_changes']);
    });

    test.each([
      ['strength', { digest: 'sha1' }, {}],
      ['strength', { digest: 'md5' }, {}],
      ['strength', {}, { rsa: 1024 }],
      ['issuer', {}, { digest: 'sha1' }],
    ])('is unproven in %s when signed with %o by a certificate with %o', async (check, signing, issuing) => {
      const who = authority.citizen('ANA SOUZA', '11144477735', issuing);
      expect((await verify(await signedLikeGovBr(await samplePdf(), who, signing))).outcome).toBe(`unproven ${check}`);
    });
  });
});
