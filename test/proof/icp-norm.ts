import { execFileSync, spawnSync } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// Tables A.14 to A.22 of DOC-ICP-15.03 for AD-RB, read with qpdf and OpenSSL and none of the product's code.
// A.18 asks for the filters PBAD_PAdES and PBAD.PAdES. The product writes ETSI's instead: see docs/proof/qualified.md.
const SIGNATURE = { '/Type': '/Sig', '/Filter': '/Adobe.PPKLite', '/SubFilter': '/ETSI.CAdES.detached' };
const DOCUMENT_STAMP = { '/Type': '/DocTimeStamp', '/SubFilter': '/ETSI.RFC3161' };
const NOT_IN_SIGNATURE = ['/Cert', '/R', '/Prop_AuthType'];
const SIGNED = ['contentType', 'id-smime-aa-ets-sigPolicyId', 'id-smime-aa-signingCertificateV2', 'messageDigest'];
const STAMP = 'id-smime-aa-timeStampToken';
const LISTS = { '/Cert': '/Certs', '/CRL': '/CRLs', '/OCSP': '/OCSPs' };

const attributesIn = (printed = '') => [...printed.matchAll(/object: (\S+)/g)].map(([, name]) => name).sort();

function readWithQpdf(folder: string, file: Buffer) {
  writeFileSync(join(folder, 'file.pdf'), file);
  const flags = ['--json', '--json-key=qpdf', '--json-stream-data=inline', '--decode-level=generalized'];
  const json = execFileSync('qpdf', [...flags, 'file.pdf'], { cwd: folder, maxBuffer: 2 ** 28 });
  const objects = JSON.parse(String(json)).qpdf[1];
  const at = (value) => (typeof value === 'string' && objects[`obj:${value}`] ? objects[`obj:${value}`].value : value);
  const catalog = at(objects.trailer.value['/Root']);
  const fields = at(at(catalog['/AcroForm'])['/Fields']).map(at);
  const signatures = fields.flatMap((field) => at(field['/V']) ?? []);
  return {
    at,
    bytesOf: (ref) => Buffer.from(objects[`obj:${ref}`].stream.data, 'base64'),
    store: at(catalog['/DSS']),
    signatures: signatures.sort((one, other) => one['/ByteRange'][1] - other['/ByteRange'][1]),
  };
}

function readWithOpenssl(folder: string, input: Buffer, content: Buffer | null) {
  const cms = (...flags) =>
    execFileSync('openssl', ['cms', '-inform', 'der', ...flags], { cwd: folder, input, stdio: 'pipe' });
  writeFileSync(join(folder, 'content'), content ?? '');
  cms(
    '-verify',
    '-noverify',
    '-binary',
    '-signer',
    'signer.pem',
    '-out',
    'out',
    ...(content ? ['-content', 'content'] : []),
  );
  const [signed, unsigned] = String(cms('-cmsout', '-print')).split('signerInfos:')[1].split('unsignedAttrs:');
  const signer = new X509Certificate(readFileSync(join(folder, 'signer.pem')));
  return { signer, signed: attributesIn(signed), unsigned: attributesIn(unsigned) };
}

/** Whether the entry alone takes OpenSSL from the signer to a root, with no certificate revoked or unaccounted for. */
function proves(folder: string, signer: X509Certificate, certificates: Buffer[], crls: Buffer[], ocsps: Buffer[]) {
  const all = certificates.map((each) => new X509Certificate(each));
  const openssl = (input, ...args) => spawnSync('openssl', args, { cwd: folder, input, encoding: 'utf8' });
  writeFileSync(join(folder, 'chain.pem'), all.join(''));
  const isGoodByOcsp = ocsps.some((response) => {
    writeFileSync(join(folder, 'issuer.pem'), String(all.find((each) => signer.checkIssued(each))));
    writeFileSync(join(folder, 'response'), response);
    const about = ['-issuer', 'issuer.pem', '-cert', 'signer.pem', '-CAfile', 'chain.pem', '-no_nonce'];
    const { status, stdout } = openssl('', 'ocsp', '-respin', 'response', ...about);
    return status === 0 && stdout.includes(': good');
  });
  writeFileSync(join(folder, 'crls.pem'), crls.map((list) => openssl(list, 'crl', '-inform', 'der').stdout).join(''));
  const lists = isGoodByOcsp ? [] : ['-crl_check_all', '-CRLfile', 'crls.pem'];
  return openssl('', 'verify', '-CAfile', 'chain.pem', ...lists, 'signer.pem').status === 0;
}

/** Each departure as `signer: table and entry`, oldest signature first, so that a test expects `[]`. */
export function departuresFromNorm(file: Buffer): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'chancela-norm-'));
  try {
    const { at, bytesOf, store, signatures } = readWithQpdf(folder, file);
    const found: string[] = [];
    const wantOf = (who: string) => (holds: unknown, rule: string) => holds || found.push(`${who}: ${rule}`);
    const listOf = (owner, key): string[] => at(owner[key]) ?? [];
    if (store) {
      const want = wantOf('DSS');
      want(store['/Type'] === '/DSS', 'A.19 Type');
      want(store['/VRI'], 'A.22 VRI');
      want(listOf(store, '/Certs').length, 'A.19 Certs');
      want(listOf(store, '/CRLs').length + listOf(store, '/OCSPs').length, 'A.19 CRLs or OCSPs');
    }
    for (const signature of signatures) {
      const [, gapStart, gapEnd, rest] = signature['/ByteRange'];
      const contents = Buffer.from(file.toString('latin1', gapStart + 1, gapEnd - 1), 'hex');
      const isStamp = signature['/Type'] === '/DocTimeStamp';
      const covered = Buffer.concat([file.subarray(0, gapStart), file.subarray(gapEnd, gapEnd + rest)]);
      const { signer, signed, unsigned } = readWithOpenssl(folder, contents, isStamp ? null : covered);
      const want = wantOf(/CN=([^:\n]+)/.exec(signer.subject)[1]);
      const table = isStamp ? 'A.21' : 'A.18';
      for (const [key, value] of Object.entries(isStamp ? DOCUMENT_STAMP : SIGNATURE)) {
        want(signature[key] === value, `${table} ${key}`);
      }
      for (const key of NOT_IN_SIGNATURE) want(!(key in signature), `${table} ${key}`);
      if (signed.includes('id-smime-aa-ets-sigPolicyId')) {
        want(signed.join() === SIGNED.join(), `A.14 ${signed}`);
        want(
          unsigned.every((name) => name === STAMP),
          `A.15 ${unsigned}`,
        );
      }
      if (!store) continue;
      const entry = at(at(store['/VRI'])?.[`/${createHash('sha1').update(contents).digest('hex').toUpperCase()}`]);
      want(entry, 'A.22 VRI');
      if (!entry) continue;
      want(entry['/Type'] === '/VRI', 'A.20 Type');
      want(!(entry['/TU'] && entry['/TS']), 'A.20 TU or TS');
      const [certificates, crls, ocsps] = Object.entries(LISTS).map(([own, shared]) => {
        want(
          listOf(entry, own).every((ref) => listOf(store, shared).includes(ref)),
          `A.19 ${shared}`,
        );
        return listOf(entry, own).map(bytesOf);
      });
      want(
        certificates.some((each) => each.equals(signer.raw)),
        'A.20 Cert',
      );
      want(proves(folder, signer, certificates, crls, ocsps), 'A.20 CRL or OCSP');
    }
    return found;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
