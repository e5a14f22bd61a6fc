import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';

const DAY = 86_400_000;

export interface Issued {
  folder: string;
  certificate: string;
  key: string;
  issuer?: Issued;
  /** Kept until the next revocation: pyHanko refuses a list that was issued after it began to validate. */
  crl?: Buffer;
}

export interface IssueOptions {
  issuer?: Issued;
  /** Bits of an RSA key. Without it the key is ECDSA, which is quicker to make. */
  rsa?: number;
  curve?: string;
  /** What the issuer signs it over. */
  digest?: string;
  fromDays?: number;
  toDays?: number;
  /** Where the certificate says that its status and its issuer can be had. */
  publishes?: ('crl' | 'ocsp' | 'issuer')[];
  /** Lines of an OpenSSL extensions file. */
  extensions?: string[];
  /** Parts of the subject that come before the name, as `/C=BR/O=…`. */
  subject?: string;
}

export interface PfxOptions {
  password?: string;
  /** More options for `openssl pkcs12 -export`, such as `-legacy`. */
  flags?: string[];
  withChain?: boolean;
}

const CONFIG = `
[ca]
default_ca = own
[own]
database = index.txt
new_certs_dir = .
rand_serial = yes
serial = serial
default_md = sha256
default_crl_days = 7
unique_subject = no
policy = any
[any]
countryName = optional
organizationName = optional
organizationalUnitName = optional
serialNumber = optional
commonName = supplied
[tsa]
default_tsa = stamps
[stamps]
serial = serial
signer_digest = sha256
default_policy = 1.2.3.4.1
other_policies = 2.16.76.1.6.2
digests = sha256
ess_cert_id_alg = sha256
`;
const AUTHORITY = ['basicConstraints=critical,CA:true', 'keyUsage=critical,keyCertSign,cRLSign,digitalSignature'];
const SIGNER = ['keyUsage=critical,digitalSignature,nonRepudiation'];
const STAMPER = [...SIGNER, 'extendedKeyUsage=critical,timeStamping'];

const openssl = ({ folder }: Issued, command: string, ...rest: string[]) =>
  execFileSync('openssl', [...command.split(' '), ...rest], { cwd: folder, stdio: 'pipe' });
const inDays = (days: number) => new Date(Date.now() + days * DAY).toISOString().replace(/[-:T]|\.\d+/g, '');
export const issuersOf = ({ issuer }: Issued): Issued[] => (issuer ? [issuer, ...issuersOf(issuer)] : []);
const AS_AUTHORITY = 'ca -batch -config openssl.cnf -keyfile key.pem';

function newKey(rsa?: number, namedCurve = 'P-256') {
  const { privateKey } = rsa
    ? generateKeyPairSync('rsa', { modulusLength: rsa })
    : generateKeyPairSync('ec', { namedCurve });
  return privateKey.export({ type: 'pkcs8', format: 'pem' });
}

/** What each path of the server answers, as the authority named in it. */
const SERVICES = {
  tsa: (who: Issued) =>
    openssl(who, 'ts -reply -config openssl.cnf -queryfile query -signer cert.pem -inkey key.pem -chain chain.pem'),
  ocsp: (who: Issued) =>
    openssl(who, 'ocsp -index index.txt -CA cert.pem -rsigner cert.pem -rkey key.pem -ndays 7 -reqin query -respout -'),
  crl(who: Issued) {
    who.crl ??= openssl(who, `${AS_AUTHORITY} -cert cert.pem -gencrl`);
    return who.crl;
  },
  issuer: (who: Issued) => openssl(who, 'x509 -in cert.pem -outform der'),
};
type Service = keyof typeof SERVICES;

/** A certificate authority, a time-stamp authority and a revocation responder, all of them OpenSSL on loopback. */
export async function startAuthority(rootName = 'Test Root') {
  const home = mkdtempSync(join(tmpdir(), 'chancela-authority-'));
  const members: Issued[] = [];
  /** Services put here answer with that status, or with those bytes. */
  const faults = new Map<Service, number | Buffer>();
  const requests: { service: Service; authorization?: string }[] = [];
  const server = createServer(async (request, response) => {
    const [, service, number] = request.url.split('/') as [string, Service, string];
    writeFileSync(join(members[number].folder, 'query'), await buffer(request));
    requests.push({ service, authorization: request.headers.authorization });
    const answer = faults.get(service) ?? SERVICES[service](members[number]);
    if (typeof answer === 'number') response.writeHead(answer).end();
    else response.end(answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const urlOf = (service: Service, who: Issued) =>
    `http://127.0.0.1:${(server.address() as AddressInfo).port}/${service}/${members.indexOf(who)}`;

  function pointers(issuer: Issued, publishes: IssueOptions['publishes']) {
    const access = Object.entries({ ocsp: 'OCSP', issuer: 'caIssuers' })
      .filter(([service]) => publishes.includes(service as 'ocsp'))
      .map(([service, method]) => `${method};URI:${urlOf(service as Service, issuer)}`);
    return [
      publishes.includes('crl') ? `crlDistributionPoints=URI:${urlOf('crl', issuer)}` : '',
      access.length > 0 ? `authorityInfoAccess=${access.join(',')}` : '',
    ];
  }

  function certify(name: string, options: IssueOptions): Issued {
    const { issuer, rsa, fromDays = -2, toDays = 365, publishes = [], extensions = SIGNER } = options;
    const folder = join(home, String(members.length));
    const made = { folder, certificate: join(folder, 'cert.pem'), key: join(folder, 'key.pem'), issuer };
    members.push(made);
    mkdirSync(folder);
    const files = {
      'key.pem': newKey(rsa, options.curve),
      'openssl.cnf': CONFIG,
      'index.txt': '',
      extensions: [...extensions, ...pointers(issuer, publishes)].join('\n'),
      'chain.pem': Buffer.concat(issuersOf(made).map((each) => readFileSync(each.certificate))),
    };
    for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content);
    openssl(made, 'req -new -utf8 -key key.pem -out request -subj', `${options.subject ?? ''}/CN=${name}`);
    openssl(
      issuer ?? made,
      `${AS_AUTHORITY} -notext ${issuer ? '-cert cert.pem' : '-selfsign'}`,
      '-startdate',
      inDays(fromDays),
      '-enddate',
      inDays(toDays),
      '-out',
      made.certificate,
      '-md',
      options.digest ?? 'sha256',
      '-in',
      join(folder, 'request'),
      '-extfile',
      join(folder, 'extensions'),
    );
    return made;
  }

  const longLived = { fromDays: -800, toDays: 3650 };
  const root = certify(rootName, { ...longLived, extensions: AUTHORITY });
  const stamper = certify('Test Time Stamps', { ...longLived, issuer: root, extensions: STAMPER, publishes: ['crl'] });

  return {
    root,
    faults,
    requests,
    tsaUrl: urlOf('tsa', stamper),
    /** What a server needs in order to use the time-stamp authority. */
    settings: { TSA_URL: urlOf('tsa', stamper), ALLOWED_NETWORKS: '127.0.0.1/32' },
    issue: (name: string, options: IssueOptions = {}) => certify(name, { issuer: root, ...options }),
    intermediate: (name: string, options: IssueOptions = {}) =>
      certify(name, { ...longLived, issuer: root, extensions: AUTHORITY, ...options }),
    revoke(who: Issued) {
      openssl(who.issuer, `${AS_AUTHORITY} -cert cert.pem -revoke`, who.certificate);
      who.issuer.crl = undefined;
    },
    crlUrlOf: (who: Issued) => urlOf('crl', who),
    /** A list that is not published. `extensions` are lines of an OpenSSL section, and `flags` are for `openssl ca`. */
    crlOf(who: Issued, extensions = '', ...flags: string[]) {
      writeFileSync(join(who.folder, 'openssl.cnf'), `${CONFIG}[list]\nauthorityKeyIdentifier=issuer\n${extensions}`);
      return openssl(who, `${AS_AUTHORITY} -cert cert.pem -gencrl -crlexts list`, ...flags);
    },
    pfx(who: Issued, { password = 'segredo', flags = [], withChain = true }: PfxOptions = {}) {
      const chain = withChain ? ['-certfile', 'chain.pem'] : [];
      const command = 'pkcs12 -export -in cert.pem -inkey key.pem';
      return openssl(who, command, ...chain, ...flags, '-passout', `pass:${password}`);
    },
    close() {
      server.close();
      server.closeAllConnections();
      rmSync(home, { recursive: true, force: true });
    },
  };
}

export type TestAuthority = Awaited<ReturnType<typeof startAuthority>>;
