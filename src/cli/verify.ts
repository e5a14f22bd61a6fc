import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import { readSettings } from '../config.js';
import { MINUTE } from '../domain/time.js';
import { storedCertificates, storeOf, type TrustStore } from '../features/certificates/index.js';
import { checksOf, type VerificationReport, verifyFile } from '../features/evidence/index.js';
import { type Check, createPdfWorkers, type SignatureReport } from '../pdf/index.js';
import { readCertificates } from '../pki/index.js';
import { peekAtDatabase } from '../platform/database/index.js';
import { createLog } from '../platform/log.js';
import { printable } from './printable.js';

interface VerifyOptions {
  trust?: string[];
  sheet?: string;
  json?: boolean;
}

const EXIT_CODES = { valid: 0, failed: 1, unproven: 3 };
const WRONG_USAGE = 2;
const MARKS = { passed: 'ok', failed: 'FAILED', unproven: 'UNPROVEN', skipped: '-' };
const KINDS = { signature: 'Signature', certification: 'Certification', document_timestamp: 'Document time stamp' };

const EXIT_HELP = `
Exit status:
  0  every signature is intact and trusted
  1  the file was altered, or has no signature
  2  wrong usage
  3  intact, but an issuer is unknown, validity is not proven, or a digest or key is weak`;

const checkLine = ({ name, result, detail }: Check): string =>
  `  ${MARKS[result].padEnd(9)}${name.padEnd(15)}${detail}`;

function signatureLines(signatures: SignatureReport[], where: string): string[] {
  return signatures.flatMap(({ kind, signer, icpBrasil, govBr, policy, claimedAt, reason, checks }, index) => [
    `${KINDS[kind]} ${index + 1} of ${signatures.length}${where}: ${signer?.subject ?? 'unknown signer'}`,
    ...(signer ? [`  Issued by ${signer.issuer}, serial number ${signer.serialNumber}`] : []),
    ...(icpBrasil ? ['  The certificate is from ICP-Brasil'] : []),
    ...(govBr ? ['  The certificate is from gov.br, which is not ICP-Brasil'] : []),
    ...(policy ? [`  Declared policy: ${policy}`] : []),
    ...(claimedAt ? [`  Claimed time: ${claimedAt}`] : []),
    ...(reason ? [`  Reason: ${reason}`] : []),
    ...checks.map(checkLine),
    '',
  ]);
}

function conclusion(report: VerificationReport): string {
  if (report.verdict === 'valid') return 'VALID: every signature is intact and trusted.';
  const names = checksOf(report).flatMap(({ name, result }) => (result === report.verdict ? [name] : []));
  if (names.includes('test')) return 'TEST DOCUMENT: made with a test key. It has no legal value.';
  const lead = report.verdict === 'failed' ? 'NOT VALID. Failed' : 'INTACT, BUT NOT PROVEN. In doubt';
  return `${lead}: ${[...new Set(names)].join(', ')}.`;
}

function asText(report: VerificationReport): string {
  const { envelope, checks } = report;
  const heading = envelope
    ? [`Envelope ${envelope.verificationCode}: ${envelope.title}`, `  Signers: ${envelope.signers.join(', ')}`]
    : ['File'];
  const lines = [
    ...signatureLines(report.signatures, ''),
    ...signatureLines(report.sheetSignatures, ' on the sheet'),
    ...(checks.length > 0 ? [...heading, ...checks.map(checkLine), ''] : []),
    conclusion(report),
  ];
  return printable(lines);
}

function asJson(report: VerificationReport): string {
  const snakeCase = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const respell = (_: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [snakeCase(key), item]))
      : value;
  return JSON.stringify(report, respell, 2);
}

/** Most who check a file have no installation, and one that is down must not keep a file from being checked. */
async function installedStore(): Promise<TrustStore> {
  try {
    return storeOf((await peekAtDatabase(readSettings(), createLog('silent'), storedCertificates)) ?? []);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    console.error(`warning: going on without the trust store, which cannot be read: ${message || code}`);
    return storeOf([]);
  }
}

async function verify(path: string, options: VerifyOptions, command: Command): Promise<void> {
  const read = (name: string): Promise<Buffer> =>
    readFile(name).catch((error: Error) => command.error(`error: cannot read ${name}: ${error.message}`));
  const readTrusted = async (name: string): Promise<Uint8Array[]> => {
    const bytes = await read(name);
    try {
      return readCertificates(bytes).map(({ der }) => der);
    } catch {
      return command.error(`error: ${name} holds no certificate in PEM, DER or PKCS #7 form`);
    }
  };
  const input = {
    file: await read(path),
    sheet: options.sheet ? await read(options.sheet) : undefined,
    trusted: (await Promise.all((options.trust ?? []).map(readTrusted))).flat(),
    store: await installedStore(),
    now: new Date(),
  };
  const pdf = createPdfWorkers({ threads: 1, timeLimitMs: 5 * MINUTE });
  const report = await verifyFile(pdf, input).finally(() => pdf.close());
  console.log(options.json ? asJson(report) : asText(report));
  process.exitCode = EXIT_CODES[report.verdict];
}

export function verifyCommand(): Command {
  const collect = (path: string, earlier: string[] = []): string[] => [...earlier, path];
  return new Command('verify')
    .description("check a PDF's signatures, with no server, trusting ICP-Brasil and the trust store")
    .argument('<file>', 'the PDF to check')
    .option('--trust <certificates>', 'trust the authorities in this file; may be repeated', collect)
    .option('--sheet <sheet>', 'the verification sheet of a file that others had signed first')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', EXIT_HELP)
    .allowExcessArguments(false)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : WRONG_USAGE))
    .action(verify);
}
