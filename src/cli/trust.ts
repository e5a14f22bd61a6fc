import { readFile } from 'node:fs/promises';
import { Command, InvalidArgumentError } from 'commander';
import { Refusal } from '../domain/errors.js';
import {
  addTrust,
  downloadBundle,
  ITI_BUNDLE_URL,
  type LeftOutReason,
  readAuthorities,
  readTrustStore,
  removeTrust,
  type TrustChange,
  type TrustStore,
  trustedChainOf,
} from '../features/certificates/index.js';
import type { Certificate } from '../pki/index.js';
import { printable } from './printable.js';
import { withContext } from './with-context.js';

const REASONS: Record<LeftOutReason, string> = {
  root_not_pinned: "it is not one of ICP-Brasil's pinned roots. To trust it all the same, give --other",
  no_trusted_root: 'it does not chain to a trusted root. Give its issuers with it, or add them first',
  not_an_authority: "it is not an authority's certificate",
};

const print = (lines: string[]): void => console.log(printable(lines));
const named = ({ name, summary }: Certificate): string => `${name} (${summary.sha256})`;

const totals = ({ added, alreadyThere, leftOut }: TrustChange): string =>
  `${added.length} added, ${alreadyThere.length} already there, ${leftOut.length} left out.`;

const unreadableLine = (name: string): string => `Skipped ${name}: it holds no certificate that can be read.`;

function webAddress(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('It must start with http:// or https://.');
}

async function update({ url }: { url: string }): Promise<void> {
  await withContext(async (context) => {
    const { certificates, unreadable } = await downloadBundle(context, url);
    const change = await addTrust(context, certificates);
    if (change.added.length + change.alreadyThere.length === 0) {
      throw new Refusal('invalid_state', "Nothing in the bundle chains to one of ICP-Brasil's pinned roots.");
    }
    print([...change.added.map((each) => `Added ${named(each)}`), ...unreadable.map(unreadableLine), totals(change)]);
  });
}

async function add(paths: string[], { other }: { other?: boolean }): Promise<void> {
  const files = await Promise.all(paths.map(async (path) => readAuthorities(await readFile(path), path)));
  const certificates = files.flatMap((file) => file.certificates);
  const change = await withContext((context) => addTrust(context, certificates, { other }));
  print([
    ...change.added.map((each) => `Added ${named(each)}`),
    ...change.leftOut.map(({ certificate, reason }) => `Left out ${named(certificate)}: ${REASONS[reason]}.`),
    ...files.flatMap((file) => file.unreadable).map(unreadableLine),
    totals(change),
  ]);
  if (change.added.length + change.alreadyThere.length === 0) process.exitCode = 1;
}

/** Each authority after its issuer. */
function listing(store: TrustStore, now: Date): string[] {
  const rows = [...store.roots, ...store.intermediates].map((certificate) => {
    const { chain = [certificate], icpBrasil, govBr } = trustedChainOf(store, certificate) ?? {};
    const { sha256, notAfter } = certificate.summary;
    const period = `${certificate.notAfter < now ? 'expired' : 'until  '} ${notAfter.slice(0, 10)}`;
    const name = `${'  '.repeat(chain.length - 1)}${certificate.name}`;
    return {
      place: chain.map(named).reverse().join(),
      line: [sha256, (icpBrasil ? 'ICP-Brasil' : govBr ? 'gov.br' : 'other').padEnd(10), period, name].join('  '),
    };
  });
  return rows.sort((one, other) => one.place.localeCompare(other.place)).map(({ line }) => line);
}

async function list(): Promise<void> {
  const lines = listing(await withContext(readTrustStore), new Date());
  if (lines.length > 0) print(lines);
  else console.error('The store is empty. "chancela trust update" fills it with the authorities of ICP-Brasil.');
}

async function remove(fingerprint: string): Promise<void> {
  const removed = await withContext((context) => removeTrust(context, fingerprint));
  print(removed.map((each) => `Removed ${named(each)}`));
}

export function trustCommand(): Command {
  const trust = new Command('trust').description("Manage the authorities that signers' certificates must chain to");
  trust
    .command('update')
    .description("Download ITI's bundle, and keep what chains to a pinned ICP-Brasil root")
    .option('--url <URL>', 'where the bundle is', webAddress, ITI_BUNDLE_URL)
    .action(update);
  trust
    .command('add')
    .description('Add the authorities in these files that chain to a trusted root')
    .argument('<FILE...>', 'PEM, DER, PKCS #7, or a ZIP of those')
    .option('--other', 'also trust a root that is not pinned; its signatures are never called ICP-Brasil')
    .action(add);
  trust.command('list').description('Print every stored authority, under its issuer').action(list);
  trust
    .command('remove')
    .description('Remove an authority and those under it')
    .argument('<SHA256>', 'as "trust list" prints it')
    .action(remove);
  return trust;
}
