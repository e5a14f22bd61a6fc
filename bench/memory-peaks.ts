import { randomBytes, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';
import sharp from 'sharp';
import { request } from 'undici';
import { provisionByCommand } from '../test/support/processes.js';
import { signedByAnother } from '../test/support/signed-pdfs.js';
import { contract, crowd, drawing, scan } from './documents.js';
import { Driver, type SentEnvelope, WORKSPACE } from './driver.js';
import { compared, figure, type Row, timed, until } from './measure.js';
import { type Rig, withRig } from './rig.js';

const MIB = 2 ** 20;
const ANA = { name: 'Ana Souza', email: 'ana@example.com' };

interface Answer {
  /** With the code of a refusal. */
  status: number | string;
  envelope?: SentEnvelope;
}

const many = <Result>(count: number, work: () => Promise<Result>): Promise<Result[]> =>
  Promise.all(Array.from({ length: count }, work));

/** A workspace that sends whatever it is given, and takes a refusal for an answer. */
async function newSender({ env, driver: { url } }: Rig) {
  const owner = { ...WORKSPACE.owner, email: `${randomUUID()}@example.com` };
  const plan = { ...WORKSPACE, workspace: { name: randomUUID() }, owner, applications: [{ name: 'erp' }] };
  const { api_keys, applications } = await provisionByCommand(env, plan);
  const driver = new Driver(url, api_keys[0].token);

  async function post(path: string, headers: object, pieces: (string | Buffer)[], signal?): Promise<Answer> {
    const length = String(pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0));
    const options = { headers: { ...headers, 'content-length': length }, body: Readable.from(pieces), signal };
    try {
      const { statusCode, body } = await request(url + path, { method: 'POST', ...options });
      const envelope = (await body.json()) as SentEnvelope;
      if (statusCode === 201) return { status: statusCode, envelope };
      const { code } = Object(envelope).error ?? envelope;
      return { status: `${statusCode} ${code.split('.').at(-1)}` };
    } catch (error) {
      if (signal?.aborted) return { status: 'left' };
      throw error;
    }
  }

  function upload(files: Buffer[], parts: object = {}, signal?: AbortSignal): Promise<Answer> {
    const boundary = randomUUID();
    const opening = (name: string): string => `--${boundary}\r\nContent-Disposition: form-data; name="${name}"`;
    const texts = Object.entries({ title: 'Contrato', signers: JSON.stringify([ANA]), ...parts });
    const pieces = [
      ...texts.map(([name, text]) => `${opening(name)}\r\n\r\n${text}\r\n`),
      ...files.flatMap((file) => [`${opening('file')}; filename="a.pdf"\r\n\r\n`, file, '\r\n']),
      `--${boundary}--\r\n`,
    ];
    const type = `multipart/form-data; boundary=${boundary}`;
    return post(
      '/v1/envelopes',
      { ...driver.headers, 'idempotency-key': randomUUID(), 'content-type': type },
      pieces,
      signal,
    );
  }

  return {
    driver,
    upload,
    postJson: (body: Buffer) => post('/api/v1/documents', { 'x-api-key': applications[0].key }, [body]),
    /** Resolves once the certified PDF exists. */
    async finish({ status, envelope }: Answer): Promise<Answer> {
      if (!envelope) return { status };
      await driver.signAll(envelope);
      const signed = `${url}/v1/envelopes/${envelope.id}/artifacts/signed`;
      await until(async () => (await request(signed, { method: 'HEAD', headers: driver.headers })).statusCode === 200);
      return { status };
    },
  };
}

type Sender = Awaited<ReturnType<typeof newSender>>;

function fieldsOn(pages: number, count: number): object {
  const fields = Array.from({ length: count }, (_, index) => ({
    type: 'signature',
    signer_index: 0,
    page: 1 + (index % pages),
    width: 0.2,
    height: 0.04,
    x: 0.1,
    y: 0.05 + 0.045 * (Math.floor(index / pages) % 20),
  }));
  return { fields: JSON.stringify(fields) };
}

async function makeLoads() {
  const files = [{ name: 'a.pdf', content_base64: (await scan(20 * MIB - 1.5e6)).toString('base64') }];
  const base64 = Buffer.from(
    JSON.stringify({
      title: 'Contrato',
      files,
      signers: [{ ...ANA, required_assurance_level: 'simple' }],
      send_immediately: true,
    }),
  );
  const [largest, crowded, drawn] = [await scan(50 * MIB - 1.5e6), await crowd(600_000), drawing(120 * MIB)];
  const place = { page: 1, x: 0.7, y: 0.9, width: 0.1, height: 0.05 };
  const signed = Buffer.from(await signedByAnother(await contract(50), place));
  const signedScan = Buffer.from(await signedByAnother(largest, place));
  const raw = { width: 100, height: 100, channels: 3 } as const;
  const photo = await sharp(randomBytes(30_000), { raw })
    .resize(4000)
    .jpeg({ quality: 20, progressive: true })
    .toBuffer();
  const signature = { kind: 'uploaded', image_base64: photo.toString('base64') };
  const onePage = await contract(1);
  return {
    onePage,
    crowdedFile: crowded,
    base64: (sender: Sender) => many(30, () => sender.postJson(base64)),
    twentyFiles: (sender: Sender) => many(1, () => sender.upload(Array(20).fill(largest))),
    largest: (sender: Sender) => many(3, () => sender.upload([largest, largest]).then(sender.finish)),
    // Signed files that are merged are also attached whole, which doubles the sealed file.
    attached: (sender: Sender) => many(1, () => sender.upload([signedScan, signedScan]).then(sender.finish)),
    crowded: (sender: Sender) => many(30, () => sender.upload([crowded])),
    drawn: (sender: Sender) => many(3, () => sender.upload([drawn])),
    marks: (sender: Sender, count: number) => sender.upload([signed], fieldsOn(50, count)),
    async photos({ upload, driver }: Sender): Promise<Answer[]> {
      const { document, signers } = (await upload([onePage])).envelope as SentEnvelope;
      const body = JSON.stringify({ consent: true, document_sha256: document.sha256, name: ANA.name, signature });
      const link = new URL(signers[0].signing_url.replace('/s/', '/api/signing/')).pathname;
      return many(20, async () => {
        const answer = await request(`${driver.url}${link}/sign`, { method: 'POST', body });
        const { error } = Object(await answer.body.json());
        return { status: error ? `${answer.statusCode} ${error.code}` : answer.statusCode };
      });
    },
  };
}

function tally(answers: Answer[]): string {
  const statuses = answers.map(({ status }) => String(status)).sort();
  return [...new Set(statuses)].map((one) => `${statuses.filter((each) => each === one).length} × ${one}`).join(', ');
}

/** Each load on a fresh server, while another workspace creates a one-page envelope every two seconds. */
export async function peakRows(postgresUrl: string | null): Promise<Row[]> {
  const loads = await makeLoads();
  const peakOf = (work: string, senders: number, load: (...senders: Sender[]) => Promise<Answer[]>): Promise<Row> =>
    withRig(postgresUrl, async (rig) => {
      const made: Sender[] = [];
      while (made.length < senders) made.push(await newSender(rig));
      await rig.driver.create(loads.onePage);
      const before = rig.cpuSeconds();
      let [isOver, slowest] = [false, 0];
      const answers = load(...made).finally(() => {
        isOver = true;
      });
      while (!isOver) {
        await Promise.race([pause(2000), answers]);
        slowest = Math.max(slowest, await timed(() => rig.driver.create(loads.onePage)));
      }
      const peak = (rig.megabytes('peak') * 1e6) / MIB;
      const cpu = figure(rig.cpuSeconds() - before, ' s of CPU');
      const ours = `${figure(peak, ' MiB')}; ${cpu}; ${tally(await answers)}; one page took up to ${figure(slowest / 1000, ' s')}`;
      return compared(work, ours, '1 GiB', peak / 1024, { atMost: 1 });
    });

  const certifying = (count: number): Promise<number> =>
    withRig(postgresUrl, async (rig) => {
      const sender = await newSender(rig);
      await loads.marks(sender, 1).then(sender.finish);
      const sent = await loads.marks(sender, count);
      if (!sent.envelope) throw new Error(`${count} fields were answered with ${sent.status}`);
      const before = rig.cpuSeconds();
      await sender.finish(sent);
      return rig.cpuSeconds() - before;
    });

  const fourSigned = (sender: Sender): Promise<Answer[]> =>
    many(4, () => loads.marks(sender, 1000).then(sender.finish));
  const measures: Record<string, () => Promise<Row>> = {
    base64: () => peakOf('Thirty 20 MiB base64 creations', 1, loads.base64),
    twenty: () => peakOf('One creation with 20 files of 50 MiB', 1, loads.twentyFiles),
    largest: () => peakOf('Three envelopes of 100 MiB, sealed and certified', 1, loads.largest),
    attached: () => peakOf('One of 100 MiB of signed files, likewise', 1, loads.attached),
    abandoned: () =>
      peakOf('Thirty uploads of 600,000 objects, abandoned after 5 s', 1, async (sender) => {
        const answers = await many(30, () => sender.upload([loads.crowdedFile], {}, AbortSignal.timeout(5000)));
        return pause(10_000, answers);
      }),
    crowded: () => peakOf('The same, with callers who stay', 1, loads.crowded),
    drawn: () => peakOf('Three pages that inflate to 120 MiB', 1, loads.drawn),
    signed: () => peakOf('Four signed files with 1,000 fields, certified', 1, fourSigned),
    mix: () =>
      peakOf('A mix, with twenty 16-megapixel signatures, from five workspaces', 5, async (a, b, c, d, e) => {
        const all = [loads.base64(a), loads.twentyFiles(b), loads.largest(b), loads.crowded(c), loads.drawn(d)];
        return (await Promise.all([...all, fourSigned(e), loads.photos(e)])).flat();
      }),
    async linear() {
      const [few, most] = [await certifying(100), await certifying(1000)];
      const against = `100 fields, ${figure(few, ' s')}`;
      return compared('Certifying a signed file with 1,000 fields', figure(most, ' s of CPU'), against, most / few, {
        atMost: 12,
      });
    },
  };
  // LOADS=base64,mix runs only those.
  const rows: Row[] = [];
  for (const name of process.env.LOADS?.split(',') ?? Object.keys(measures)) rows.push(await measures[name]());
  return rows;
}
