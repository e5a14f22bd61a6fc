import { readFileSync } from 'node:fs';
import { degrees, PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { createCertifier, MARK_BOX } from '../../corpus/certifier.js';
import { ANA, BRUNO } from '../../support/envelope-api.js';
import { succeeded } from '../../support/http.js';
import { attachmentsOf, inkBox, JUDGES, objections, pageTexts, renderPages } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { A4, samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { signAll, signerAt } from '../../support/signer.js';
import { expectRefusal } from '../partners/helpers.js';

const server = await useServer();
const { api } = await server.workspace({ owner: { saved_signature: 'Olga Lima' } });
const lease = readFileSync('test/fixtures/placement/libreoffice.pdf');

const field = (where) => ({ type: 'signature', width: 0.2, height: 0.05, signer_index: 0, ...where });
const at = (page) => field({ page, x: 0.1, y: 0.8 });
const many = (count) => Array.from({ length: count }, (_, index) => ({ ...ANA, name: `Signer ${index}` }));
const fieldsOf = async ({ signing_url }) => succeeded(await signerAt(signing_url).get()).fields;
const kinds = async (signer) => (await fieldsOf(signer)).map(({ type, page }) => `${type} ${page}`);
const sealedFor = async ({ signing_url }) => (await signerAt(signing_url).get('/document')).bytes;

test('"all" and "last" count the pages of the whole document', async () => {
  const fields = [at(' Last '), { ...at('all'), type: 'initials' }, { ...at('2'), type: 'date' }];
  const { signers } = await api.send({ file: await samplePdf({ pages: 3 }), fields });
  expect(await kinds(signers[0])).toEqual(['signature 3', 'initials 1', 'initials 2', 'initials 3', 'date 2']);
});

test('an anchor puts its field at every place of its text, offset, and leaves the file as it was', async () => {
  const text = 'Assinatura\tdo\r\nLocatário ';
  const fields = [field({ anchor: { text } }), { ...field({ anchor: { text, dx: '0.25', dy: -0.05 } }), type: 'date' }];
  const [signer] = (await api.send({ file: lease, fields })).signers;
  expect(await kinds(signer)).toEqual(['signature 1', 'signature 2', 'date 1', 'date 2']);
  const [first, , shifted] = await fieldsOf(signer);
  // The page's margin is 2 cm.
  expect(first.x).toBeCloseTo(2 / 21, 3);
  expect(shifted.x - first.x).toBeCloseTo(0.25, 5);
  expect(shifted.y - first.y).toBeCloseTo(-0.05, 5);
  expect((await sealedFor(signer)).equals(lease)).toBe(true);
});

const tagged = (text) => samplePdf({ text });
const forty = await samplePdf({ pages: 40 });

test.each([
  [{ fields: [at(1), field({ anchor: { text: 'Cônjuge' } })] }, 'anchor_not_found', 'fields[1].anchor.text', 'Cônjuge'],
  [
    { fields: [field({ anchor: { text: 'Contrato', dy: -0.5 } })] },
    'field_out_of_bounds',
    'fields[0]',
    '"Contrato" on page 1',
  ],
  [{ fields: [at('all'), at(2)] }, 'field_out_of_bounds', 'fields[1]', 'page 2'],
  [{ fields: [at('first')] }, 'invalid_parameter', 'fields[0].page', '"all" or "last"'],
  [{ fields: [field({ page: 1, x: 0 })] }, 'invalid_parameter', 'fields[0].y', 'is required'],
  [{ fields: [field({ page: 1, anchor: { text: 'Contrato' } })] }, 'invalid_parameter', 'fields[0].page', 'anchor'],
  [{ fields: [field({ anchor: { text: ' ' } })] }, 'invalid_parameter', 'fields[0].anchor.text', 'blank'],
  [{ placement: 'grid' }, 'invalid_parameter', 'placement', 'tags'],
  [{ placement: 'tags' }, 'anchor_not_found', 'placement', 'no tag'],
  [
    { placement: 'tags', file: await tagged('{{signature:2}}') },
    'field_signer_unknown',
    'placement',
    '{{signature:2}}',
  ],
  [{ placement: 'tags', file: await tagged('{{signature:0}}') }, 'field_signer_unknown', 'placement', '1 to 1'],
  [{ placement: 'tags', file: await tagged('{{date:1}}') }, 'signer_without_signature_field', 'fields', ANA.email],
  [{ file: forty, fields: Array(200).fill(at('all')) }, 'too_many_fields', 'fields[125]', '5000'],
  [
    { file: await samplePdf({ pages: 50 }), signers: many(100), initials_on_every_page: true },
    'too_many_fields',
    'initials_on_every_page',
    '5100',
  ],
])('refusal %#: $1', async (parts, code, param, words) => {
  const error = await expectRefusal(
    server,
    () => api.create(parts),
    `${code === 'invalid_parameter' ? 400 : 422} ${code}`,
  );
  expect(error).toMatchObject({ param, message: expect.stringContaining(words) });
});

test('a field that lacks several properties is told of them all', async () => {
  const { meta } = (await api.create({ fields: [{ type: 'signature', signer_index: 0 }] })).body.error;
  expect(meta.faults.map(({ path }) => path.split('.')[1]).sort()).toEqual(['height', 'page', 'width', 'x', 'y']);
});

test('a hundred signers each get initials on forty pages', async () => {
  const { signers } = await api.send({ file: forty, signers: many(100), initials_on_every_page: true });
  expect(await kinds(signers[99])).toEqual([
    'signature 35',
    ...Array.from({ length: 40 }, (_, page) => `initials ${page + 1}`),
  ]);
});

describe.skipIf(lacks(...JUDGES))('once certified', () => {
  async function certified({ id }) {
    await server.settle();
    return (await api.artifact(id, 'signed')).bytes;
  }
  const authority = async () => (await fetch(`${server.url}/.well-known/chancela/ca.pem`)).text();

  test("forty pages of mixed size and rotation show everyone's initials, and the file holds each image once", async () => {
    const document = await PDFDocument.load(forty);
    document.getPages().forEach((page, index) => {
      page.setRotation(degrees((index % 4) * 90));
      if (index % 5 === 1) page.setSize(A4[1], 2 * A4[0]);
    });
    const file = Buffer.from(await document.save());
    const envelope = await api.send({ file, signers: [ANA, BRUNO], initials_on_every_page: true });
    const colours = [
      [255, 0, 0],
      [0, 255, 0],
    ];
    const places = await Promise.all(envelope.signers.map(fieldsOf));
    for (const [index, { signing_url }] of envelope.signers.entries()) {
      const cross = `<path d="M0 100H300M150 0V200" stroke="rgb(${colours[index]})" stroke-width="100"/>`;
      const png = await sharp(Buffer.from(`<svg width="300" height="200">${cross}</svg>`))
        .png()
        .toBuffer();
      succeeded(
        await signerAt(signing_url).sign({ initials: { kind: 'drawn', image_base64: png.toString('base64') } }),
      );
    }
    const pdf = await certified(envelope);
    expect(pdf.subarray(0, file.length).equals(file)).toBe(true);
    expect(pdf.length - file.length).toBeLessThan(120_000);
    const pictures = await renderPages(pdf, { dpi: 30, last: 40 });
    expect(pictures).toHaveLength(40);
    pictures.forEach((picture, page) => {
      colours.forEach((colour, signer) => {
        const ink = inkBox(picture, (...rgb) => rgb.every((part, channel) => Math.abs(part - colour[channel]) < 60));
        const place = places[signer].find((one) => one.type === 'initials' && one.page === page + 1);
        expect(Math.abs((ink.left + ink.right) / 2 - (place.x + place.width / 2) * picture.width)).toBeLessThan(2);
        expect(ink.top / picture.height).toBeGreaterThan(0.94);
      });
    });
  });

  test("tags become fields beside the sender's own, and neither the signers nor the certified PDF show them", async () => {
    const envelope = await api.send({
      file: lease,
      placement: 'tags',
      pre_signed: true,
      fields: [{ ...at(1), type: 'checkbox', required: false }],
    });
    expect(await kinds(envelope.signers[0])).toEqual(['checkbox 1', 'initials 1', 'date 2', 'signature 2']);
    expect((await pageTexts(await sealedFor(envelope.signers[0]))).join()).not.toContain('{');
    await signAll(envelope);
    const pdf = await certified(envelope);
    const [, second] = await pageTexts(pdf);
    expect(second).toMatch(
      /^São Paulo, , em duas vias\..*Ana Souza.*Olga Lima Assinado eletronicamente [^{}]+ página 2 de 2$/,
    );
    expect(await objections(pdf, [await authority()])).toEqual([]);
  });

  test('a signed file stays untouched for an anchor, and is attached whole when its tags must go', async () => {
    const certifier = await createCertifier(server.context.pdf);
    const file = await certifier.certify(await tagged('Visto {{signature:1}}'), 'append_only', [
      { page: 1, ...MARK_BOX },
    ]);
    const byAnchor = await api.send({ file, fields: [field({ anchor: { text: 'Visto' } })] });
    expect((await sealedFor(byAnchor.signers[0])).equals(file)).toBe(true);

    const sealed = await sealedFor((await api.send({ file, placement: 'tags' })).signers[0]);
    expect((await pageTexts(sealed))[0]).toMatch(/^Visto Page 1/);
    expect([...(await attachmentsOf(sealed)).values()].map((one) => one.equals(file))).toEqual([true]);
  });
});
