/** A keeper of cloud certificates (a PSC, in ICP-Brasil's terms) with which the operator registered this installation. */
export interface CloudProvider {
  id: string;
  /** What signers know it by. */
  name: string;
  /** What comes before `/v0/oauth/`, without a trailing slash. */
  url: string;
  clientId: string;
  clientSecret: string;
  hashEncoding: 'base64' | 'hex';
  /** How the body of the `token` request is written. */
  tokenFormat: 'form' | 'json';
}

export const KNOWN_CLOUD_PROVIDERS: Record<string, Partial<CloudProvider>> = {
  birdid: { name: 'Bird ID', url: 'https://api.birdid.com.br', hashEncoding: 'hex', tokenFormat: 'json' },
  safeid: { name: 'SafeID', url: 'https://pscsafeweb.safewebpss.com.br/Service/Microservice/OAuth/api' },
  vidaas: { name: 'VIDaaS', url: 'https://certificado.vidaas.com.br' },
};
