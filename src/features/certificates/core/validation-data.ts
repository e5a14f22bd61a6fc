import { after, DAY, MINUTE, SECOND } from '../../../domain/time.js';
import {
  type Certificate,
  chainOf,
  crlAsDer,
  ocspRequest,
  type RevocationStatus,
  readCertificates,
  statusInCrl,
  statusInOcsp,
  type ValidationData,
} from '../../../pki/index.js';
import { keepMemory } from '../../../platform/admission/index.js';
import type { Context } from '../../context.js';
import { readTrustStore, trustedChainOf } from '../trust/index.js';
import { AuthorityFailure, askAuthority, type Question } from './ask-authority.js';
import { cacheFor } from './cache.js';

const CRL_LIMITS = { maxBytes: 64 * 1024 * 1024, timeoutMs: 45 * SECOND };
const MAX_CHAIN_LENGTH = 10;
const REUSE_MS = 5 * MINUTE;
const CLOCK_SKEW_MS = 5 * MINUTE;
/** How long an answer with no `nextUpdate` is good for. It travels in plain HTTP, so an old one could be replayed. */
const UNSTATED_LIFE_MS = DAY;

export class CertificateRevoked extends AuthorityFailure {
  constructor(
    readonly certificate: Certificate,
    readonly revokedAt: Date,
  ) {
    super(`The certificate of ${certificate.name} was revoked at ${revokedAt.toISOString()}`);
  }
}

interface RevocationAnswer extends RevocationStatus {
  kind: 'crl' | 'ocsp';
  bytes: Uint8Array;
}

export const publishesStatus = ({ ocspUrls, crlUrls }: Certificate): boolean => ocspUrls.length + crlUrls.length > 0;

async function firstAnswer<Answer>(context: Context, questions: Question<Answer>[]): Promise<Answer> {
  const causes: string[] = [];
  for (const question of questions) {
    try {
      return await askAuthority(context, question);
    } catch (error) {
      causes.push((error as Error).message);
    }
  }
  throw new AuthorityFailure(causes.join('; '));
}

/** Adds the issuers that a chain lacks, from where its certificates say that they are published. */
export async function completeChain(context: Context, chain: Certificate[]): Promise<Certificate[]> {
  const last = chain.at(-1);
  if (!last || last.isRoot || last.issuerUrls.length === 0 || chain.length >= MAX_CHAIN_LENGTH) return chain;
  const read = (reply: Buffer): Certificate[] => {
    const issuers = chainOf(last, readCertificates(reply)).slice(1);
    if (issuers.length === 0) throw new Error(`It does not publish the issuer of ${last.name}`);
    return issuers;
  };
  const questions = last.issuerUrls.map((url) => ({ url, read }));
  return completeChain(context, [...chain, ...(await firstAnswer(context, questions))]);
}

/** OCSP goes first, since a list can weigh megabytes and goes whole into every file. */
export function askStatus(context: Context, certificate: Certificate, issuer: Certificate): Promise<RevocationAnswer> {
  const current = (answer: RevocationAnswer): RevocationAnswer => {
    const nextUpdate = answer.nextUpdate ?? after(answer.thisUpdate, UNSTATED_LIFE_MS);
    if (after(nextUpdate, CLOCK_SKEW_MS) > context.clock.now()) return answer;
    throw new Error(`Its revocation data has been out of date since ${nextUpdate.toISOString()}`);
  };
  const readOcsp = (bytes: Buffer): RevocationAnswer =>
    current({ kind: 'ocsp', bytes, ...statusInOcsp(bytes, certificate, issuer) });
  const readCrl = (published: Buffer): RevocationAnswer => {
    const bytes = crlAsDer(published);
    return current({ kind: 'crl', bytes, ...statusInCrl(bytes, certificate, issuer) });
  };
  const post = { type: 'application/ocsp-request', body: ocspRequest(certificate, issuer) };
  return firstAnswer(context, [
    ...certificate.ocspUrls.map((url) => ({ url, post, read: readOcsp })),
    ...certificate.crlUrls.map((url) => ({ url, ...CRL_LIMITS, read: readCrl })),
  ]);
}

function certificatesAlone(chain: Certificate[]): ValidationData {
  return { certificates: chain.map(({ der }) => der), crl: [], ocsp: [] };
}

export const hasRevocationData = ({ crl, ocsp }: ValidationData): boolean => crl.length + ocsp.length > 0;

/** Asks the authorities now. Throws `CertificateRevoked`, or another `AuthorityFailure` if one gives no answer. */
export async function gather(context: Context, partialChain: Certificate[]): Promise<ValidationData> {
  const chain = await completeChain(context, partialChain);
  const data = certificatesAlone(chain);
  for (const [place, certificate] of chain.entries()) {
    const issuer = chain[place + 1];
    if (!issuer || !publishesStatus(certificate)) continue;
    const { kind, bytes, revokedAt, responder } = await askStatus(context, certificate, issuer);
    if (revokedAt) throw new CertificateRevoked(certificate, revokedAt);
    data[kind].push(bytes);
    if (responder) data.certificates.push(responder.der);
  }
  return data;
}

/** A list goes whole into the file, and is copied to a PDF thread and back on the way. */
const COPIES_OF_A_LIST = 4;

/** Counts the lists against the memory budget until the request or the job ends. */
export async function admitLists(data: ValidationData): Promise<ValidationData> {
  await keepMemory(COPIES_OF_A_LIST * data.crl.reduce((sum, { length }) => sum + length, 0));
  return data;
}

const recent = cacheFor<ValidationData>();

/** The chains that a file relies on, each with the proof that none of its certificates is revoked. */
export class GatheredData {
  private readonly byCertificate = new Map<string, ValidationData>();

  constructor(private readonly context: Context) {}

  get all(): ValidationData[] {
    return [...this.byCertificate.values()];
  }

  /** Answers are reused for a while, so that a batch of envelopes asks the authorities once. */
  async add([certificate, ...issuers]: Certificate[]): Promise<ValidationData> {
    const { context, byCertificate } = this;
    if (!certificate) throw new Error('The chain has no certificate.');
    const key = certificate.x509.fingerprint256;
    const period = String(Math.floor(context.clock.now().getTime() / REUSE_MS));
    const ask = async (): Promise<ValidationData> => {
      const trusted = trustedChainOf(await readTrustStore(context), certificate, issuers);
      const chain = trusted?.chain ?? [certificate, ...issuers];
      return publishesStatus(certificate) ? gather(context, chain) : certificatesAlone(chain);
    };
    const known = byCertificate.get(key);
    if (known) return known;
    const data = await admitLists(await recent(context, key, period, ask));
    byCertificate.set(key, data);
    return data;
  }
}
