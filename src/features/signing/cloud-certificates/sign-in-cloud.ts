import type { Connection } from '../../../domain/access/caller.js';
import { Refusal } from '../../../domain/errors.js';
import { holderOf } from '../../../pki/index.js';
import type { Context } from '../../context.js';
import {
  completeQualified,
  findReceipt,
  openSession,
  prepareQualified,
  type QualifiedOffer,
  type Receipt,
} from '../core/index.js';
import { admit, providerNamed } from './admission.js';
import { type CloudAccess, type CloudCertificate, redeemCode } from './provider-api.js';
import { readTicket } from './ticket.js';

export interface CloudSigning {
  offer: Omit<QualifiedOffer, 'certificates'>;
  ticket: string;
  /** As the provider sent them back. */
  code: string;
  state: string;
  connection: Connection;
}

/** Each round that is lost was won by another signer, so few are ever needed. */
const ROUNDS = 10;

/** An account may hold old certificates and a company's too. The refusal of the first is the one worth telling. */
function likeliestFirst(certificates: CloudCertificate[]): CloudCertificate[] {
  const ofCompany = ({ chain }: CloudCertificate): number => Number(holderOf(chain[0]).isCompany);
  const end = ({ chain }: CloudCertificate): number => chain[0].notAfter.getTime();
  return certificates.toSorted((one, other) => ofCompany(one) - ofCompany(other) || end(other) - end(one));
}

/** The provider is asked to sign nothing but what was prepared here, for a certificate that passed every check. */
async function signWith(
  context: Context,
  token: string,
  { offer, connection }: CloudSigning,
  access: CloudAccess,
  certificate: CloudCertificate,
): Promise<Receipt> {
  const certificates = certificate.chain.map(({ der }) => der);
  for (let round = 1; ; round++) {
    const { id, toBeSigned } = await prepareQualified(context, token, async () => ({ ...offer, certificates }));
    const signature = await access.sign(certificate, toBeSigned);
    try {
      return await completeQualified(context, token, async () => ({ id, signature, connection }));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'document_changed') || round === ROUNDS) throw error;
    }
  }
}

/** Redeems the provider's code and signs with it at once. Whoever has signed gets their receipt again. */
export async function signInCloud(
  context: Context,
  token: string,
  readSigning: () => Promise<CloudSigning>,
): Promise<Receipt> {
  const session = await openSession(context, token);
  const { signer, state } = session;
  if (signer.status === 'signed') return findReceipt(context.db.query, state.envelope, signer.id);
  await admit(context, session);
  const signing = await readSigning();
  const { providerId, verifier } = readTicket(context, signing.ticket, signer.id, signing.state);
  const provider = providerNamed(context, providerId);
  const access = await redeemCode(context, provider, { code: signing.code, verifier });

  let firstRefusal: Refusal | undefined;
  for (const certificate of likeliestFirst(await access.certificates())) {
    try {
      return await signWith(context, token, signing, access, certificate);
    } catch (error) {
      if (!(error instanceof Refusal && error.code.startsWith('certificate_'))) throw error;
      firstRefusal ??= error;
    }
  }
  throw (
    firstRefusal ?? new Refusal('cloud_certificate_missing', `That account at ${provider.name} has no certificate.`)
  );
}
