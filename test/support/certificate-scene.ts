import { afterAll, beforeAll, beforeEach } from 'vitest';
import { startCloudProvider } from './cloud-provider.js';
import { succeeded } from './http.js';
import { certificatesOf, signAs, startIcpAuthority } from './icp-authority.js';
import { startServer } from './server.js';
import { offerFor, signerAt } from './signer.js';
import { someone } from './signing-cases.js';
import { trustRootOf } from './trust.js';

export const ANA_CPF = '52998224725';
export const BRUNO_CPF = '11144477735';

export const qualified = (name: string, cpf: string) =>
  someone(name, { assurance_level: 'qualified', document_number: cpf });

/** As a desktop program with a token does. */
export async function signWithToken(link: string, holder) {
  const routes = signerAt(link);
  const json = { ...offerFor(succeeded(await routes.get())), certificates: certificatesOf(holder) };
  const { id, to_be_signed } = succeeded(await routes.post('/qualified/prepare', { json }));
  succeeded(await routes.post('/qualified/complete', { json: { id, signature: signAs(holder, to_be_signed) } }));
}

async function startScene(timeStamps: boolean) {
  const icp = await startIcpAuthority();
  const [cloud, bird] = [await startCloudProvider(), await startCloudProvider('birdid', 'hex', true)];
  const server = await startServer({
    settings: {
      ALLOWED_NETWORKS: '127.0.0.1/32',
      ...(timeStamps && icp.settings),
      CLOUD_PROVIDERS: 'nuvem, birdid',
      CLOUD_NUVEM_NAME: 'Nuvem ID',
      ...cloud.settings,
      ...bird.settings,
    },
  });
  await trustRootOf(server, icp);
  const acme = await server.workspace({ workspace: { qualified_signatures: true } });
  const [ana, bruno] = [icp.person('ANA CONCEIÇÃO SOUZA', ANA_CPF), icp.person('BRUNO LIMA', BRUNO_CPF)];
  return { icp, cloud, bird, server, acme, api: acme.api, ana, bruno };
}

/** Call inside `describe.skipIf(lacks('openssl'))`: a server that trusts a test authority and has two providers. */
export function useCertificateScene({ timeStamps = false } = {}) {
  const scene = {} as Awaited<ReturnType<typeof startScene>>;
  beforeAll(async () => void Object.assign(scene, await startScene(timeStamps)));
  beforeEach(() => {
    for (const provider of [scene.cloud, scene.bird]) {
      Object.assign(provider, { redirectUri: `${scene.server.url}/cloud-certificate`, calls: [] });
      provider.beforeSigning = async () => {};
      provider.faults.clear();
      provider.accounts.set(ANA_CPF, [scene.ana]);
    }
  });
  afterAll(async () => {
    await scene.server.close();
    for (const service of [scene.icp, scene.cloud, scene.bird]) service.close();
  });
  return scene;
}
