import { PDFDocument, PDFName } from 'pdf-lib';
import { describe, expect, it } from 'vitest';
import { authorityCertificatePem } from '../../../src/features/certificates/index.js';
import { findEnvelope, resendInvitation } from '../../../src/features/envelopes/index.js';
import { ifMatch, logIn } from '../../support/console.js';
import { ANA, BRUNO } from '../../support/envelope-api.js';
import { call, succeeded } from '../../support/http.js';
import { inkBox, JUDGES, objections, type Picture, pageTexts, pdfsig, renderPages } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { CPFS, holderAt, QUALIFIED_ON, qualified, useTrustedAuthority } from '../../support/qualified.js';
import { handmadePdf, samplePdf, streamObject } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signedByAnother } from '../../support/signed-pdfs.js';
import { signAll, signerAt } from '../../support/signer.js';
import { shapedPdf } from '../../support/stamping.js';
import { inEveryViewer } from '../../support/viewers.js';

const server = await useServer({ settings: { ALLOWED_NETWORKS: '127.0.0.1/32' } });
const acme = await server.workspace({ applications: [{ name: 'OS' }], ...QUALIFIED_ON });
const { api } = acme;
const authority = await authorityCertificatePem(server.context);

const icp = await useTrustedAuthority(server);

const signatureAt = (place: object) => ({ type: 'signature', page: 1, signer_index: 0, ...place });

async function certified(parts: Record<string, unknown>) {
  const envelope = await api.send(parts);
  await signAll(envelope);
  return { code: envelope.verification_code, pdf: (await api.artifact(envelope.id, 'signed')).bytes };
}

function part({ width, rgb }: Picture, top: number, bottom: number): Picture {
  return { width, height: bottom - top, rgb: rgb.subarray(top * width * 3, bottom * width * 3) };
}

describe.skipIf(lacks(...JUDGES, 'pdftocairo'))('a mark', () => {
  const isPen = (red: number, green: number, blue: number) => red < 110 && green < 120 && blue > red + 40;
  const isTint = (red: number, green: number, blue: number) => red > 240 && green > 190 && blue < 130;
  const TINT = '1 0.9 0.3';
  // One in each of five rows of 60 points, from the top.
  const COVERS = [
    '/Subtype /Widget /FT /Sig /T (Assinatura) /AP << /N 6 0 R >>',
    '/Subtype /Widget /Parent 7 0 R /AP << /N 6 0 R >>',
    '/Subtype /Stamp /Contents (Rascunho) /AP << /N 6 0 R >>',
    `/Subtype /Square /Contents (Rever) /C [${TINT}] /IC [${TINT}]`,
    `/Subtype /Highlight /C [${TINT}] /QuadPoints [20 58 280 58 20 12 280 12]`,
  ];
  const annotations = COVERS.map((kind, row) => {
    return [10 + row, `<< /Type /Annot ${kind} /F 4 /P 3 0 R /Rect [20 ${252 - 60 * row} 280 ${298 - 60 * row}] >>`];
  });
  const file = handmadePdf({
    content: '',
    catalog: '/AcroForm << /Fields [10 0 R 7 0 R 9 0 R] >>',
    page: '/Annots [10 0 R 11 0 R 12 0 R 13 0 R 14 0 R 8 0 R 9 0 R]',
    objects: {
      ...Object.fromEntries(annotations),
      6: streamObject(`${TINT} rg 5 5 10 20 re f`, '/Subtype /Form /BBox [5 5 15 25] /Matrix [0 1 -1 0 0 0]'),
      7: '<< /FT /Sig /T (Testemunha) /Kids [11 0 R] >>',
      8: '<< /Type /Annot /Subtype /Link /Rect [60 260 90 280] /Border [0 0 0] /A << /S /URI /URI (https://a.test) >> >>',
      9: '<< /Type /Annot /Subtype /Widget /FT /Sig /T (Outra) /F 4 /P 3 0 R /Rect [285 100 299 200] >>',
    },
  });
  const fields = COVERS.map((_, row) => signatureAt({ x: 0.15, y: 0.02 + row * 0.2, width: 0.6, height: 0.12 }));

  async function expectMarksAboveTheirTints(pdf: Uint8Array) {
    for (const [viewer, picture] of await inEveryViewer(pdf)) {
      const rows = COVERS.map((_, row) => part(picture, row * 60, row * 60 + 50));
      const widthOf = (row: Picture, test: typeof isPen) => {
        const box = inkBox(row, test);
        return box ? box.right - box.left : 0;
      };
      const shown = rows.map((row, at) => {
        // A highlight is multiplied with what it lies on.
        const pen = widthOf(row, at === 4 ? (red) => red < 110 : isPen);
        return { pen: pen > 40, tint: widthOf(row, isTint) > 250 };
      });
      expect(shown, viewer).toEqual(COVERS.map(() => ({ pen: true, tint: true })));
    }
  }

  it('shows above blank fields and annotations, which keep their look, in every viewer and in print', async () => {
    const { pdf } = await certified({ file, fields });
    await expectMarksAboveTheirTints(pdf);
    expect(await objections(pdf, [authority])).toEqual([]);

    const document = await PDFDocument.load(pdf);
    const { node } = document.getPage(0);
    const kinds = node
      .Annots()
      .asArray()
      .map((ref) => String(document.context.lookup(ref).get(PDFName.of('Subtype'))));
    expect(kinds.join('')).toBe('/Stamp/Square/Highlight/Link/Widget/Stamp/Stamp/Stamp');
    const names = document
      .getForm()
      .getFields()
      .map((field) => field.getName());
    expect(names).toEqual(['Outra', 'Chancela1']);

    // With every annotation gone, the marks are still on the page.
    node.delete(PDFName.of('Annots'));
    expect((await pageTexts(await document.save()))[0].match(/Ana Souza/g)).toHaveLength(2 * COVERS.length);
  });

  it('shows above them in a file that came signed, which gets captions and no line', async () => {
    const signed = await signedByAnother(file, { page: 1, x: 0.01, y: 0.01, width: 0.04, height: 0.04 });
    const { pdf, code } = await certified({ file: signed, fields });
    await expectMarksAboveTheirTints(pdf);
    expect((await pdfsig(pdf)).map(({ valid }) => valid)).toEqual(Array(6).fill(true));
    const [text] = await pageTexts(pdf);
    expect(text.match(/UTC-03:00/g)).toHaveLength(COVERS.length);
    expect(text).not.toContain(code);
  });

  it("shows above them with a qualified signer, under the name in the signer's certificate", async () => {
    const envelope = await api.send({ file, fields, signers: [qualified(ANA, CPFS.ana)] });
    await holderAt(envelope.signers[0].signing_url, icp.person('ANA SOUZA', CPFS.ana)).signWithCertificate();
    const { bytes } = await api.artifact(envelope.id, 'signed');
    await expectMarksAboveTheirTints(bytes);
    const [text] = await pageTexts(bytes);
    expect(text).toMatch(/^ANA SOUZA · \S+ \S+ UTC-03:00 Ana Souza/);
    expect(text).not.toContain(envelope.verification_code);
  });

  it('has the name, role and time under it, inside its field, where there is room', async () => {
    const roomy = signatureAt({ x: 0.1, y: 0.1, width: 0.22, height: 0.05 });
    const tight = signatureAt({ x: 0.1, y: 0.5, width: 0.3, height: 0.025, signer_index: 1 });
    const file = await shapedPdf([{ own: { MediaBox: [0, 0, 600, 800] } }]);
    const role = await server.db
      .selectFrom('roles')
      .select('id')
      .where((row) => row.and({ workspaceId: acme.workspace_id, name: 'Contratante' }))
      .executeTakeFirstOrThrow();
    const signers = [{ ...ANA, role_id: role.id }, BRUNO];
    const { pdf } = await certified({ file, signers, fields: [roomy, tight] });
    expect((await pageTexts(pdf))[0]).toMatch(
      /^Ana Souza · Contratante \d\d\/\d\d\/\d{4} \d\d:\d\d:\d\d UTC-03:00 Ana Souza Bruno Lima Assinado/,
    );
    const ink = inkBox(part((await renderPages(pdf, { last: 1 }))[0], 0, 300));
    expect([ink.left >= 60, ink.top >= 80, ink.right <= 192, ink.bottom <= 120]).toEqual([true, true, true, true]);
  });
});

describe.skipIf(lacks(...JUDGES))('the line on each page', () => {
  const lineOf = (code: string, page: number, pages: number) =>
    `Assinado eletronicamente · código de verificação ${code} · ${server.url}/verify · página ${page} de ${pages}`;
  const isLine = (red: number) => red < 235;

  it('reads the same way along the foot of rotated and cropped pages', async () => {
    const file = await shapedPdf([
      { own: { MediaBox: [0, 0, 595, 842] } },
      { own: { MediaBox: [0, 0, 842, 595], Rotate: 90 } },
      { own: { MediaBox: [0, 0, 900, 900], CropBox: [30, 20, 625, 862], Rotate: 180 } },
      { own: { MediaBox: [0, 0, 200, 400] } },
    ]);
    const fields = [signatureAt({ page: 4, x: 0.1, y: 0.1, width: 0.5, height: 0.1 })];
    const { pdf, code } = await certified({ file, fields });
    const texts = await pageTexts(pdf);
    for (const page of [1, 2, 3, 4]) expect(texts[page - 1]).toContain(lineOf(code, page, 4));
    expect(texts[4]).not.toContain('Assinado eletronicamente ·');

    const [upright, turned, cropped, narrow] = await renderPages(pdf, { last: 4 });
    const strip = (picture: Picture) => part(picture, 830, 842);
    const ink = inkBox(strip(upright), isLine);
    expect([ink.left > 100, ink.right < 495, ink.bottom <= 8]).toEqual([true, true, true]);
    const inked = strip(upright).rgb.filter(isLine).length;
    for (const other of [turned, cropped]) {
      const differing = strip(other).rgb.filter((value, at) => Math.abs(value - strip(upright).rgb[at]) > 50);
      expect(differing.length).toBeLessThan(inked / 20);
    }
    const small = inkBox(part(narrow, 396, 400), isLine);
    expect([small.left > 0, small.right < 200]).toEqual([true, true]);
  });

  it('goes along the head of a page that has one from an earlier contract', async () => {
    const first = await certified({ file: await shapedPdf([{ own: { MediaBox: [0, 0, 595, 842] } }]) });
    const second = await certified({ file: first.pdf });
    const [text] = await pageTexts(second.pdf);
    expect(text).toContain(lineOf(first.code, 1, 1));
    expect(text).toContain(`${second.code} · ${server.url}/verify · página 1 de`);
    const [[before], [after]] = [await renderPages(first.pdf, { last: 1 }), await renderPages(second.pdf, { last: 1 })];
    expect(part(after, 825, 842).rgb.equals(part(before, 825, 842).rgb)).toBe(true);
    expect([inkBox(part(before, 0, 13), isLine), inkBox(part(after, 0, 13), isLine)]).toEqual([
      null,
      expect.any(Object),
    ]);
  });

  it('is on a document from the Integration API, which has no marks', async () => {
    const { partner, owner } = acme;
    const { id } = await partner.send({ signers: [{ ...ANA, required_assurance_level: 'simple' }] });
    const { envelope, signers } = await findEnvelope(server.db, owner, id);
    await signerAt((await resendInvitation(server.context, owner, id, signers[0].id)).get(signers[0].id)).sign();
    await server.settle();
    const { bytes } = await call('GET', (await partner.artifactUrl(id, 'certified')).body.url);
    expect((await pageTexts(bytes))[0]).toContain(lineOf(envelope.verificationCode, 1, 1));
  });

  it('follows the setting as it was at sending', async () => {
    const other = await server.workspace({ workspace: { page_stamp: false, locale: 'en' } });
    const file = await samplePdf();
    const admin = await logIn(server, other.owner);
    const turn = async (pageStamp: boolean) =>
      succeeded(await admin.patch('/workspace', { json: { pageStamp }, ...ifMatch(pageStamp ? 1 : 2) }));
    const sentOff = await other.api.send({ file });
    await turn(true);
    const sentOn = await other.api.send({ file });
    await signAll(sentOff);
    const textOf = async ({ id }) => (await pageTexts((await other.api.artifact(id, 'signed')).bytes))[0];
    expect(await textOf(sentOff)).not.toContain(sentOff.verification_code);
    await turn(false);
    await signAll(sentOn);
    expect(await textOf(sentOn)).toContain(
      `Signed electronically · verification code ${sentOn.verification_code} · ${server.url}/verify · page 1 of 1`,
    );
  });
});
