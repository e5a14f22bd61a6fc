import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { setOpenToApi } from '../../src/features/authoring/index.js';
import { createAuthority, issueIdentity } from '../../src/pki/index.js';
import {
  claimingPdf,
  claimOf,
  description,
  PDF_A,
  packet,
  profile,
  TITLE,
  trueTypeFont,
} from '../support/claiming-pdfs.js';
import { ANA, BRUNO } from '../support/envelope-api.js';
import { succeeded } from '../support/http.js';
import { startIcpAuthority } from '../support/icp-authority.js';
import { attachmentsOf, JUDGES, objections } from '../support/pdf-judges.js';
import { lacks, publicPdfFolder } from '../support/prerequisites.js';
import { CPFS, holderAt, QUALIFIED_ON, qualified } from '../support/qualified.js';
import { streamObject } from '../support/sample-pdfs.js';
import { startServer, type TestServer } from '../support/server.js';
import { signerAt } from '../support/signer.js';
import { strokePng } from '../support/signing-cases.js';
import { makeTemplate } from '../support/templates.js';
import { startAuthority } from '../support/test-authority.js';
import { trustRootOf } from '../support/trust.js';
import { veraPdf } from '../support/verapdf.js';
import { completed, filesOf, levelOf, ownAuthority, upload } from './certified.js';
import { signedBy } from './tampering.js';

const pdfinfo = (file, option) => String(execFileSync('pdfinfo', [option, '-'], { input: file, stdio: 'pipe' }));

const UA = description('xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/"', '<pdfuaid:part>1</pdfuaid:part>');
const PRINT = description(
  'xmlns:p="http://www.npes.org/pdfx/ns/id/" xmlns:pdfx="http://ns.adobe.com/pdfx/1.3/" pdfx:GTS_PDFXVersion="PDF/X-4"',
  '<p:GTS_PDFXVersion>PDF/X-4</p:GTS_PDFXVersion>',
);
const withMetadata = (...descriptions) => claimingPdf('', { metadata: Buffer.from(packet(...descriptions)) });
const form = (content, entries = '/Resources << >>') =>
  streamObject(content, `/Type /XObject /Subtype /Form /BBox [0 0 100 20] ${entries}`);
const annotated = (claim, annotation, more = {}) =>
  claimingPdf(claim, {
    page: '/Annots [20 0 R]',
    objects: { 20: `<< /Type /Annot /F 4 /Rect [20 20 280 240] ${annotation} >>`, 21: form('0 0 9 9 re f') },
    ...more,
  });
const withField = (claim, field) =>
  annotated(claim, `/Subtype /Widget /T (nome) ${field}`, { catalog: '/AcroForm << /Fields [20 0 R] >>' });

const shown = (kind, text, more = {}) =>
  claimingPdf('1b', { text: '', content: `BT /F1 9 Tf ${text} Tj ET`, objects: trueTypeFont(kind), ...more });
const spot = (name, dark) =>
  `[/Separation /${name} /DeviceRGB << /FunctionType 2 /Domain [0 1] /N 1 /C0 [1 1 1] /C1 [${dark}] >>]`;
/** The page paints in one colour space, and a form in another. */
const painted = (first, second, state = '') =>
  claimingPdf('1b', {
    content: '/A Do /B Do',
    resources: '/XObject << /A 20 0 R /B 21 0 R >>',
    objects: {
      ...Object.fromEntries(
        [first, second].map((space, at) => [
          20 + at,
          form(
            '/G gs /S cs 0 0 9 9 re f',
            `/Resources << /ColorSpace << /S ${space} >> /ExtGState << /G << ${state} >> >> >>`,
          ),
        ]),
      ),
      22: profile('CMYK'),
    },
  });

const field = (signer_index, type, y) => ({ signer_index, type, page: 1, x: 0.1, y, width: 0.6, height: 0.12 });
const SIGNATURES = [field(0, 'signature', 0.3), field(1, 'signature', 0.5)];
const FIELDS = [...SIGNATURES, field(0, 'date', 0.7)];

const SCRIPTS = 'Ελένη Иван 李明 さくら 김민준 عبد الله مُحَمَّد لا שָׁלוֹם ﬁ q\u0301 😀 \uf0b7 \u200d';

const folder = publicPdfFolder();
const PUBLIC = Object.entries({
  'ghostscript-pdfa.pdf': ['1b', '3b'],
  'fpdf-invoice-pdfa3-embedded-xml.pdf': ['3b', '3b'],
  'word-invoice-pdfa3-embedded-xml.pdf': ['3b', '3b'],
  'word-pdfa3.pdf': ['3a', '3a'],
  // Its fault as PDF/A is the very property by which it claims PDF/UA.
  'libreoffice-pdfa-pdfua.pdf': ['3b 6.6.2.3.1-1 6.6.2.3.1-2 ua1', '3b'],
});

describe.skipIf(lacks('verapdf', 'openssl', 'pdfinfo', ...JUDGES))('what a certified file claims', () => {
  let server: TestServer;
  let icp: Awaited<ReturnType<typeof startIcpAuthority>>;
  let acme: Awaited<ReturnType<TestServer['workspace']>>;
  let drawn: object;

  beforeAll(async () => {
    icp = await startIcpAuthority();
    server = await startServer({ settings: { ALLOWED_NETWORKS: '127.0.0.1/32' } });
    await trustRootOf(server, icp);
    acme = await server.workspace({
      ...QUALIFIED_ON,
      api_keys: [false, true].map((test) => ({ name: 'erp', test, rate_limit_per_second: 100_000 })),
    });
    drawn = { kind: 'drawn', image_base64: (await strokePng()).toString('base64') };
  });
  afterAll(async () => {
    await server.close();
    icp.close();
  });

  /** Ana draws her signature and Bruno types his. */
  async function finished(envelope, api = acme.api) {
    const [ana, bruno] = envelope.signers.map(({ signing_url }) => signing_url);
    if (envelope.signers[0].assurance_level === 'qualified') {
      await holderAt(ana, icp.person('ANA SOUZA', CPFS.ana)).signWithCertificate({ signature: drawn });
    } else succeeded(await signerAt(ana).sign({ signature: drawn }));
    succeeded(await signerAt(bruno).sign({ signature: { kind: 'typed', text: 'Bruno Lima' } }));
    await server.settle();
    return filesOf({ api }, envelope);
  }

  const certified = async (file, parts = {}, api = acme.api) =>
    finished(await api.send({ file, signers: [ANA, BRUNO], fields: FIELDS, ...parts }), api);

  async function fromTemplate(file) {
    const boxes = [{ name: 'Aluguel', height: 0.06 }];
    const { id } = await makeTemplate(server.context, acme.owner, acme.unit_id, { files: [file], boxes });
    const signers = [
      { slot: 'Inquilino', ...ANA },
      { slot: 'Fiador', ...BRUNO },
    ];
    await setOpenToApi(server.context, { member: acme.owner, id, version: 1 }, true);
    return certified(undefined, { template_id: id, signers, fields: undefined, variables: { Aluguel: 'R$ 2.500' } });
  }

  async function timeStamped(file) {
    const authority = await startAuthority();
    onTestFinished(authority.close);
    const stamping = await startServer({ settings: authority.settings });
    onTestFinished(stamping.close);
    const company = await stamping.workspace();
    await upload(stamping, company, authority.pfx(authority.issue('Acme Ltda', { publishes: ['crl'] })));
    const envelope = await completed(stamping, company, { file });
    expect(await levelOf(company, envelope)).toBe('B-LTA');
    return filesOf(company, envelope);
  }

  test('PDF/A stays PDF/A, at part 3', async () => {
    const counterparty = await issueIdentity(await createAuthority(new Date()), 'Contraparte', new Date());
    const signed = await signedBy(counterparty, await claimingPdf('2b', { intent: 'CMYK' }));
    const inElements = description(
      `xmlns:pdfaid="${PDF_A}"`,
      '<pdfaid:part>1</pdfaid:part><pdfaid:amd>2005</pdfaid:amd><pdfaid:conformance>B</pdfaid:conformance>',
    );
    const attachment = streamObject((await claimingPdf('1b')).toString('latin1'), '/Type /EmbeddedFile');
    const inherited = {
      2: '<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 300 300] /Resources << /Font << /F1 5 0 R >> /XObject << /X 20 0 R >> >> >>',
      3: '<< /Type /Page /Parent 2 0 R /Contents 4 0 R >>',
      4: streamObject('/X Do'),
      20: form('BT /F1 9 Tf (Contrato) Tj ET', ''),
    };
    // Each: its name, the upload, veraPDF's verdicts on that and on the certified file, and how it is sent.
    const cases = [
      ...['1a', '2u', '3a', '3b', '3u'].map((claim) => [claim, claimingPdf(claim), claim, `3${claim[1]}`]),
      ...['CMYK', 'GRAY', null].map((intent) => [`intent ${intent}`, claimingPdf('1a', { intent }), '1a', '3a']),
      ['time stamps', claimingPdf('1a'), '1a', '3a', timeStamped],
      ['other scripts', claimingPdf('3a'), '3a', '3a', (file) => certified(file, { title: SCRIPTS })],
      ['elements', withMetadata(inElements), '1b', '3b'],
      ['another prefix', withMetadata(claimOf('2u').replaceAll('pdfaid', 'a')), '2u 6.6.4-4 6.6.4-5', '3u'],
      ['UTF-16', claimingPdf('', { metadata: Buffer.from(packet(claimOf('1b')), 'utf16le') }), '1b', '3b'],
      ['inherited resources', claimingPdf('1b', { objects: inherited }), '1b', '3b'],
      ['one spot colour, defined twice alike', painted(spot('Azul', '0 0 1'), spot('Azul', '0 0 1.0')), '1b', '3b'],
      ['two spot colours', painted(spot('Azul', '0 0 1'), spot('Verde', '0 1 0')), '1b', '3b'],
      ...['', '3 Tr'].flatMap((mode) => [
        [`a simple font ${mode}`, shown('simple', `${mode} (Ana)`), '1b', '3b'],
        [`a composite font ${mode}`, shown('composite', `${mode} <00050006>`), '1b', '3b'],
      ]),
      ['a bullet in private use', claimingPdf('1a', { meaningOfA: 'f0b7' }), '1a', '3u'],
      ['a standard tag in another role', claimingPdf('1a', { tags: '/RoleMap << /P /Span >>' }), '1a', '3u'],
      ['a glyph that means nothing', claimingPdf('1a', { meaningOfA: '0000' }), '1a', '3b'],
      [
        'an attachment',
        claimingPdf('2b', {
          catalog:
            '/Names << /EmbeddedFiles << /Names [(a.pdf) << /F (a.pdf) /UF (a.pdf) /EF << /F 20 0 R >> >>] >> >>',
          objects: { 20: attachment },
        }),
        '2b',
        '3b',
      ],
      [
        'a stamp under the marks',
        annotated('2a', '/Subtype /Stamp /AP << /N 21 0 R >>', { intent: 'CMYK' }),
        '2a',
        '3a',
      ],
      ['a blank signature field', withField('2a', '/FT /Sig /AP << /N 21 0 R >>'), '2a', '3a'],
      ['a filled form', withField('1a', '/FT /Tx /V (Ana) /AP << /N 21 0 R >>'), '1a', '3a'],
      [
        'tags taken out',
        claimingPdf('1a', { text: 'A {{signature:1}} {{signature:2}}', page: '/MediaBox [0 0 600 400]' }),
        '1a',
        '3a',
        (file) => certified(file, { fields: undefined, placement: 'tags' }),
      ],
      ['variables', claimingPdf('1a', { intent: 'CMYK' }), '1a', '3a', fromTemplate],
      ['a watermark', claimingPdf('1a', { intent: null }), '1a', '3a', (file) => certified(file, {}, acme.apis[1])],
      ['a signed original attached', signed, '2b', '3b'],
      ['append-only', signed, '2b', '2b', (file) => certified(file, { fields: SIGNATURES })],
      [
        'a qualified signer',
        claimingPdf('1a', { intent: 'GRAY' }),
        '1a',
        '3a',
        (file) => certified(file, { fields: SIGNATURES, signers: [qualified(ANA, CPFS.ana), BRUNO] }),
      ],
      ...(folder ? PUBLIC.map(([name, verdicts]) => [name, readFileSync(join(folder, name)), ...verdicts]) : []),
    ];
    const results = [];
    for (const [, made, , , send = certified] of cases)
      results.push({ given: await made, ...(await send(await made)) });

    const verdicts = await veraPdf(results.flatMap(({ given, file }) => [given, file]));
    expect(cases.map(([name], index) => [name, ...verdicts.slice(2 * index, 2 * index + 2)].join(' → '))).toEqual(
      cases.map(([name, , before, after]) => [name, before, after].join(' → ')),
    );
    const [{ file, given }] = results;
    expect(file.subarray(0, given.length).equals(given)).toBe(true);
    expect([...(await attachmentsOf(file)).keys()]).toEqual(['evidence.json']);
    expect(await objections(file, [await ownAuthority(server)])).toEqual([]);
    expect(pdfinfo(file, '-meta')).toContain(TITLE.replace('&', '&amp;'));
  }, 300_000);

  test('PDF/A-1 with what part 3 forbids is not claimed', async () => {
    const inForm = { ...trueTypeFont('composite'), 20: form('BT <0000> Tj ET', '') };
    // Each: the upload, and the rule of part 3 that it breaks.
    const cases = [
      [shown('composite', '<00050000>'), '6.2.11.8-1'],
      [
        shown('composite', '<0005>', {
          content: '/F1 9 Tf /X Do',
          resources: '/XObject << /X 20 0 R >>',
          objects: inForm,
        }),
        '6.2.11.8-1',
      ],
      [shown('composite', '3 Tr <f000>'), '6.2.11.8-1'],
      [shown('simple', '3 Tr (A\\001)'), '6.2.11.8-1'],
      [painted(spot('Azul', '0 0 1'), spot('Azul', '0 0 0.5')), '6.2.4.4-2'],
      [painted(spot('Azul', '0 0 1'), `[/Indexed ${spot('Azul', '0 0 0.5')} 0 <ff>]`), '6.2.4.4-2'],
      [painted('/DeviceRGB', '[/ICCBased 22 0 R]', '/OP true /op true /OPM 1'), '6.2.4.2-2'],
      [painted('/DeviceRGB', spot('Lil#E1s', '1 0 1')), '6.1.8-1'],
    ];
    const uploads = await Promise.all(cases.map(([made]) => made));
    expect(await veraPdf(uploads)).toEqual(cases.map(() => '1b'));
    expect(await veraPdf(uploads, '3b')).toEqual(cases.map(([, rule]) => expect.stringContaining(` ${rule}`)));
    const claims = [];
    for (const file of uploads) claims.push(pdfinfo((await certified(file)).file, '-meta').includes('pdfaid'));
    expect(claims).toEqual(cases.map(() => false));
  });

  test.each([
    ['PDF/UA', () => withMetadata(UA)],
    ['PDF/X', () => claimingPdf('', { metadata: Buffer.from(packet(PRINT)), info: { GTS_PDFXVersion: 'PDF/X-4' } })],
    ['PDF/A-4', () => withMetadata(description(`xmlns:pdfaid="${PDF_A}" pdfaid:part="4" pdfaid:rev="2020"`))],
    ['PDF/A-1 with a note that has no appearance', () => annotated('1b', '/Subtype /Text /Contents (Ver)')],
    ['PDF/A-1 on a page too large for part 3', () => claimingPdf('1b', { page: '/MediaBox [0 0 15000 9000]' })],
    [
      'PDF/A-1 with a halftone',
      () => claimingPdf('1b', { resources: '/ExtGState << /G << /HT << /HalftoneType 6 >> >> >>' }),
    ],
    ['PDF/A with a value that sealing must draw', () => withField('2b', '/FT /Tx /V (Ana) /DA (/Helv 9 Tf)')],
  ])('%s is not claimed, and the rest of the metadata stays', async (_, make) => {
    const { file } = await certified(await make());
    expect(pdfinfo(file, '-meta') + pdfinfo(file, '-custom')).not.toMatch(/pdfaid|pdfuaid|GTS_PDFX/);
    expect(pdfinfo(file, '-meta')).toContain('Locação');
    expect(pdfinfo(file, '-custom')).toContain(TITLE);
  });

  test('metadata that is no XML goes with its claim, and damaged tags stop nothing', async () => {
    const metadata = Buffer.from(packet(claimOf('1b')).replace('</dc:title>', ''));
    const { file } = await certified(await claimingPdf('', { metadata, tags: '/ParentTree 7 /ParentTreeNextKey (x)' }));
    expect(pdfinfo(file, '-meta').trim()).toBe('');
  });

  test('in a tagged file the marks and the sheet are tagged, and are read after the contract', async () => {
    const tree = '/ParentTree << /Kids [20 0 R] >>';
    const objects = { 20: '<< /Limits [0 0] /Nums [0 [12 0 R]] >>' };
    const metadata = Buffer.from(packet(UA));
    const [flat, deep] = [
      await claimingPdf('', { metadata }),
      await claimingPdf('', { metadata, tags: tree, objects }),
    ];
    const results = [await certified(flat), await certified(deep, {}, acme.apis[1]), await fromTemplate(flat)];
    // PDF/UA's rules tell whether all is tagged. All that is missing is the claim.
    expect(await veraPdf([flat, deep, ...results.map(({ file }) => file)], 'ua1')).toEqual([
      'ua1',
      'ua1',
      ...Array(3).fill('ua1 5-1'),
    ]);
    const read = (file) => pdfinfo(file, '-struct-text').replace(/\s+/g, ' ');
    for (const { file, sheet } of results) {
      expect(read(file)).toMatch(/^Document P \(block\) "Contrato" P .* Sect H1 \(block\) "Folha de verificação"/);
      for (const each of [file, sheet]) {
        expect(read(each)).toMatch(/Figure .*?H3 \(block\) "Ana Souza" .*?Table .*?TH.*?"E-mail" TD "ana@example.com"/);
        expect(read(each)).not.toMatch(/[Pp]ágina \d de|TESTE · SEM VALOR LEGAL/);
      }
    }
  });
});
