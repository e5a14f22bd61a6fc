import { excelCsv, LEASE_HEADER, leases, uploadBulk, zipOf } from '../../support/bulk.js';
import { ifMatch } from '../../support/console.js';
import { succeeded } from '../../support/http.js';
import { samplePdf } from '../../support/sample-pdfs.js';
import { BOX, WITNESS } from '../../support/templates.js';

/** A lease with two variables, a tenant to be named and a witness who is always the same. */
export async function makeLease({ owner, create, catalogue }) {
  let template = await create('/templates', {
    name: 'Contrato de locação',
    title: null,
    message: '',
    unitId: catalogue.unit,
    folderId: null,
    requireCpf: false,
    deadlineDays: null,
    reminderDays: null,
    observers: [],
  });
  async function change(verb: string, part: string, options: object) {
    const path = `/templates/${template.id}/${part}`;
    template = succeeded(await owner[verb](path, { ...options, ...ifMatch(template.version) }));
  }
  const body = new FormData();
  body.append('file', new Blob([await samplePdf({ text: 'Modelo de contrato' })]), 'modelo.pdf');
  await change('post', 'files', { body });
  const slot = { optional: false, level: 'simple', routingOrder: 1, roleId: null, attachmentGroupId: null };
  const slots = [
    { ...slot, name: 'Inquilino', roleId: catalogue.tenant, person: null },
    { ...slot, name: 'Testemunha', person: { ...WITNESS, cpf: '390.533.447-05' } },
  ];
  await change('put', 'slots', { json: { signingOrder: 'parallel', slots } });
  const signature = { type: 'signature', page: 1, x: 0.1, width: 0.3, height: 0.05, required: true, label: null };
  const fields = template.slots.map(({ id }, index) => ({ ...signature, slotId: id, y: 0.6 + 0.1 * index }));
  const boxes = ['Imóvel', 'Aluguel'].map((name, index) => ({ ...BOX, name, y: 0.3 + 0.04 * index }));
  await change('put', 'layout', { json: { fields, boxes } });
  await change('put', 'api', { json: { open: true } });
  return template.id;
}

/** One only uploaded, one checked, and one with each row's own PDF that was stopped after its first row. */
export async function makeBulkSends(stage, { owner }, templateId: string) {
  const check = (bulk) => bulk.requestCheck().then(succeeded).then(stage.settle);
  const uploaded = await uploadBulk(owner, templateId, leases(1, 'carregado'));
  const checked = await uploadBulk(owner, templateId, leases(1, 'conferido'));
  await check(checked);

  const people = ['Alice', 'Beto', 'Célia'];
  const rows = people.map((name, n) => [
    `${name} Ramos`,
    `ramos${n}@example.com`,
    `Casa ${n}`,
    'R$ 900,00',
    `${n}.pdf`,
  ]);
  const halfWay = await uploadBulk(owner, templateId, excelCsv([[...LEASE_HEADER, 'Arquivo'], ...rows]));
  const pdfs = people.map(async (name, n) => [`${n}.pdf`, await samplePdf({ text: `Contrato de ${name}` })]);
  const body = await zipOf(Object.fromEntries(await Promise.all(pdfs)));
  succeeded(await halfWay.edit('put', '/archive?name=contratos.zip', { body }));
  await check(halfWay);

  // The request waits for the first row's transaction, and is answered while the second row's PDF is being read.
  const { listeners } = stage.context;
  let stopped: Promise<unknown>;
  async function stopOnce() {
    stopped ??= owner.post(`${halfWay.path}/stop`);
  }
  stage.context.listeners = [...listeners, stopOnce];
  succeeded(await halfWay.start());
  await stage.settle();
  succeeded(await stopped);
  stage.context.listeners = listeners;
  const { total } = await halfWay.read('/rows?status=sent');
  if (total !== 1) throw new Error(`${total} rows were sent before the stop, not 1. Try again.`);
  return {
    ids: { uploaded: uploaded.id, checked: checked.id, halfWay: halfWay.id },
    resume: async () => succeeded(await halfWay.start()),
  };
}
