import type { PadesLevel } from '../../../domain/envelopes/events.js';
import { embedSignature, type LongTermFacts } from '../../../pdf/index.js';
import { Certificate, type ValidationData } from '../../../pki/index.js';
import type { Context } from '../../context.js';
import { readTrustStore, trustedChainOf } from '../trust/index.js';
import { AuthorityFailure } from './ask-authority.js';
import { TimestampAuthority } from './timestamp-authority.js';
import { CertificateRevoked, GatheredData, hasRevocationData } from './validation-data.js';

export interface Means {
  authority: TimestampAuthority | null;
  /** Null when the revocation data of the company's chain is out of reach. */
  gathered: GatheredData | null;
}

export interface Extended {
  bytes: Uint8Array;
  level: PadesLevel;
  /** What kept it from going further. */
  failure?: AuthorityFailure;
}

const parsed = (chain: Uint8Array[]): Certificate[] => chain.map((der) => new Certificate(der));

function asFailure(error: unknown): AuthorityFailure {
  if (error instanceof AuthorityFailure) return error;
  throw error;
}

/** A file that the company signed last, on its way up the levels. Each step appends an update. */
class Ascent {
  private stamps: number;
  private hasEntries: boolean;
  /** The company's chain has revocation data to show. */
  private isProvable = false;

  constructor(
    private readonly context: Context,
    private bytes: Uint8Array,
    private readonly facts: LongTermFacts,
    private readonly means: Means,
  ) {
    this.stamps = facts.stampers.length;
    this.hasEntries = facts.hasEntries;
  }

  /** Goes as far as the authorities allow, and keeps the steps that were made before one failed. */
  async run(): Promise<Extended> {
    const failure = await this.climb().then(() => undefined, asFailure);
    return { bytes: this.bytes, level: this.level, failure };
  }

  private get level(): PadesLevel {
    if (this.stamps === 0) return 'B-B';
    if (this.stamps > 1) return 'B-LTA';
    return this.isProvable && this.hasEntries ? 'B-LT' : 'B-T';
  }

  private async climb(): Promise<void> {
    const { facts } = this;
    const { gathered } = this.means;
    if (gathered) this.isProvable = hasRevocationData(await gathered.add(parsed(facts.signer)));
    if (this.stamps === 0) await this.stamp();
    if (!gathered || !(facts.hasStore || (this.isProvable && this.stamps > 0))) return;
    if (!this.hasEntries) await this.store(gathered);
    // A stamp's entry is named by the stamp's hash, so it can only follow it.
    if (this.isProvable && this.stamps === 1 && (await this.stamp())) await this.store(gathered);
  }

  /** A document time stamp speaks for every signature before it, so it must suit them all. */
  private async stamp(): Promise<boolean> {
    const { authority, gathered } = this.means;
    const { pdf } = this.context;
    const terms = { underPolicy: this.facts.declaresIcpBrasil };
    if (!authority || !(await authority.suits(terms))) return false;
    // pyHanko judges a signature by the revocation data that its first document time stamp covers.
    const data = gathered && this.isProvable && !this.hasEntries ? gathered.all : null;
    const file = data ? await pdf.run('addValidationData', async () => ({ file: this.bytes, data })) : this.bytes;
    const prepared = await pdf.run('prepareDocumentTimestamp', async () => ({ file }));
    this.bytes = embedSignature(prepared, await authority.stamp(prepared.digest, terms));
    this.stamps++;
    this.hasEntries = false;
    return true;
  }

  private async store(gathered: GatheredData): Promise<void> {
    const stampers = [...this.facts.stampers.map(parsed), ...(this.means.authority?.chains ?? [])];
    for (const chain of stampers) await gathered.add(chain);
    const data = [...gathered.all, ...(await this.dataOfOthers())];
    this.bytes = await this.context.pdf.run('addValidationData', async () => ({
      file: this.bytes,
      data,
      isLast: true,
    }));
    this.hasEntries = true;
  }

  /**
   * For signatures that came with the upload. Anyone may have written their addresses, so those are called only under a
   * trusted root, and nothing waits for them.
   */
  private async dataOfOthers(): Promise<ValidationData[]> {
    const others = new GatheredData(this.context);
    for (const [certificate, ...issuers] of this.facts.others.splice(0).map(parsed)) {
      const trusted = certificate && trustedChainOf(await readTrustStore(this.context), certificate, issuers);
      if (trusted) await others.add(trusted.chain).catch(asFailure);
    }
    return others.all;
  }
}

const factsOf = ({ pdf }: Context, file: Uint8Array): Promise<LongTermFacts> =>
  pdf.run('longTermFacts', async () => ({ file }));

/** Appends the time stamps and the validation data that a file lacks after the company's signature. */
export async function extendFile(context: Context, file: Uint8Array, means: Means): Promise<Extended> {
  return new Ascent(context, file, await factsOf(context, file), means).run();
}

/**
 * The same for a file that was certified earlier, with the certificate that signed it then. Null once that one has
 * expired or is revoked: a stamp made now could not show that it signed before.
 */
export async function raiseFile(context: Context, file: Uint8Array): Promise<Extended | null> {
  const facts = await factsOf(context, file);
  const chain = parsed(facts.signer);
  if (!chain[0] || chain[0].notAfter < context.clock.now()) return null;
  const gathered = new GatheredData(context);
  const failure = await gathered.add(chain).then(() => undefined, asFailure);
  if (failure instanceof CertificateRevoked) return null;
  const means = { authority: TimestampAuthority.of(context), gathered: failure ? null : gathered };
  const raised = await new Ascent(context, file, facts, means).run();
  return { ...raised, failure: raised.failure ?? failure };
}
