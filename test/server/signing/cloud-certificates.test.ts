import { describe, expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../../src/config.js';
import { MINUTE } from '../../../src/domain/time.js';
import { seenIn } from '../../support/answered-form.js';
import { ANA_CPF, BRUNO_CPF, qualified, signWithToken, useCertificateScene } from '../../support/certificate-scene.js';
import { outcome, succeeded } from '../../support/http.js';
import { lacks } from '../../support/prerequisites.js';
import { holderAt } from '../../support/qualified.js';
import { prefixed } from '../../support/server.js';
import { offerFor, signerAt } from '../../support/signer.js';
import { someone } from '../../support/signing-cases.js';

describe.skipIf(lacks('openssl'))('a cloud certificate', () => {
  const scene = useCertificateScene();

  async function holderOf(link: string) {
    const routes = signerAt(link);
    const shown = succeeded(await routes.get());
    const authorize = (changes = {}) =>
      routes.post('/qualified/cloud/authorize', {
        json: { provider: 'nuvem', document_number: '529.982.247-25', ...changes },
      });
    async function approved(provider = 'nuvem') {
      const { authorize_url, ticket } = succeeded(await authorize({ provider }));
      return { ticket, ...(provider === 'nuvem' ? scene.cloud : scene.bird).approve(authorize_url) };
    }
    const sign = (grant) => routes.post('/qualified/cloud/sign', { json: { ...offerFor(shown), ...grant } });
    const status = async () => succeeded(await routes.get()).signer.status;
    return { shown, authorize, approved, sign, status };
  }

  async function invite(...others) {
    const { signers } = await scene.api.send({ signers: [qualified('Ana Souza', ANA_CPF), ...others] });
    return { ...(await holderOf(signers[0].signing_url)), links: signers.map(({ signing_url }) => signing_url) };
  }
  const endpointsCalled = () => scene.cloud.calls.map(({ endpoint }) => endpoint);

  test.each(['nuvem', 'birdid'])('signs through %s, and a repeat gets the same receipt', async (provider) => {
    const ana = await invite();
    const grant = await ana.approved(provider);
    const receipt = succeeded(await ana.sign(grant));
    expect([receipt.achieved_assurance_level, await ana.status()]).toEqual(['qualified', 'signed']);
    expect(succeeded(await ana.sign(grant))).toEqual(receipt);
    const { calls } = provider === 'nuvem' ? scene.cloud : scene.bird;
    expect(calls.map(({ endpoint }) => endpoint)).toEqual(['token', 'certificate-discovery', 'signature']);
  });

  test('signs with an ECDSA key', async () => {
    scene.cloud.accounts.set(ANA_CPF, [scene.icp.person('ANA SOUZA', ANA_CPF, { rsa: undefined })]);
    const ana = await invite();
    expect([outcome(await ana.sign(await ana.approved())), await ana.status()]).toEqual(['200', 'signed']);
  });

  test("the link shows only the providers' names, and the provider is told nothing of the link", async () => {
    const ana = await invite();
    expect(ana.shown.cloud_providers).toEqual([
      { id: 'nuvem', name: 'Nuvem ID' },
      { id: 'birdid', name: 'Bird ID' },
    ]);
    const { authorize_url } = succeeded(await ana.authorize({ document_number: BRUNO_CPF }));
    expect(new URL(authorize_url).searchParams.get('login_hint')).toBe(BRUNO_CPF);
    expect(authorize_url).not.toMatch(new RegExp(`${ana.links[0].split('/').at(-1)}|secret|verifier|${ANA_CPF}`));
  });

  test('starts again, with no new approval, when another signature lands meanwhile', async () => {
    const ana = await invite(qualified('Bruno Lima', BRUNO_CPF));
    scene.cloud.beforeSigning = async () => {
      scene.cloud.beforeSigning = async () => {};
      await signWithToken(ana.links[1], scene.bruno);
    };
    expect(outcome(await ana.sign(await ana.approved()))).toBe('200');
    expect(endpointsCalled()).toEqual(['token', 'certificate-discovery', 'signature', 'signature']);
  });

  test('records whose marks were shown before the trip, and not those that came during it', async () => {
    const { id, signers } = await scene.api.send({
      signers: [qualified('Ana Souza', ANA_CPF), qualified('Bruno Lima', BRUNO_CPF), someone('Carla Dias')],
    });
    const [ana, bruno, carla] = signers;
    succeeded(await signerAt(carla.signing_url).sign());
    const shown = succeeded(await signerAt(ana.signing_url).get('/marks')).signers;
    const holder = await holderOf(ana.signing_url);
    const grant = await holder.approved();
    await holderAt(bruno.signing_url, scene.bruno).signWithCertificate({ seen_signers: [carla.id] });
    succeeded(await holder.sign({ ...grant, seen_signers: shown.map((signer) => signer.id) }));
    expect(Object.values(await seenIn(scene.api, id))).toEqual([['Carla Dias'], ['Carla Dias'], []]);
  });

  test("of an account's certificates it takes the one that passes, and asks no signature of the others", async () => {
    const { icp, cloud } = scene;
    const revoked = icp.person('ANA SOUZA', ANA_CPF, { toDays: 900 });
    icp.revoke(revoked);
    const company = icp.company('ACME LTDA', '11222333000181', ANA_CPF, { toDays: 1000 });
    const ana = await invite();
    for (const [held, expected] of [
      [[], '422 cloud_certificate_missing'],
      [[company], '422 certificate_not_personal'],
      [[scene.bruno], '422 certificate_cpf_mismatch'],
      [[company, revoked], '422 certificate_revoked'],
      [[company, revoked, scene.ana], '200'],
    ] as const) {
      cloud.accounts.set(ANA_CPF, [...held]);
      expect(outcome(await ana.sign(await ana.approved()))).toBe(expected);
    }
    expect(endpointsCalled().filter((endpoint) => endpoint === 'signature')).toHaveLength(1);
  });

  test('a code is of use only once, in time, and with the ticket and link that asked for it', async () => {
    const [ana, elsewhere] = [await invite(), await invite()];
    const [grant, second, foreign] = [await ana.approved(), await ana.approved(), await elsewhere.approved()];
    const refused = async (given) => expect(outcome(await ana.sign(given))).toBe('422 cloud_authorization_invalid');
    await refused(foreign);
    await refused({ ...grant, state: second.state });
    await refused({ ...grant, ticket: `AAAA${grant.ticket}` });
    await refused({ ...grant, ticket: scene.server.context.secrets.encrypt('52998224725') });
    expect(endpointsCalled()).toEqual([]);

    // The right state with another authorisation's code is what only PKCE stops.
    await refused({ ...grant, code: second.code });
    await refused(second);
    expect(scene.cloud.calls.map(({ error }) => error)).toEqual(['invalid_grant', 'invalid_grant']);
    scene.server.clock.advance(16 * MINUTE);
    onTestFinished(() => scene.server.clock.advance(-16 * MINUTE));
    await refused(grant);
    expect(await ana.status()).not.toBe('signed');
  });

  test("a provider's failures are told apart, and nothing is signed", async () => {
    const ana = await invite();
    for (const [endpoint, fault, expected] of [
      ['token', 500, '503 cloud_provider_unavailable'],
      ['token', { access_token: 'two\nlines' }, '503 cloud_provider_unavailable'],
      ['certificate-discovery', { certificates: [{ alias: 'a', certificate: '?' }] }, '503 cloud_provider_unavailable'],
      ['signature', 401, '422 cloud_authorization_invalid'],
      ['signature', 400, '503 cloud_provider_unavailable'],
      ['signature', { signatures: [] }, '503 cloud_provider_unavailable'],
      ['signature', { signatures: [{ id: '1', raw_signature: 'AAAA' }] }, '422 signature_mismatch'],
    ] as const) {
      scene.cloud.faults = new Map([[endpoint, fault]]);
      expect([endpoint, outcome(await ana.sign(await ana.approved()))]).toEqual([endpoint, expected]);
    }
    expect(await ana.status()).not.toBe('signed');
  });

  test("the operator's wrong secret is not blamed on the signer's approval", async () => {
    const ana = await invite();
    const [provider] = scene.server.context.settings.cloudProviders;
    provider.clientSecret = 'outdated';
    onTestFinished(() => void Object.assign(provider, { clientSecret: scene.cloud.secret }));
    expect(outcome(await ana.sign(await ana.approved()))).toBe('503 cloud_provider_unavailable');
  });

  test('refuses an unknown provider, a bad CPF, a signer who may not, and endless tries', async () => {
    const ana = await invite(someone('Carla Dias'));
    expect(outcome(await ana.authorize({ provider: 'other' }))).toBe('400 invalid_parameter');
    expect(outcome(await ana.authorize({ document_number: '529.982.247-26' }))).toBe('422 invalid_document_number');
    expect(outcome(await (await holderOf(ana.links[1])).authorize())).toBe('422 qualified_not_available');
    for (let tries = 2; tries < 20; tries++) succeeded(await ana.authorize());
    expect(outcome(await ana.authorize())).toBe('429 rate_limited');
  });
});

test('a provider is set up by name, and a bad setting says what is missing', () => {
  const client = { CLOUD_PROVIDERS: 'Outro', CLOUD_OUTRO_CLIENT_ID: 'id', CLOUD_OUTRO_CLIENT_SECRET: 'secret' };
  const read = (more) => readSettings(prefixed({ ...client, CLOUD_OUTRO_NAME: 'Outro ID', ...more })).cloudProviders;
  for (const ending of ['', '/', '/v0', '/v0/oauth/']) {
    expect(read({ CLOUD_OUTRO_URL: `https://psc.example/api${ending}` })).toMatchObject([
      { id: 'outro', url: 'https://psc.example/api', hashEncoding: 'base64', tokenFormat: 'form' },
    ]);
  }
  const formatted = (format) => read({ CLOUD_OUTRO_URL: 'https://psc.example', CLOUD_OUTRO_TOKEN_FORMAT: format });
  expect(formatted('json')).toMatchObject([{ tokenFormat: 'json' }]);
  expect(() => formatted('xml')).toThrow('CHANCELA_CLOUD_OUTRO_TOKEN_FORMAT must be form or json');
  const bird = { CLOUD_PROVIDERS: 'birdid', CLOUD_BIRDID_CLIENT_ID: 'id', CLOUD_BIRDID_CLIENT_SECRET: 'secret' };
  expect(read({ ...bird, CLOUD_BIRDID_TOKEN_FORMAT: 'form' })).toMatchObject([{ tokenFormat: 'form' }]);
  expect(() => read({})).toThrow('needs CHANCELA_CLOUD_OUTRO_URL');
  expect(() => read({ CLOUD_OUTRO_URL: 'http://psc.example' })).toThrow('must be an https:// URL');
  expect(() => read({ CLOUD_PROVIDERS: 'vidaas' })).toThrow('needs CHANCELA_CLOUD_VIDAAS_CLIENT_ID');
});
