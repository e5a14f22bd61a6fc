import { execFileSync } from 'node:child_process';
import { pdflibAddPlaceholder } from '@signpdf/placeholder-pdf-lib';
import { Signer, SignPdf } from '@signpdf/signpdf';
import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { HOUR } from '../../../src/domain/time.js';
import { newestMail, tokenIn } from '../../support/accounts.js';
import { uploadAttachment } from '../../support/console-envelopes.js';
import { ANA, BRUNO, IDENTITY } from '../../support/envelope-api.js';
import { succeeded } from '../../support/http.js';
import { signAs } from '../../support/icp-authority.js';
import { CPFS, holderAt, qualified } from '../../support/qualified.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { signerAt } from '../../support/signer.js';
import { strokePng } from '../../support/signing-cases.js';
import { HARD_ANSWERS } from '../hard-answers.js';

const simple = (person: object, more = {}) => ({ ...person, level: 'simple', ...more });
const ADVANCED = { ...ANA, ...IDENTITY, assurance_level: 'advanced' };
const picture = (kind: string, bytes: Uint8Array) => ({ kind, image_base64: Buffer.from(bytes).toString('base64') });

/** One below the other, each one line high. */
const fieldsOf = (owner: object, top: number, ...types: string[]) =>
  types.map((type, row) => ({
    ...owner,
    type,
    page: 1,
    x: 0.1,
    y: top + 0.05 * row,
    required: true,
    width: type === 'checkbox' ? 0.03 : 0.4,
    height: type === 'signature' ? 0.045 : 0.025,
  }));

async function signedElsewhere({ icp }) {
  const pdfDoc = await PDFDocument.load(await samplePdf({ text: 'Assinado em outro lugar' }));
  pdflibAddPlaceholder({ pdfDoc, reason: 'Acordo', contactInfo: '', name: 'Carla Dias', location: '' });
  const { folder } = icp.person('CARLA DIAS', '52998224725');
  const cms = 'cms -sign -binary -outform der -signer cert.pem -inkey key.pem -certfile chain.pem'.split(' ');
  const signer = Object.assign(new Signer(), { sign: (input) => execFileSync('openssl', cms, { cwd: folder, input }) });
  return new SignPdf().sign(Buffer.from(await pdfDoc.save({ useObjectStreams: false })), signer);
}

/** Each step leaves envelopes in `kept`, by title, with the tokens of their signers' links. */
export function envelopeSteps(stage, { api, testApi, partner, desk, owner, catalogue }) {
  const kept = {};
  const keep = (title: string, { id }, door: string, links: string[] = []) => {
    kept[title] = { id, door, links: links.map(tokenIn) };
    return links.map((link) => signerAt(link));
  };
  async function send(title: string, parts = {}, through = api) {
    const envelope = await through.send({ title, file: await samplePdf({ text: title }), ...parts });
    const links = envelope.signers.flatMap(({ signing_url }) => signing_url ?? []);
    return { ...envelope, links, people: keep(title, envelope, through === api ? 'live' : 'test', links) };
  }
  async function codeFor(signer) {
    await stage.settle();
    succeeded(await signer.post('/code'));
    const mail = await newestMail(stage, owner);
    return mail.text.match(/^\d{6}$/m)[0];
  }
  async function answer(signer, given: unknown[], marks = {}) {
    const asked = succeeded(await signer.get()).fields.filter(({ type }) => type === 'text' || type === 'checkbox');
    const values = Object.fromEntries(asked.map(({ id }, index) => [id, given[index]]));
    succeeded(await signer.post('/view'));
    succeeded(await signer.sign({ values, ...marks }));
  }
  const signedByAll = async (title: string, parts = {}) => {
    for (const signer of (await send(title, parts)).people) succeeded(await signer.sign());
  };

  async function closed() {
    await send('expired', { expires_at: new Date(stage.clock.now().getTime() + HOUR).toISOString() });
    succeeded(await (await send('declined')).people[0].decline('O valor está errado'));
    succeeded(await api.post(`/envelopes/${(await send('canceled')).id}/cancel`, { json: { reason: 'Por engano' } }));
    const trashed = await desk.draft({ title: 'trashed' });
    succeeded(await desk.act(trashed, 'trash'));
    keep('trashed', trashed, 'console');

    const { people } = await send('certified', { signers: [ADVANCED, BRUNO], metadata: { contrato: '2041' } });
    succeeded(await people[0].sign({ ...IDENTITY, code: await codeFor(people[0]) }));
    succeeded(await people[1].sign({ signature: picture('drawn', await strokePng()) }));
  }

  async function inSequence() {
    const signers = [
      simple(ANA, { roleId: catalogue.tenant, routingOrder: 1, cpf: IDENTITY.document_number }),
      simple({ name: 'Davi Rocha', email: 'davi@example.com' }, { routingOrder: 2 }),
      simple(BRUNO, { roleId: catalogue.guarantor, routingOrder: 3 }),
      simple({ name: 'Elisa Matos', email: 'elisa@example.com' }, { routingOrder: 4 }),
    ];
    const observers = [{ name: 'Otávio Reis', email: 'otavio@example.com' }];
    const details = { title: 'sequential', folderId: catalogue.folder, reminderDays: 3, observers };
    const files = [await samplePdf({ text: 'sequential' }), await samplePdf({ text: 'Anexo' })];
    const draft = await desk.draft({ ...details, files, signers, order: 'sequential' });
    const of = (index: number) => ({ signerId: draft.signers[index].id, label: null });
    const fields = [
      ...fieldsOf(of(0), 0.25, 'text', 'checkbox', 'date', 'initials', 'signature'),
      ...fieldsOf(of(1), 0.55, 'signature'),
      ...fieldsOf(of(2), 0.65, 'text', 'signature'),
      ...fieldsOf(of(3), 0.8, 'signature'),
    ];
    const envelope = succeeded(await desk.send(succeeded(await desk.put(draft, 'fields', { fields }))));
    const drawn = picture('drawn', await strokePng());
    const scan = await sharp(await strokePng())
      .flatten({ background: '#f4ecd8' })
      .jpeg()
      .toBuffer();
    const links = [await desk.linkOf(envelope, 0)];
    await answer(signerAt(links[0]), ['Rua das Acácias, 120', true], { signature: drawn, initials: drawn });
    links.push(await desk.linkOf(envelope, 1));
    await answer(signerAt(links[1]), [], { signature: picture('uploaded', scan) });
    keep('sequential', envelope, 'console', [...links, await desk.linkOf(envelope, 2)]);
  }

  async function withHardAnswers(title: string, signers: object[]) {
    const fields = signers.flatMap((_, index) =>
      index === 0
        ? fieldsOf({ signer_index: 0 }, 0.3, 'text', 'text', 'signature')
        : fieldsOf({ signer_index: 1 }, 0.7, 'signature'),
    );
    const { people } = await send(title, { signers, fields });
    const { long, emoji, name } = HARD_ANSWERS;
    await answer(people[0], [long, emoji], {
      name,
      document_number: CPFS.ana,
      signature: { kind: 'typed', text: name },
    });
  }
  // The CPF that the sender gives is not the one that he states.
  const LI = { name: HARD_ANSWERS.name, email: 'li@example.com', document_number: CPFS.bruno };

  async function halfWay() {
    keep(
      'draft',
      await desk.draft({ title: 'draft', signers: [simple(ANA, { cpf: IDENTITY.document_number })] }),
      'console',
    );
    succeeded(await (await send('viewed', { message: 'Segue o contrato.' })).people[0].post('/view'));
    await inSequence();
    await withHardAnswers('hard answers', [LI, BRUNO]);
    await send('pre-signed', { pre_signed: true });
    const inside = await send('signed by a member', {
      signers: [{ name: 'Olga Lima', email: 'olga@example.com' }, BRUNO],
    });
    const chosen = [{ id: inside.signers[0].id, documentSha256: inside.document.sha256 }];
    succeeded(await owner.post(`/waiting/${chosen[0].id}/view`));
    succeeded(await owner.post('/waiting/sign', { json: { chosen, consent: true, locale: 'pt-BR' } }));
    await send('test key', {}, testApi);

    const wrong = await send('corrected', { signers: [{ name: 'Pedro Alves', email: 'pedro@example.com' }] });
    succeeded(await wrong.people[0].post('/view'));
    const json = { name: 'Sara Nunes', email: 'sara@example.com' };
    const corrected = succeeded(await api.patch(`/envelopes/${wrong.id}/signers/${wrong.signers[0].id}`, { json }));
    keep('corrected', wrong, 'live', [corrected.signers[0].signing_url]);
    kept.corrected.replacedLink = tokenIn(wrong.links[0]);

    const [reviewed] = (
      await send('awaiting review', { signers: [{ ...ANA, attachment_group_id: catalogue.identity }] })
    ).people;
    await uploadAttachment(reviewed, await samplePdf({ text: 'RG de Ana' }));
    succeeded(await reviewed.sign());

    const appended = await send('append-only', { file: await signedElsewhere(stage), signers: [ANA, BRUNO] });
    succeeded(await appended.people[0].sign());

    const document = await partner.send({ title: 'integration' });
    keep('integration', document, 'application', [await desk.linkOf(await desk.read(document))]);
    keep('integration draft', await partner.draft({ title: 'integration draft' }), 'application');
  }

  /** A code and a prepared signature last ten minutes, so these come last. */
  async function shortLived() {
    const code = await codeFor((await send('advanced', { signers: [ADVANCED] })).people[0]);
    kept.advanced.code = code;

    const { links } = await send('qualified', { signers: [qualified(ANA, CPFS.ana), qualified(BRUNO, CPFS.bruno)] });
    const [ana, bruno] = [stage.icp.person('ANA SOUZA', CPFS.ana), stage.icp.person('BRUNO LIMA', CPFS.bruno)];
    await holderAt(links[0], ana).signWithCertificate();
    const { id, to_be_signed } = succeeded(await holderAt(links[1], bruno).prepare());
    kept.qualified.prepared = { id, signature: signAs(bruno, to_be_signed) };
  }

  /** For when no worker runs: what these cause stays in the queue. */
  async function queued() {
    await withHardAnswers('not yet certified', [LI]);
    const byPhone = (notification_channel: string, name: string, phone: string) => ({
      name,
      phone,
      notification_channel,
    });
    await send('queued messages', {
      signers: [
        { name: 'Quitéria Melo', email: 'quiteria@example.com' },
        byPhone('whatsapp', 'Wagner Luz', '+5511987600001'),
        byPhone('sms', 'Selma Paz', '+5511987600002'),
      ],
    });
  }

  return { kept, closed, halfWay, shortLived, signedByAll, queued };
}
