import { afterAll, describe, expect, test } from 'vitest';
import { judgeReturnedFile } from '../../src/pdf/returned/judge.js';
import { addBlankFields } from '../../src/pdf/signature/blank-fields.js';
import { startIcpAuthority } from '../support/icp-authority.js';
import { pdfsig } from '../support/pdf-judges.js';
import { lacks } from '../support/prerequisites.js';
import { samplePdf } from '../support/sample-pdfs.js';
import {
  BAD_RETURNS,
  OUTSIDE_SIGNERS,
  signedByPdfsig,
  signedByPyhanko,
  signedLikeGovBr,
} from '../support/signed-outside.js';
import { certificateOf } from '../support/trust.js';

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

describe.skipIf(lacks(...OUTSIDE_SIGNERS))('a file that was signed elsewhere', async () => {
  const authority = await startIcpAuthority();
  afterAll(authority.close);
  const ana = authority.citizen('ANA SOUZA', '11144477735');
  const file = await withFields(await samplePdf({ pages: 2 }));
  const judged = (returned, handedOut = file) => judgeReturnedFile({ handedOut, returned, reservedField: 'Ana' });

  test.each([
    ['pyHanko', signedByPyhanko],
    ['pdfsig', signedByPdfsig],
  ])('passes when %s signs in the reserved field', async (_, sign) => {
    const verdict = await judged(await sign(file, ana));
    const place = Object.fromEntries(Object.entries(OWN_PLACE).map(([key, value]) => [key, expect.closeTo(value, 4)]));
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
});
