import { describe, expect, test } from 'vitest';
import { formFields, seenIn, signAnswering } from '../../support/answered-form.js';
import { addMember, ifMatch } from '../../support/console.js';
import { outcome, succeeded } from '../../support/http.js';
import { pageTexts } from '../../support/pdf-judges.js';
import { lacks } from '../../support/prerequisites.js';
import { useServer } from '../../support/server.js';
import { signerAt } from '../../support/signer.js';
import { someone, strokePng } from '../../support/signing-cases.js';
import { verifyAddress } from '../../support/verified-address.js';

const server = await useServer();
const workspace = await server.workspace({
  owner: { saved_signature: 'Olga L.' },
  api_keys: [false, true].map((test) => ({ name: `erp ${test}`, test, rate_limit_per_second: 100_000 })),
});
const [api, testApi] = workspace.apis;

const marksAt = async (link) => succeeded(await signerAt(link).get('/marks')).signers;
const showing = async (link) => ({ seen_signers: (await marksAt(link)).map(({ id }) => id) });
const sheetOf = async (id) => (await pageTexts((await api.artifact(id, 'certificate')).bytes)).join(' ');

async function form(names, labels, more = {}) {
  const envelope = await api.send({ signers: names.map((name) => someone(name)), fields: formFields(labels), ...more });
  return { ...envelope, links: envelope.signers.map(({ signing_url }) => signing_url) };
}

describe('a signer', () => {
  test('gets what earlier signers left on the pages, the pre-signed party too, and nothing else of them', async () => {
    const place = { page: 1, x: 0.1, y: 0.8, width: 0.2, height: 0.04 };
    const fields = [
      ...formFields(['Aluguel', 'Vaga']),
      ...['date', 'checkbox'].map((type) => ({ ...place, type, signer_index: 0 })),
      { ...place, type: 'text', signer_index: 0, label: 'Em branco', required: false },
      { ...place, type: 'signature', pre_signed: true },
    ];
    const { id, signers, links } = await form(['Ana Souza', 'Bruno Lima'], [], { fields, pre_signed: true });
    const [ana, bruno] = links.filter(Boolean);
    expect(await marksAt(bruno)).toMatchObject([{ name: 'Olga Lima', signature: { kind: 'typed', text: 'Olga L.' } }]);

    const own = succeeded(await signerAt(ana).get()).fields;
    const signature = { kind: 'drawn', image_base64: (await strokePng()).toString('base64') };
    const values = { [own[0].id]: 'R$ 2.500', [own[3].id]: true };
    succeeded(await signerAt(ana).sign({ values, signature, document_number: '529.982.247-25' }));
    const evidence = succeeded(await api.artifact(id, 'audit_trail'));
    const date = evidence.signers.flatMap((signer) => signer.fields).find(({ type }) => type === 'date').value;
    expect(date).toMatch(/^\d\d\/\d\d\/\d{4}$/);
    const filled = ['R$ 2.500', true, date, true].map((value, index) => {
      const { required, ...field } = own[index];
      return { ...field, value };
    });
    expect((await marksAt(bruno)).find(({ name }) => name === 'Ana Souza')).toEqual({
      id: signers.find(({ name }) => name === 'Ana Souza').id,
      name: 'Ana Souza',
      signature: { kind: 'drawn', image_base64: expect.stringMatching(/^iVBOR/) },
      initials: null,
      caption: ['Ana Souza', expect.stringMatching(new RegExp(`^${date} \\S+ UTC-03:00$`))],
      fields: filled,
    });

    expect(outcome(await signerAt(ana).get('/marks'))).toBe('409 signer_already_signed');
    succeeded(await api.post(`/envelopes/${id}/cancel`));
    expect(outcome(await signerAt(bruno).get('/marks'))).toBe('410 envelope_canceled');
  });

  test('cannot be recorded as having seen someone who has not signed', async () => {
    const { id, signers, links } = await form(['Ana Souza', 'Bruno Lima'], ['Aluguel', 'Vaga']);
    const elsewhere = await form(['Carla Dias'], ['Aluguel']);
    await signAnswering(elsewhere.links[0], 'R$ 1');
    for (const stranger of [signers[0], signers[1], elsewhere.signers[0]]) {
      const { status, body } = await signerAt(links[1]).sign({ seen_signers: [stranger.id] });
      expect([status, body.error.param]).toEqual([400, 'seen_signers[0]']);
    }
    expect(await seenIn(api, id)).toEqual({ 'Ana Souza': undefined, 'Bruno Lima': undefined });
  });

  test('who is simulated, or signs in a batch without opening the document, saw nothing', async () => {
    const simulated = await testApi.send({ signers: [someone(), someone('Bruno Lima')] });
    for (const { id } of simulated.signers) {
      succeeded(await testApi.post(`/envelopes/${simulated.id}/signers/${id}/simulate`, { json: { action: 'sign' } }));
    }
    expect(await seenIn(testApi, simulated.id)).toEqual({ 'Ana Souza': [], 'Bruno Lima': [] });

    const member = await addMember(server, workspace, []);
    await verifyAddress(server, member);
    succeeded(await member.patch('/profile', { json: { signature: { kind: 'typed', text: 'M.' } }, ...ifMatch(1) }));
    const parts = { signers: [someone(), { name: member.name, email: member.email }], fields: formFields(['A', 'B']) };
    const envelopes = [await api.send(parts), await api.send(parts)];
    for (const { signers } of envelopes) await signAnswering(signers[0].signing_url, 'R$ 2.500');
    const chosen = envelopes.map(({ signers, document }) => ({ id: signers[1].id, documentSha256: document.sha256 }));
    const { signers: shown } = succeeded(await member.get(`/waiting/${chosen[0].id}/marks`));
    expect(shown).toEqual(await marksAt(envelopes[0].signers[1].signing_url));
    chosen[0].seenSigners = [shown[0].id];
    succeeded(await member.post('/waiting/sign', { json: { chosen, consent: true, locale: 'en' } }));
    const seen = await Promise.all(envelopes.map(async ({ id }) => (await seenIn(api, id))[member.name]));
    expect(seen).toEqual([['Ana Souza'], []]);
  });
});

describe.skipIf(lacks('pdftotext'))('the sheet', () => {
  test('says whose answers each signer was shown, missed, or signed before', async () => {
    const names = ['Ana Souza', 'Bruno Lima', 'Carla Dias', 'Davi Melo'];
    const { id, links } = await form(names, ['Aluguel', 'Vaga', 'Prazo', 'Obs']);
    await signAnswering(links[0], 'R$ 2.500', await showing(links[0]));
    const onCarlasScreen = await showing(links[2]);
    // Bruno's screen knows nothing of earlier marks, and Davi answers nothing.
    await signAnswering(links[1], '14');
    await signAnswering(links[2], '30 meses', onCarlasScreen);
    succeeded(await signerAt(links[3]).sign(await showing(links[3])));

    expect(Object.values(await seenIn(api, id))).toEqual([[], [], ['Ana Souza'], names.slice(0, 3)]);
    const rows = (await sheetOf(id)).split('Respostas dos outros ').slice(1);
    const expected = [
      'Dadas depois desta assinatura: Bruno Lima (Vaga), Carla Dias (Prazo)',
      'Dadas antes, sem registro de exibição: Ana Souza (Aluguel) Dadas depois desta assinatura: Carla Dias (Prazo)',
      'Exibidas antes de assinar: Ana Souza Dadas antes, sem registro de exibição: Bruno Lima (Vaga)',
      'Exibidas antes de assinar: Ana Souza, Bruno Lima, Carla Dias',
    ];
    expect(rows.map((row, index) => row.slice(0, expected[index].length))).toEqual(expected);
  });

  test('gives many signers by their numbers, and says nothing where nobody answered', async () => {
    const names = [...'ABCDEF'].map((letter) => `Sócio ${letter}`);
    const many = await form(names, names);
    for (const index of [3, 0, 1, 2, 4, 5]) await signAnswering(many.links[index], 'Sim');
    expect(await sheetOf(many.id)).toContain('Dadas depois desta assinatura: signatários 1–3, 5–6');
    const plain = await form(['Ana Souza', 'Bruno Lima'], ['Aluguel', 'Vaga']);
    for (const link of plain.links) succeeded(await signerAt(link).sign());
    expect(await sheetOf(plain.id)).not.toContain('Respostas dos outros');
  });
});
