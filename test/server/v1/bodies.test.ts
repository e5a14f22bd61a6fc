import { randomUUID } from 'node:crypto';
import { encode, wrap } from 'libqp';
import { describe, expect, test } from 'vitest';
import { ANA, creationForm } from '../../support/envelope-api.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { abandonUpload, contentOf, expectRefusal, padTo } from '../partners/helpers.js';

const server = await useServer();
const { api } = await server.workspace();
const pdf = await samplePdf();
const MIB = 1024 * 1024;

const FIELD = { type: 'signature', page: 1, x: 0.1, y: 0.8, width: 0.3, height: 0.1, signer_index: 0 };
const MULTIPART = 'multipart/form-data; boundary=XX';
const signer = (changes) => ({ signers: [{ ...ANA, ...changes }] });
const field = (changes) => ({ fields: [{ ...FIELD, ...changes }] });
const entries = (count, value = 'v') =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`k${index}`, value]));

/** Each part is what follows `form-data; ` in its headers, and its content. */
function multipart(parts: [string, string | Buffer][]) {
  const chunks = parts.flatMap(([head, content]) => [
    `--XX\r\nContent-Disposition: form-data; ${head}\r\n\r\n`,
    content,
    '\r\n',
  ]);
  return Buffer.concat([...chunks, '--XX--\r\n'].map((chunk) => Buffer.from(chunk)));
}

const FILE = ['name="file"; filename="contrato.pdf"', pdf];
const TITLE = ['name="title"', 'Contrato'];
const SIGNERS = ['name="signers"', JSON.stringify([ANA])];
const post = (body, type = MULTIPART, key = randomUUID()) =>
  api.post('/envelopes', { body, headers: { 'content-type': type, 'idempotency-key': key } });

test.each([
  ...['workspace_id', 'api_key_id', 'origin', 'created_by_user_id'].map((name) => [name, { [name]: 'x' }]),
  ['attachment', { attachment: pdf }],
  ['constructor', { constructor: 'x' }],
  ['valueOf', { valueOf: pdf }],
  ['cpf', signer({ cpf: '52998224725' })],
  ['color', field({ color: 'red' })],
  ['__proto__', { signers: `[{"name":"Ana","email":"ana@example.com","__proto__":{}}]` }],
])('the unknown field %s is named', async (name, parts) => {
  expect((await expectRefusal(server, () => api.create(parts), '400 unknown_field', name)).param).toBe(name);
});

test.each([
  [{ file: undefined }, 'file is required'],
  [{ title: undefined }, 'title is required'],
  [{ signers: undefined }, 'signers is required'],
  [{ title: ' ' }, 'title must not be blank'],
  [{ signers: [] }, 'signers must have at least 1'],
  [{ signers: ANA }, 'signers must be an array'],
  [{ signers: [null] }, 'signers[0] must be an object'],
  [{ signers: '[{"name":' }, 'signers is not valid JSON'],
  [{ signers: `${'['.repeat(200_000)}${']'.repeat(200_000)}` }, 'signers[0] must be an object'],
  [{ signers: `[${'0,'.repeat(1_000_000)}0]` }, 'signers'],
  [signer({ name: 7 }), 'signers[0].name must be a string'],
  [signer({ email: 'ana@' }), 'must be an e-mail address'],
  [signer({ assurance_level: 'high' }), 'simple, advanced, qualified'],
  [signer({ birth_date: '31/02/1985' }), 'birth_date must be a real date'],
  [signer({ phone: '123' }), 'phone must be a phone number'],
  [signer({ locale: 'xx' }), 'locale must be pt-BR or en'],
  [signer({ name: 'Ana\0' }), 'U+0000'],
  [signer({ name: 'Ana\ud800' }), 'U+D800'],
  [{ title: 'a\0b' }, 'U+0000'],
  [{ message: 'a\x1bb' }, 'U+001B'],
  [{ metadata: { 'a\0': 'b' } }, 'U+0000'],
  [{ metadata: { a: 1 } }, 'metadata.a must be a string'],
  [{ metadata: `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}` }, 'metadata.a must be a string'],
  [{ metadata: '{"__proto__":"a"}' }, 'named __proto__'],
  [{ metadata: ['a'] }, 'metadata must be an object'],
  [{ signing_order: 'sequential' }, 'signing_order can only be parallel'],
  [{ require_cpf: 'yes' }, 'require_cpf must be true or false'],
  [{ expires_at: 'tomorrow' }, 'expires_at must be an ISO 8601'],
  [{ expires_at: '+275760-09-13T00:00:00Z' }, 'expires_at must be an ISO 8601'],
  [field({ page: 1e21 }), 'fields[0].page'],
  [field({ page: 1.5 }), 'fields[0].page must be a whole number'],
  [field({ x: 'left' }), 'fields[0].x must be a number'],
  [{ fields: JSON.stringify([FIELD]).replace('0.8', '1e999') }, 'fields[0].y must be a number'],
  [field({ signer_email: ANA.email }), 'exactly one of'],
  [field({ signer_index: undefined }), 'exactly one of'],
  [{ title: 'a'.repeat(256) }, 'at most 255'],
  [signer({ name: 'a'.repeat(201) }), 'at most 200'],
  [{ message: 'a'.repeat(2001) }, 'at most 2000'],
  [{ message: 'a'.repeat(4 * MIB + 1) }, 'message must have at most'],
  [{ signers: Array(101).fill(ANA) }, 'at most 100'],
  [{ fields: Array(5001).fill(FIELD) }, 'at most 5000'],
  [{ metadata: entries(21) }, 'at most 20'],
  [{ metadata: entries(100_000, 0) }, 'at most 20 entries'],
])('bad parts (case %#) are refused by cause', async (parts, cause) => {
  const { type } = await expectRefusal(server, () => api.create(parts), '400 invalid_parameter', cause);
  expect(type).toBe('invalid_request_error');
});

test.each([
  ['JSON', () => post('{}', 'application/json'), 'multipart/form-data'],
  ['no boundary', () => post(multipart([FILE]), 'multipart/form-data'), /boundary/i],
  ['another boundary', () => post(multipart([FILE]), `${MULTIPART}Y`), /malformed|required/],
  ['a malformed type', () => post(multipart([FILE]), 'nonsense'), /Content-Type|multipart/],
  ['an end inside the file', () => post(multipart([TITLE, SIGNERS, FILE]).subarray(0, -100)), 'cut short'],
  ['an end inside a text', () => post(multipart([FILE, TITLE, SIGNERS]).subarray(0, -20)), 'cut short'],
  ['21 files', () => post(multipart([...Array(21).fill(FILE), TITLE, SIGNERS])), 'file may be given at most 20'],
  ['two titles', () => post(multipart([FILE, TITLE, TITLE, SIGNERS])), 'title is given twice'],
  ['unlabelled Latin-1', () => post(multipart([FILE, SIGNERS, [TITLE[0], Buffer.from('Ação', 'latin1')]])), 'UTF-8'],
  ['a lost letter', () => post(multipart([FILE, SIGNERS, [TITLE[0], 'Loca\ufffdo']])), 'title has U+FFFD'],
  [
    'UTF-8 that says Latin-1',
    () => post(multipart([FILE, SIGNERS, ['name=title\r\nContent-Type: text/plain; charset=ISO-8859-1', 'João']])),
    'title is in UTF-8',
  ],
  [
    'a file that is not the base64 it says',
    () => post(multipart([TITLE, SIGNERS, [`${FILE[0]}\r\nContent-Transfer-Encoding: base64`, pdf]])),
    'file has the Content-Transfer-Encoding base64',
  ],
])('a body with %s is refused', (_what, attempt, cause) =>
  expectRefusal(server, attempt, '400 invalid_parameter', cause),
);

describe('limits', () => {
  test('the most of everything is taken', async () => {
    const signers = Array.from({ length: 100 }, (_, index) => ({ ...ANA, name: `${index}`.padEnd(200, 'ã') }));
    const fields = Array.from({ length: 5000 }, (_, index) => ({ ...FIELD, signer_index: index % 100 }));
    const parts = { title: '😀'.repeat(255), message: 'a'.repeat(2000), metadata: entries(20) };
    expect(await api.send({ ...parts, signers, fields })).toMatchObject(parts);
  });

  test('a file may have 50 MiB, and not one byte more', async () => {
    const file = await samplePdf({ padding: 50 * MIB - 2000 });
    await expectRefusal(server, () => api.create({ file: padTo(file, 50 * MIB + 1) }), '413 file_too_large', '50 MiB');
    expect((await api.create({ file: padTo(file, 50 * MIB) })).status).toBe(201);
  });
});

test('files that total over 100 MiB are refused, and none is kept', async () => {
  const body = creationForm({ file: undefined });
  const file = new Blob([Buffer.alloc(34 * MIB)]);
  for (const name of ['a.pdf', 'b.pdf', 'c.pdf']) body.append('file', file, name);
  const attempt = () => api.post('/envelopes', { body, headers: { 'idempotency-key': 'too-much-in-all' } });
  await expectRefusal(server, attempt, '413 file_too_large', 'total at most 100 MiB');
});

test('an upload that dies leaves nothing, and its repeat does the job', async () => {
  const before = server.storedFiles();
  const headers = { authorization: `Bearer ${api.token}`, 'content-type': MULTIPART, 'idempotency-key': 'died-early' };
  await abandonUpload(`${server.url}/v1/envelopes`, headers, multipart([TITLE, FILE]).subarray(0, -50), () =>
    api.get('/me'),
  );
  const cutShort = server.db
    .selectFrom('loggedRequests')
    .select('id')
    .where('refusalDetail', '=', 'The body was cut short.');
  await expect.poll(() => cutShort.execute()).toHaveLength(1);
  expect(server.storedFiles()).toEqual(before);
  const repeat = await api.create({ title: 'Segunda' }, 'died-early');
  expect([repeat.status, repeat.body.title, repeat.headers.has('idempotent-replayed')]).toEqual([
    201,
    'Segunda',
    false,
  ]);
});

describe("a body as partners' systems write it", async () => {
  const joao = { name: 'João Conceição', email: 'joao@example.com', assurance_level: 'advanced' };
  const signers = [{ ...joao, document_number: '01234567890', birth_date: '1979-11-02' }];
  const clean = { title: 'Locação nº 7', signers, require_cpf: true, expires_at: '2090-01-31T18:00:00-03:00' };
  const expected = contentOf(await api.send(clean));
  const json = JSON.stringify(signers, null, '\t').replaceAll('\n', '\r\n');
  const others: [string, string][] = [
    ['name=require_cpf', 'True'],
    ['name=expires_at', '2090-01-31 18:00:00'],
  ];

  test.each([
    ['padded and decomposed text', { title: ` ${clean.title.normalize('NFD')}\r\n` }],
    ['empty optional parts', { message: '', fields: '', metadata: '', signing_order: '', pre_signed: '' }],
    [
      'null optional parts',
      { fields: 'null', metadata: 'null', signers: [{ ...signers[0], phone: null, locale: '' }] },
    ],
    ["PHP's empty map and list", { metadata: [], fields: [] }],
    ['a byte-order mark and CRLF', { signers: `\ufeff${json}` }],
    ['JSON sent as a file', { signers: Buffer.from(json) }],
    ['Brazilian forms', { signers: [{ ...joao, document_number: '012.345.678-90', birth_date: '02/11/1979' }] }],
    [
      'database forms',
      {
        signers: [
          { ...joao, assurance_level: 'ADVANCED', document_number: 1234567890, birth_date: '1979-11-02T00:00:00' },
        ],
      },
    ],
  ])('with %s gives the same envelope', async (_what, changes) => {
    expect(contentOf(await api.send({ ...clean, ...changes }))).toEqual(expected);
  });

  test.each([
    ['application/json; charset=utf-8', 'utf8'],
    ['text/plain; charset=ISO-8859-1', 'latin1'],
  ])('with unquoted names, typed parts in %s and a path for a name gives the same envelope', async (type, encoding) => {
    const body = multipart([
      [`name=signers\r\nContent-Type: ${type}`, Buffer.from(json, encoding)],
      [`name=title\r\nContent-Type: ${type}`, Buffer.from(clean.title, encoding)],
      ...others,
      ['name=file; filename="C:\\docs\\contrato.pdf"\r\nContent-Type: application/octet-stream', pdf],
    ]);
    expect(contentOf((await post(body, 'multipart/form-data; boundary="XX"')).body)).toEqual(expected);
  });

  test('in quoted-printable Windows-1252, as Delphi writes it, gives the same envelope', async () => {
    const head = (name) =>
      `name="${name}"\r\nContent-Type: text/plain; charset="windows-1252"\r\nContent-Transfer-Encoding: quoted-printable`;
    const quoted = (text) => wrap(encode(Buffer.from(text, 'latin1')), 76);
    const body = multipart([
      [head('signers'), quoted(JSON.stringify(signers))],
      [head('title'), quoted(clean.title)],
      ...others,
      [
        'name=file; filename="=?windows-1252?Q?contrato=2Epdf?="\r\nContent-Transfer-Encoding: base64',
        pdf.toString('base64'),
      ],
    ]);
    expect(contentOf((await post(body)).body)).toEqual(expected);
  });

  test('with empty masks and unset dates gives the same envelope as without them', async () => {
    const unset = signer({ document_number: '   .   .   -  ', birth_date: '0000-00-00', phone: '(  )      -    ' });
    expect(contentOf(await api.send({ ...unset, expires_at: '  /  /    ' }))).toEqual(contentOf(await api.send()));
  });

  test("with accents in the file's name keeps them", async () => {
    const body = creationForm({ file: undefined });
    body.append('file', new Blob([pdf], { type: 'text/plain' }), 'Locação.txt');
    const answer = await api.post('/envelopes', { body, headers: { 'idempotency-key': randomUUID() } });
    expect(answer.body.document.name).toBe('Locação.txt');
  });
});
