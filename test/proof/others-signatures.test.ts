import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inspectSignatures } from '../../src/pdf/verify/inspect.js';
import { createAuthority, issueIdentity } from '../../src/pki/index.js';
import { publicPdfFolder } from '../support/prerequisites.js';
import { signedBy } from './tampering.js';

const folder = publicPdfFolder();
const manifest = folder ? JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')) : [];
const identity = await issueIdentity(await createAuthority(new Date()), 'Acme', new Date());

async function inspect(file) {
  const { signatures } = await inspectSignatures({ file, trusted: [], now: new Date() });
  const failures = signatures.flatMap(({ checks }) => checks.filter(({ result }) => result === 'failed'));
  return { signatures, failed: [...new Set(failures.map(({ name }) => name))] };
}

describe.skipIf(!folder)('signatures made by other programs', () => {
  test.each(manifest.filter(({ signatures }) => signatures > 0))(
    '$file is intact until a byte changes',
    async (entry) => {
      const file = readFileSync(join(folder, entry.file));
      const { signatures, failed } = await inspect(file);
      const named = signatures.filter(({ kind, signer }) => kind !== 'document_timestamp' && signer.subject);
      expect([named.length, failed]).toEqual([entry.signatures, []]);
      file['%PDF-1.'.length] ^= 1;
      expect((await inspect(file)).failed).toEqual(['integrity']);
    },
  );

  test.each(manifest.filter(({ traits }) => traits.includes('several-signatures') && !traits.includes('docmdp-p2')))(
    '$file stays intact under one more signature',
    async (entry) => {
      const file = readFileSync(join(folder, entry.file));
      const { signatures, failed } = await inspect(await signedBy(identity, file, { rectangle: [5, 5, 50, 25] }));
      expect([signatures.at(-1).signer.subject, failed]).toEqual(['Acme', []]);
    },
  );
});
