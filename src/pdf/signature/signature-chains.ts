import type { PDF } from '@libpdf/core';
import { ObjectIdentifier, type Sequence } from 'asn1js';
import { Certificate } from '../../pki/certificate.js';
import { chainOf } from '../../pki/chain.js';
import { attributeOf } from '../../pki/check-cms.js';
import { isIcpBrasilPolicy } from '../../pki/icp-brasil.js';
import { OID } from '../../pki/oids.js';
import { readCms } from '../../pki/read-cms.js';
import { statusInOcsp, type ValidationData } from '../../pki/revocation.js';
import { statusInCrl } from '../../pki/revocation-list.js';
import { resolverOf, type SignatureField } from './find-signatures.js';

/** What others wrote may be unreadable, or about another certificate. That is no reason to stop. */
export function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const readableCertificates = (list: Uint8Array[]): Certificate[] =>
  list.flatMap((bytes) => attempt(() => new Certificate(bytes)) ?? []);

export interface SignatureChains {
  /** The signer's, then that of the signature's own time stamp. Empty if the signature cannot be read. */
  chains: Certificate[][];
  declaresIcpBrasil: boolean;
}

/** `known` fill in what the signature leaves out. Nothing is verified. */
export function chainsOf(pdf: PDF, { value }: SignatureField, known: Certificate[]): SignatureChains {
  const contents = value.getString('Contents', resolverOf(pdf))?.bytes;
  const cms = contents && attempt(() => readCms(contents, known));
  const token = attributeOf<Sequence>(cms?.signerInfo.unsignedAttrs, OID.signatureTimestamp);
  const stamp = token && attempt(() => readCms(token.valueBeforeDecodeView, known));
  const [policy] = attributeOf<Sequence>(cms?.signerInfo.signedAttrs, OID.signaturePolicy)?.valueBlock.value ?? [];
  return {
    chains: [cms, stamp].flatMap((each) =>
      each?.signer ? [chainOf(each.signer, [...known, ...each.certificates])] : [],
    ),
    declaresIcpBrasil: policy instanceof ObjectIdentifier && isIcpBrasilPolicy(policy.getValue()),
  };
}

function statusIn(sources: ValidationData[], certificate: Certificate, issuer: Certificate): ValidationData | null {
  for (const { ocsp, crl } of sources) {
    for (const bytes of ocsp.toReversed()) {
      const status = attempt(() => statusInOcsp(bytes, certificate, issuer));
      if (status) return { certificates: status.responder ? [status.responder.der] : [], crl: [], ocsp: [bytes] };
    }
    const list = crl.findLast((bytes) => attempt(() => statusInCrl(bytes, certificate, issuer)));
    if (list) return { certificates: [], crl: [list], ocsp: [] };
  }
  return null;
}

export interface ChainProof {
  data: ValidationData;
  /** No certificate that publishes its status is left without one. */
  isWhole: boolean;
}

/** Gives a function that picks what speaks of some chains, each status from the first of `sources` that has one. */
export function proofsFrom(sources: ValidationData[]): (chains: Certificate[][]) => ChainProof {
  const statuses = new Map<string, ValidationData | null>();
  function statusOf(certificate: Certificate, issuer: Certificate | undefined): ValidationData | null | undefined {
    const key = certificate.x509.fingerprint256;
    if (issuer && !statuses.has(key)) statuses.set(key, statusIn(sources, certificate, issuer));
    return statuses.get(key);
  }
  return (chains) => {
    const proof: ChainProof = { data: { certificates: [], crl: [], ocsp: [] }, isWhole: true };
    for (const chain of chains) {
      for (const [place, certificate] of chain.entries()) {
        const status = statusOf(certificate, chain[place + 1]);
        proof.data.certificates.push(certificate.der, ...(status?.certificates ?? []));
        proof.data.crl.push(...(status?.crl ?? []));
        proof.data.ocsp.push(...(status?.ocsp ?? []));
        const publishes = certificate.crlUrls.length + certificate.ocspUrls.length > 0;
        if (!status && publishes && !certificate.isRoot) proof.isWhole = false;
      }
    }
    return proof;
  };
}
