import { expect, onTestFinished, test } from 'vitest';
import { timeWithOffset } from '../../../src/features/evidence/certification/times.js';
import { inPlace, openRelease, readRelease } from '../../released/open.js';
import { ifMatch } from '../../support/console.js';
import { succeeded } from '../../support/http.js';
import { pageTexts } from '../../support/pdf-judges.js';
import { usePhoneProviders } from '../../support/phone-providers.js';
import { lacks } from '../../support/prerequisites.js';

const phones = await usePhoneProviders();
const release = await readRelease('a1d6546');
const { envelopes } = release.sample;

test.skipIf(lacks('pdftotext'))(
  "an envelope sent before the upgrade keeps that day's values, says so, and names whoever was corrected away",
  async () => {
    const before = Date.now();
    const server = await openRelease(release, inPlace, phones);
    onTestFinished(server.close);
    const { owner } = server;
    const { version } = succeeded(await owner.get('/workspace'));
    succeeded(await owner.patch('/workspace', { json: { name: 'Zenith', locale: 'en' }, ...ifMatch(version) }));
    const role = release.tables.roles.find(({ name }) => name === 'Inquilina titular');
    succeeded(
      await owner.patch(`/catalogues/roles/${role.id}`, { json: { name: 'Avalista' }, ...ifMatch(role.version) }),
    );
    const artifact = (title, kind) => owner.get(`/envelopes/${envelopes[title].id}/artifacts/${kind}`);
    expect(succeeded(await artifact('sequential', 'audit_trail')).signers[0].role).toBe('Inquilina titular');

    succeeded(await server.signer(envelopes.corrected.links[0]).sign());
    await server.work();
    const { envelope, trail } = succeeded(await artifact('corrected', 'audit_trail'));
    expect(envelope).toMatchObject({ company: 'Imobiliária Horizonte', locale: 'pt-BR', public_url: server.url });
    expect(Date.parse(envelope.settings_copied_at)).toBeGreaterThanOrEqual(before);
    expect(trail.find(({ type }) => type === 'signer_viewed').data).not.toHaveProperty('signer_name');
    const sheet = (await pageTexts((await artifact('corrected', 'certificate')).bytes)).join(' ');
    for (const said of [
      `Como constavam em ${timeWithOffset(envelope.settings_copied_at, envelope)}`,
      'Pedro Alves (pedro@example.com)',
      'Pedro Alves abriu o documento',
      'Sara Nunes assinou',
    ])
      expect(sheet).toContain(said);
    expect(sheet).not.toMatch(/Zenith|Sara Nunes abriu/);
  },
);
