import { defineMessages } from '../../../ui/text';

export const useText = defineMessages(
  'embedding',
  {
    title: 'Incorporação',
    lead: 'Deixe que as pessoas assinem dentro do seu site, ou que voltem para ele depois de assinar.',
    sites: 'Sites permitidos',
    sitesLead:
      'Só estes sites podem exibir a página de assinatura, e só para eles um signatário pode ser levado depois. Liste apenas sites em que você confia.',
    none: 'Nenhum site ainda. A página de assinatura só abre sozinha.',
    address: 'Endereço do site',
    addressHint: 'Como https://app.empresa.com.br. Para desenvolver, vale http://localhost:4000.',
    add: 'Adicionar',
    remove: 'Remover {{origin}}',
    removeTitle: 'Remover {{origin}}?',
    removeLead:
      'Este site deixa de exibir a página de assinatura, e ninguém mais é levado a ele. Vale também para os envelopes já enviados.',
    confirmRemove: 'Remover',
    saved: 'Lista de sites salva',
    faults: {
      unreadable: 'Informe o endereço de um site, como https://app.empresa.com.br.',
      wildcard: 'Não use asterisco. Adicione cada subdomínio separadamente.',
      not_https: 'O site precisa usar https://. Só localhost pode usar http://.',
      listed: 'Este site já está na lista.',
      full: 'A lista aceita até {{most}} sites. Remova um antes.',
    },
    how: 'Como usar',
    howLead: 'Crie o envelope pela API, no seu servidor, e passe à página o signing_url do signatário.',
    snippet: 'No seu site',
  },
  {
    title: 'Embedding',
    lead: 'Let people sign inside your site, or go back to it once they have signed.',
    sites: 'Allowed sites',
    sitesLead:
      'Only these sites can show the signing page, and only to them can a signer be sent afterwards. List only sites that you trust.',
    none: 'No sites yet. The signing page opens only on its own.',
    address: 'Site address',
    addressHint: 'Such as https://app.example.com. For development, http://localhost:4000 will do.',
    add: 'Add',
    remove: 'Remove {{origin}}',
    removeTitle: 'Remove {{origin}}?',
    removeLead:
      'This site can no longer show the signing page, and no one is sent to it. That holds for envelopes already sent, too.',
    confirmRemove: 'Remove',
    saved: 'The list of sites was saved',
    faults: {
      unreadable: 'Enter the address of a site, such as https://app.example.com.',
      wildcard: 'Wildcards are not accepted. Add each subdomain by itself.',
      not_https: 'The site must use https://. Only localhost may use http://.',
      listed: 'This site is already listed.',
      full: 'The list takes up to {{most}} sites. Remove one first.',
    },
    how: 'How to use it',
    howLead: 'Create the envelope through the API, on your server, and give the page the signer’s signing_url.',
    snippet: 'On your site',
  },
);
