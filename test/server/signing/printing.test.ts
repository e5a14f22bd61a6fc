import { describe, expect, test } from 'vitest';
import { setOpenToApi } from '../../../src/features/authoring/index.js';
import { ifMatch } from '../../support/console.js';
import { workspaceWithDesk } from '../../support/console-envelopes.js';
import { ANA, BRUNO } from '../../support/envelope-api.js';
import { outcome, succeeded } from '../../support/http.js';
import { attachmentsOf, JUDGES, pageTexts, qpdfCheck } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { searchableText, textSizes } from '../../support/printed-text.js';
import { useServer } from '../../support/server.js';
import { signAll, signerAt } from '../../support/signer.js';
import { shapedPdf } from '../../support/stamping.js';
import { makeTemplate } from '../../support/templates.js';
import { verifyAddress } from '../../support/verified-address.js';

const server = await useServer();
const workspace = await server.workspace();
const { api } = workspace;

const blank = await shapedPdf([{ own: { MediaBox: [0, 0, 595, 842] } }]);
const field = (type, y, more = {}) => ({
  type,
  page: 1,
  x: 0.1,
  y,
  width: 0.4,
  height: 0.02,
  signer_index: 0,
  ...more,
});
const SIGNATURE = field('signature', 0.9, { height: 0.05 });
const typed = (text) => ({ kind: 'typed', text });
const refusal = (answer) => `${outcome(answer)} ${answer.body.error?.param}`;
const certified = async ({ id }) => (await api.artifact(id, 'signed')).bytes;
const LONG = 'Cláusula que não cabe em uma linha só. '.repeat(13).slice(0, 480).trim();

async function asked(fields, parts = {}) {
  const envelope = await api.send({ file: blank, fields: [SIGNATURE, ...fields], ...parts });
  const signer = signerAt(envelope.signers[0].signing_url);
  const ids = succeeded(await signer.get()).fields.flatMap(({ id, type }) => (type === 'text' ? id : []));
  return { envelope, signer, ids, id: ids[0] };
}

describe.skipIf(lacks(...JUDGES))('other scripts', () => {
  test('print as themselves in answers, marks and the sheet, and can be searched', async () => {
    const answers = [
      'Łukasz Ελένη Ива́н Nguyễn',
      '李明 張國榮',
      'さくら 𠮷田 髙橋',
      '김민준',
      'عبد الله السلامي',
      'مُحَمَّد',
      'می\u200cخواهم',
      'שָׁלוֹם עֲלֵיכֶם',
    ];
    const fields = answers.map((_, index) => field('text', 0.1 + 0.05 * index));
    const parts = { title: 'Contrato 合同', signers: [{ ...ANA, name: 'שרה כהן' }] };
    const { envelope, signer, ids } = await asked([...fields, field('initials', 0.8)], parts);
    const values = Object.fromEntries(ids.map((id, index) => [id, answers[index]]));
    succeeded(await signer.sign({ values, signature: typed('山田 太郎') }));

    const pdf = await certified(envelope);
    const [page, ...sheet] = searchableText(pdf);
    const marks = [...answers, 'שכ', '山田 太郎'];
    expect(page.split('\n').slice(0, marks.length)).toEqual(marks);
    for (const text of ['Contrato 合同', 'שרה כהן', '山田 太郎']) expect(sheet.join()).toContain(text);
    expect(sheet.join()).not.toContain('\ufffd');
    expect(await qpdfCheck(pdf)).toMatchObject({ result: 'clean' });
    expect(pdf.length).toBeLessThan(150_000);
  });

  test('print in a template’s variables', async () => {
    const boxes = [{ name: 'Imóvel', bold: true }, { name: 'Aluguel' }];
    const template = await makeTemplate(server.context, workspace.owner, workspace.unit_id, { boxes, files: [blank] });
    await setOpenToApi(server.context, { member: workspace.owner, id: template.id, version: 1 }, true);
    const variables = { Imóvel: 'Casa de 李明 e 김민준', Aluguel: 'ألف ريال' };
    const signers = [{ ...ANA, slot: 'Inquilino' }];
    const { id } = await api.send({ file: undefined, template_id: template.id, signers, variables });
    expect(searchableText((await api.artifact(id, 'original')).bytes)).toEqual(['Casa de 李明 e 김민준\nألف ريال']);
  });

  test('of a sender’s, that no font has, are replaced on the sheet and exact in the evidence', async () => {
    const envelope = await api.send({ title: 'Casa 🏠 \u202eabc', signers: [{ ...ANA, name: 'Ravi रवि' }] });
    succeeded(await signerAt(envelope.signers[0].signing_url).sign({ signature: typed('Ravi') }));
    const pdf = await certified(envelope);
    const sheet = (await pageTexts(pdf)).join(' ');
    for (const text of ['Casa � �abc', 'Ravi ���', 'aparecem como �']) expect(sheet).toContain(text);
    const evidence = JSON.parse(String((await attachmentsOf(pdf)).get('evidence.json')));
    expect([evidence.envelope.title, evidence.signers[0].name]).toEqual(['Casa 🏠 \u202eabc', 'Ravi रवि']);
  });
});

describe('a character that cannot be printed', () => {
  test('is refused in an answer, a signature and initials, and the signer can then sign', async () => {
    const { signer, id } = await asked([field('text', 0.1), field('initials', 0.8)]);
    const good = { values: { [id]: 'Sala 7' } };
    for (const [changes, param, character] of [
      [{ values: { [id]: 'Sala 😀' } }, `values.${id}`, '😀'],
      [{ values: { [id]: 'R$ \u202e0001' } }, `values.${id}`, '\u202e'],
      [{ signature: typed('Ana रवि') }, 'signature', 'र'],
      [{ initials: typed('ก') }, 'initials', 'ก'],
      [{ name: 'Ana रवि' }, 'initials', 'र'],
    ]) {
      const answer = await signer.sign({ ...good, ...changes });
      expect([refusal(answer), answer.body.error.meta]).toEqual([
        `422 character_not_printable ${param}`,
        { character },
      ]);
    }
    succeeded(await signer.sign({ ...good, name: 'Ana रवि', initials: typed('AR') }));
  });

  test('is refused in a member’s mark: on saving it, and on signing with one saved earlier', async () => {
    const { api, desk, owner, ownerEmail: email } = await workspaceWithDesk(server);
    const member = desk.client;
    const saving = await member.patch('/profile', { json: { signature: typed('Olga 😀') }, ...ifMatch(1) });
    expect(refusal(saving)).toBe('422 character_not_printable signature');

    await verifyAddress(server, owner);
    const fields = [SIGNATURE, field('initials', 0.8)];
    const { signers, document } = await api.send({ signers: [{ name: owner.name, email }], fields });
    const batch = { chosen: [{ id: signers[0].id, documentSha256: document.sha256 }], consent: true, locale: 'en' };
    const stored = (marks) => server.db.updateTable('users').set(marks).where('id', '=', owner.id).execute();

    await stored({ savedSignature: typed('Olga 😀') });
    expect(outcome(await member.post('/waiting/sign', { json: batch }))).toBe('422 character_not_printable');
    expect(refusal(await api.create({ pre_signed: true }))).toBe('422 character_not_printable pre_signed');

    await stored({ savedSignature: typed('Olga'), savedInitials: typed('😀') });
    expect(succeeded(await member.post('/waiting/sign', { json: batch }))).toEqual({
      signed: [],
      refused: [{ id: signers[0].id, code: 'character_not_printable' }],
    });
    // No field asks for those initials.
    succeeded(await api.create({ pre_signed: true }));
  });
});

describe.skipIf(lacks(...JUDGES))('a long answer', () => {
  test('is refused past what fits at 6 points, and that much is stamped whole at 6', async () => {
    const { envelope, signer, id } = await asked([field('text', 0.1)]);
    const check = (text) => signer.post('/check', { json: { values: { [id]: text } } });
    const answer = await signer.sign({ values: { [id]: LONG } });
    expect(refusal(answer)).toBe(`422 answer_does_not_fit values.${id}`);
    const room = answer.body.error.meta.characters_that_fit;
    expect(refusal(await check(LONG.slice(0, room + 1)))).toBe(`422 answer_does_not_fit values.${id}`);
    expect((await check(LONG.slice(0, room))).status).toBe(204);

    succeeded(await signer.sign({ values: { [id]: LONG.slice(0, room) } }));
    const pdf = await certified(envelope);
    expect((await pageTexts(pdf))[0]).toContain(`Ana Souza ${LONG.slice(0, room).trim()} Assinado`);
    expect(textSizes(pdf).slice(0, 2)).toEqual([6, 6]);
    expect(outcome(await check('Sala 7'))).toBe('409 signer_already_signed');
  });

  test('is judged on the real size of its own page', async () => {
    const MediaBox = [0, 0, 595, 842];
    const file = await shapedPdf([{ own: { MediaBox } }, { own: { MediaBox, UserUnit: 2, Rotate: 90 } }]);
    const { signer, ids } = await asked([field('text', 0.1), field('text', 0.1, { page: 2 })], { file });
    const values = (first, second) => ({ values: { [ids[0]]: first, [ids[1]]: second } });
    expect(refusal(await signer.sign(values(LONG, LONG)))).toBe(`422 answer_does_not_fit values.${ids[0]}`);
    succeeded(await signer.sign(values('Sala 7', LONG)));
  });

  test('in fields too small for any 6-point text, and a date in one, do not stop the signing', async () => {
    const tiny = { width: 0.05, height: 0.005 };
    const { envelope, signer, id } = await asked([field('text', 0.1, tiny), field('date', 0.2, tiny)]);
    expect(outcome(await signer.sign({ values: { [id]: LONG } }))).toBe('422 answer_does_not_fit');
    succeeded(await signer.sign({ values: { [id]: 'Rua das Acácias, 302' } }));
    expect((await pageTexts(await certified(envelope)))[0]).toMatch(/Rua das Acácias, 302 \d\d\/\d\d\/\d{4}/);
  });

  test('that is already stored is certified whole, however small', async () => {
    const fields = [field('text', 0.1, { height: 0.2 }), { ...SIGNATURE, y: 0.8, signer_index: 1 }];
    const { envelope, signer, id } = await asked(fields, { signers: [ANA, BRUNO] });
    succeeded(await signer.sign({ values: { [id]: LONG } }));
    await server.db.updateTable('fields').set({ height: 0.02 }).where('id', '=', id).execute();
    await signAll(envelope);
    expect((await pageTexts(await certified(envelope)))[0]).toContain(LONG);
  });
});
