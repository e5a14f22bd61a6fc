import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { encode, wrap } from 'libqp';
import { expect, test } from 'vitest';
import { SEEDED } from '../../../test/support/domain.js';
import { decodeText } from '../decode-text.js';
import { partsOf } from './parts.js';

const NAME = 'Locação – D’Ávila';
const raw = (text, charset = 'utf8') => iconv.encode(text, charset).toString('latin1');
const base64 = (bytes) => Buffer.from(bytes, 'latin1').toString('base64');
const percent = (bytes) => [...bytes].map((byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`).join('');

/** Headers and contents have a character for each byte. */
const bodyOf = (parts) =>
  `${parts.map(([head, content]) => `--XX\r\nContent-Disposition: form-data; ${head}\r\n\r\n${content}\r\n`).join('')}--XX--\r\n`;

async function read(body, chunkSize = body.length) {
  const chunks = body.match(new RegExp(`[^]{1,${chunkSize}}`, 'g')).map((chunk) => Buffer.from(chunk, 'latin1'));
  const parts = [];
  for await (const part of partsOf(Readable.from(chunks), 'XX')) {
    parts.push({ ...part, fileName: part.fileName(), bytes: await buffer(part.content) });
  }
  return parts;
}

async function textOf(charset, encoding, content) {
  const type = charset ? `\r\nContent-Type: text/plain; charset=${charset}` : '';
  const [part] = await read(bodyOf([[`name=title${type}\r\nContent-Transfer-Encoding: ${encoding}`, content]]));
  return decodeText(part.bytes, part.charset, { param: part.name });
}

const fileNameOf = async (params) => (await read(bodyOf([[`name="file"; ${params}`, '']])))[0].fileName;

test.each([
  [null, '7bit', raw(NAME)],
  [null, '8BIT', raw(`\ufeff${NAME}`)],
  ['"utf-8"', 'binary', raw(NAME)],
  ['utf-8', 'Quoted-Printable', 'Loca=C3=A7=C3=\r\n=a3o =E2=80=93 D=E2=80=99=C3=81vila=\r\n'],
  ['ISO-8859-1 (Latin-1)', 'quoted-printable (as Indy does) ', 'Loca=E7=E3o =96 D=92=C1vila'],
  ['windows-1252', '8bit', raw(NAME, 'windows-1252')],
  ['iso_8859-1:1987', '8bit', raw(NAME, 'windows-1252')],
  ['macintosh', '8bit', raw(NAME, 'macintosh')],
  ['utf-16', 'binary', raw(`\ufeff${NAME}`, 'utf-16be')],
  ['utf-16le', 'base64', base64(raw(NAME, 'utf-16le'))],
  [null, 'base64', base64(raw(NAME)).replaceAll('=', '').replace(/.{7}/g, '$&\r\n')],
  [null, 'base64', base64(raw(NAME.slice(0, 4))) + base64(raw(NAME.slice(4)))],
])('a text in %s and %s (case %#) is read as it says', async (charset, encoding, content) => {
  expect(await textOf(charset, encoding, content)).toBe(NAME);
});

test.each([
  [null, '8bit', raw(NAME, 'windows-1252'), 'title has bytes that do not decode as UTF-8'],
  [null, 'quoted-printable', 'Jo=E3o', 'do not decode as UTF-8'],
  ['us-ascii', '8bit', 'Jo\xe3o', 'do not decode as us-ascii'],
  ['windows-1252', '8bit', 'Jo\x81o', 'do not decode as windows-1252'],
  ['ISO-8859-1', '8bit', raw('João'), 'title is in UTF-8, but is labelled with the charset ISO-8859-1'],
  ['ISO-8859-1', 'quoted-printable', 'Jo=C3=A3o', 'is in UTF-8'],
  ['utf-16', '8bit', 'Contrato', 'is in UTF-8'],
  ['klingon', '8bit', 'Ana', 'the charset klingon, which is not known'],
  ['hex', '8bit', 'Jo\xe3o', 'the charset hex, which is not known'],
  [null, 'x-uuencode', 'Ana', 'title has the Content-Transfer-Encoding x-uuencode, which is none of'],
  [null, 'quoted-printable', 'https://example.com/?a=41&b=x', 'quoted-printable, but is not written in it'],
  [null, 'quoted-printable', 'a'.repeat(2 ** 20 + 1), 'a line of over'],
  [null, 'base64', '%PDF-1.7', 'base64, but is not written in it'],
  [null, 'base64', 'QW5hI', 'not written in it'],
  [null, 'base64', 'QQ=QW5hI', 'not written in it'],
])('a text in %s and %s (case %#) is refused by cause', (charset, encoding, content, cause) =>
  expect(textOf(charset, encoding, content)).rejects.toThrow(cause),
);

test.each([
  `filename="${raw(NAME)}"`,
  `FileName = "C:\\docs\\${raw(NAME)}"`,
  `filename="/tmp/${raw(NAME)}"`,
  `filename*=UTF-8''${percent(raw(NAME))}`,
  `filename*=iso-8859-1'pt'${percent(raw(NAME, 'windows-1252'))}; filename="other"`,
  `filename="${raw(NAME, 'windows-1252')}"; filename*=utf-8''${percent(raw(NAME))}`,
  `filename*1*=%A7%C3%A3o;\r\n filename*0*=utf-8''Loca%C3; filename*2=" "; filename*3*=${percent(raw('– D’Ávila'))}`,
  `filename*0="${raw('Locação ')}"; filename*1="${raw('– D’Ávila')}"`,
  `filename="=?utf-8?B?${base64(raw(NAME))}?="`,
  `filename="=?utf-8?b?${base64('Loca\xc3')}?=\r\n =?utf-8?b?${base64(raw(NAME).slice(5))}?="`,
  'filename="=?ISO-8859-1?Q?Loca=E7=E3o_=96_?= =?UTF-8*pt?Q?D=E2=80=99=C3=81?=vila"',
])('the file name in %j is read as it says', async (params) => expect(await fileNameOf(params)).toBe(NAME));

test.each(['100% (1); a=b.pdf', 'a%20b_c.pdf', "d'água à vista.pdf"])(
  'the file name %s stays as it is',
  async (name) => {
    expect(await fileNameOf(`filename="${raw(name)}"`)).toBe(name);
    expect(await fileNameOf(`filename*=utf-8''${encodeURIComponent(name)}`)).toBe(name);
  },
);

test.each([
  [`filename="${raw(NAME, 'windows-1252')}"`, "The file's name has bytes that do not decode as UTF-8"],
  ["filename*=utf-8''Jo%E3o", 'do not decode as utf-8'],
  ["filename*=iso-8859-1''Jo%C3%A3o", 'is in UTF-8'],
  ["filename*=klingon''Ana", 'klingon, which is not known'],
  ['filename="=?iso-8859-1?Q?Jo=C3=A3o?="', 'is in UTF-8'],
  ['filename="=?utf-8?B?Sm/j*w==?="', 'is not encoded as it says'],
])('the file name in %j is refused by cause', (params, cause) => expect(fileNameOf(params)).rejects.toThrow(cause));

test.each([
  [bodyOf([['filename=a.pdf', 'a']]), 'no name'],
  [bodyOf([['name=file\r\nContent-Type: multipart/mixed; boundary=YY', '--YY--']]), 'itself multipart'],
])('a form that cannot be read whole (case %#) is refused', (body, cause) => expect(read(body)).rejects.toThrow(cause));

test('a body that stops anywhere before its closing boundary is refused', async () => {
  const body = bodyOf([
    ['name=a', 'one'],
    ['name=b', 'two'],
  ]);
  for (let end = 1; end < body.length - 2; end++) await expect(read(body.slice(0, end))).rejects.toThrow('cut short');
});

test('any bytes come through any encoding, wherever the chunks are cut', async () => {
  const encoders = {
    binary: (bytes) => bytes,
    base64: (bytes) => base64(bytes).replace(/.{76}/g, '$&\r\n'),
    'quoted-printable': (bytes) => wrap(encode(Buffer.from(bytes, 'latin1')), 76),
  };
  const unit = fc.constantFrom('\r', '\n', '\r\n', '\r\n--X.', '\r\n-', ' ', '\t', '=', 'a', '41', '\0', '\xe3');
  const part = fc.tuple(fc.constantFrom(...Object.keys(encoders)), fc.string({ unit, maxLength: 60, size: 'max' }));
  const holds = async (parts, chunkSize) => {
    const sent = parts.map(([how, bytes]) => [`name=a\r\nContent-Transfer-Encoding: ${how}`, encoders[how](bytes)]);
    const found = await read(`A preamble\r\n${bodyOf(sent)}An epilogue`, chunkSize);
    expect(found.map(({ bytes }) => bytes.toString('latin1'))).toEqual(parts.map(([, bytes]) => bytes));
  };
  await fc.assert(fc.asyncProperty(fc.array(part, { maxLength: 4 }), fc.integer({ min: 1, max: 200 }), holds), {
    ...SEEDED,
    numRuns: 60,
  });
});
