import { Readable } from 'node:stream';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { ANA, IDENTITY } from '../../support/envelope-api.js';
import { succeeded } from '../../support/http.js';
import { base64File, documentBody, INTEGRATION_PREFIX } from '../../support/integration-api.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { useServer } from '../../support/server.js';
import { contentOf, expectRefusal, padTo } from '../partners/helpers.js';

const server = await useServer();
const { partner: api } = await server.workspace({ applications: [{ name: 'OS' }] });
const MIB = 1024 * 1024;
const INVALID = '422 mysign.integration.invalid_request';

// A length that leaves base64 two characters of padding.
const pdf = padTo(await samplePdf(), 1999);
const base64 = pdf.toString('base64');
const content = (content_base64) => ({ files: [{ name: 'os.pdf', content_base64 }] });
const signer = (changes) => ({ signers: [{ ...ANA, ...IDENTITY, ...changes }] });
const post = (body, type = 'application/json') => api.post('/documents', { body, headers: { 'content-type': type } });

test.each([
  [{ title: undefined }, 'title', 'is required'],
  [{ title: '' }, 'title', 'blank'],
  [{ title: ['a'] }, 'title', 'must be a string'],
  [{ title: 'a\0' }, 'title', 'U+0000'],
  [{ title: 'a'.repeat(256) }, 'title', 'at most 255'],
  [{ message: 'a'.repeat(2001) }, 'message', 'at most 2000'],
  [{ integration_id: 'a'.repeat(121) }, 'integration_id', 'at most 120'],
  [{ integration_id: '\0' }, 'integration_id', 'U+0000'],
  [{ integration_id: 1e30 }, 'integration_id', 'must be a string'],
  [{ unit_id: {} }, 'unit_id', 'must be a string'],
  [{ signing_mode: 'random' }, 'signing_mode', 'parallel, sequential'],
  [{ send_immediately: 'S' }, 'send_immediately', 'true or false'],
  [{ expires_at: '01/31/2090' }, 'expires_at', 'ISO 8601'],
  [{ files: 'os.pdf' }, 'files', 'must be an array'],
  [{ files: [{ name: 'os.pdf' }] }, 'files[0].content_base64', 'is required'],
  [{ files: Array(21).fill(base64File(pdf)) }, 'files', 'at most 20'],
  [{ signers: Array(101).fill(ANA) }, 'signers', 'at most 100'],
  [signer({ name: 'a'.repeat(201) }), 'signers[0].name', 'at most 200'],
  [signer({ routing_order: 1e12 }), 'signers[0].routing_order', 'at most'],
  [signer({ routing_order: -1 }), 'signers[0].routing_order', 'at least'],
  [signer({ routing_order: 1.5 }), 'signers[0].routing_order', 'whole number'],
  [signer({ birth_date: '04/23/1985' }), 'signers[0].birth_date', 'real date'],
  [signer({ notification_channel: 'pigeon' }), 'signers[0].notification_channel', 'email'],
])('a fault of shape (case %#) is refused with its path', async (changes, path, cause) => {
  const { details } = await expectRefusal(server, () => api.create(changes), INVALID, cause);
  expect(details).toEqual([{ path, message: expect.stringContaining(cause) }]);
});

test('every fault is listed', async () => {
  const { details } = await expectRefusal(server, () => api.create({ title: null, signers: [{}] }), INVALID);
  expect(details.map(({ path }) => path)).toEqual(['title', 'signers[0].name', 'signers[0].email']);
});

const accented = JSON.stringify(documentBody({ title: 'Ação' }));

test.each([
  ['broken JSON', () => post(accented.slice(0, -1)), 'not valid JSON'],
  ['a raw NUL', () => post(accented.replace('Ação', '\0')), 'not valid JSON'],
  ['null', () => post('null'), 'must be an object'],
  ['deep nesting', () => post(`${'['.repeat(200_000)}${']'.repeat(200_000)}`), 'must be an object'],
  [
    'a million signers',
    () => post(accented.replace('"signers":[', `"signers":[${'0,'.repeat(1e6)}`)),
    'at most 250000 commas',
  ],
  ['100,000 signers', () => post(accented.replace('"signers":[', `"signers":[${'0,'.repeat(1e5)}`)), 'signers'],
  ['multipart', () => post('--XX--', 'multipart/form-data; boundary=XX'), 'not multipart'],
  ['Latin-1 that says nothing', () => post(Buffer.from(accented, 'latin1')), 'do not decode as UTF-8'],
  [
    'Latin-1 that says ASCII',
    () => post(Buffer.from(accented, 'latin1'), 'text/plain; charset=us-ascii'),
    'do not decode',
  ],
  ['UTF-8 that says Latin-1', () => post(accented, 'application/json; charset=iso-8859-1'), 'is in UTF-8'],
  ['an unknown charset', () => post(accented, 'application/json; charset=constructor'), 'not known'],
])('a body of %s is refused', (_what, attempt, cause) => expectRefusal(server, attempt, INVALID, cause));

test.each([
  ['a space', `${base64.slice(0, 8)} ${base64.slice(8)}`],
  ['a stray sign', `${base64.slice(0, 8)}*${base64.slice(9)}`],
  ['the URL alphabet', `${base64.slice(0, 8)}-${base64.slice(9)}`],
  ['padding in the middle', base64 + base64],
  ['too much padding', `${base64}=`],
  ['an impossible length', base64.slice(0, 401)],
])('base64 with %s is refused, never skipped over', (_what, text) =>
  expectRefusal(
    server,
    () => api.create(content(text)),
    '422 mysign.integration.invalid_base64',
    'files[0].content_base64',
  ),
);

describe('size', () => {
  const TOO_LARGE = '422 mysign.integration.payload_too_large';

  test('the files may total 20 MiB, and not one byte more', async () => {
    const files = (total) => [base64File(pdf), base64File(padTo(pdf, total - pdf.length))];
    await expectRefusal(server, () => api.create({ files: files(20 * MIB + 1) }), TOO_LARGE, '20971520');
    const [small, large] = files(20 * MIB);
    const wrapped = { ...large, content_base64: large.content_base64.replace(/.{64}/g, '$&\r\n') };
    expect((await api.create({ files: [small, wrapped] })).status).toBe(201);
  });

  test('a body too large to read is refused, whether or not it says its length', async () => {
    await expectRefusal(server, () => post(Buffer.alloc(42 * MIB, ' ')), TOO_LARGE);
    const body = Readable.from(Array(42).fill(Buffer.alloc(MIB, ' ')));
    const options = { method: 'POST', body, duplex: 'half', headers: { 'x-api-key': api.key } };
    const answer = await fetch(`${server.url}${INTEGRATION_PREFIX}/documents`, options);
    expect(`${answer.status} ${(await answer.json()).code}`).toBe(TOO_LARGE);
  });
});

describe("a body as partners' systems write it", async () => {
  const joao = {
    name: 'João D’Ávila',
    email: 'joao@example.com',
    document_number: '01234567890',
    birth_date: '1979-11-02',
  };
  const clean = documentBody({
    title: 'Locação – “nº 7”',
    expires_at: '2090-01-31T21:00:00Z',
    send_immediately: true,
    signers: [joao],
    ...content(base64),
  });
  const expected = contentOf(await api.draft(clean));
  const text = JSON.stringify(clean, null, 2);
  const blanks = (blank, names) => Object.fromEntries(names.split(' ').map((name) => [name, blank]));

  test.each([
    ...[null, ''].map((blank) => [
      `${JSON.stringify(blank)} for what is absent`,
      {
        ...blanks(blank, 'integration_id unit_id folder_id message signing_mode'),
        signers: [
          {
            ...joao,
            ...blanks(blank, 'role_id routing_order required_assurance_level notification_channel attachment_group_id'),
          },
        ],
      },
    ]),
    ['unknown fields', { workspace_id: 1, $type: 'Doc', signers: [{ ...joao, phone: {} }] }],
    ['a replacement character in an unknown field', { notes: 'Observa\ufffd\ufffdo' }],
    ['padded columns', { title: `${clean.title}   `, signers: [{ ...joao, name: `${joao.name.normalize('NFD')}  ` }] }],
    ['Brazilian forms', { signers: [{ ...joao, document_number: '012.345.678-90', birth_date: '02/11/1979' }] }],
    ['a local time', { expires_at: '2090-01-31 18:00:00' }],
    ['a deadline with the day first', { expires_at: '31/01/2090 18:00' }],
    [
      'a pasted address and a birth date as an instant',
      { signers: [{ ...joao, email: '\u202ajoao@example.com\u202c', birth_date: '1979-11-02T03:00:00.000Z' }] },
    ],
    ['a .NET time', { expires_at: '2090-01-31T18:00:00.0000000-03:00' }],
    [
      'everything as text',
      { send_immediately: 'True', signing_mode: 'PARALLEL', signers: [{ ...joao, routing_order: '1' }] },
    ],
    ['numbers for digits', { integration_id: 10457, signers: [{ ...joao, document_number: 1234567890 }] }],
    ['wrapped base64', content(`${base64.replace(/.{76}/g, '$&\r\n')}\n`)],
    ['unpadded base64', content(base64.replace(/==$/, ''))],
    ['a data URL', content(`data:application/pdf;filename=os.pdf;base64,${base64}`)],
  ])('with %s gives the same document', async (_what, changes) => {
    expect(contentOf(await api.draft({ ...clean, ...changes }))).toEqual(expected);
  });

  test('with empty masks and unset dates gives the same document as without them', async () => {
    const simple = { ...ANA, required_assurance_level: 'simple' };
    const unset = { ...simple, document_number: '   .   .   -  ', birth_date: '1899-12-30T00:00:00.000Z' };
    expect(contentOf(await api.draft({ signers: [unset], expires_at: '0001-01-01T00:00:00' }))).toEqual(
      contentOf(await api.draft({ signers: [simple] })),
    );
  });

  test.each([
    ['application/json', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['application/x-www-form-urlencoded', text.replaceAll('/', '\\/').replaceAll('ç', '\\u00e7')],
    ['application/json; charset=windows-1252', iconv.encode(text, 'windows-1252')],
    ['text/json;Charset="ISO-8859-1"', iconv.encode(text, 'windows-1252')],
    ['application/json; charset=utf-16', iconv.encode(text, 'utf-16le', { addBOM: true })],
    ['json', text],
  ])('sent as %s gives the same document', async (type, body) => {
    expect(contentOf(succeeded(await post(body, type)))).toEqual(expected);
  });
});
