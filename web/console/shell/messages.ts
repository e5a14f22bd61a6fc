import { defineMessages } from '../../ui/text';

export const useText = defineMessages(
  'shell',
  {
    skip: 'Pular para o conteúdo',
    menu: 'Menu',
    closeMenu: 'Fechar o menu',
    sections: 'Seções',
    profile: 'Meu perfil',
    logOut: 'Sair',
    switchWorkspace: 'Trocar de empresa',
    home: 'Ir para o início',
    notFound: {
      title: 'Página não encontrada',
      body: 'O endereço pode estar incompleto, ou a página não existe mais.',
    },
    forbidden: {
      title: 'Você não tem acesso a esta página',
      body: 'Se precisar dela, peça a quem administra os usuários para mudar seu perfil de acesso.',
    },
    crashed: { title: 'Algo deu errado nesta tela', body: 'Nada do que já foi salvo se perdeu.', reload: 'Recarregar' },
    hold: {
      title: 'Em pausa: os dados foram restaurados do backup de {{at}}',
      owner:
        'Nada é enviado, e os links e as APIs não funcionam. O que foi feito depois desse momento se perdeu: cancele envelopes, corrija signatários, prorrogue prazos, revogue chaves e remova usuários de novo, se for o caso. Depois, peça a quem administra o servidor para rodar “chancela resume”.',
      member: 'Até que quem administra o servidor retome a operação, só o titular da empresa pode usar o Chancela.',
    },
    localLinks: {
      title: 'Os links enviados por e-mail só abrem neste computador',
      body: 'Eles apontam para {{url}}. Defina CHANCELA_PUBLIC_URL com o endereço público do servidor e reinicie-o.',
    },
  },
  {
    skip: 'Skip to the content',
    menu: 'Menu',
    closeMenu: 'Close the menu',
    sections: 'Sections',
    profile: 'My profile',
    logOut: 'Log out',
    switchWorkspace: 'Switch workspace',
    home: 'Go to the home page',
    notFound: { title: 'Page not found', body: 'The address may be incomplete, or the page no longer exists.' },
    forbidden: {
      title: 'You have no access to this page',
      body: 'If you need it, ask whoever manages members to change your access profile.',
    },
    crashed: {
      title: 'Something went wrong on this screen',
      body: 'Nothing already saved was lost.',
      reload: 'Reload',
    },
    hold: {
      title: 'On hold: the data was restored from the backup of {{at}}',
      owner:
        'Nothing is sent, and links and APIs do not work. What was done after that moment is lost: cancel envelopes, correct signers, extend deadlines, revoke keys and remove members again where needed. Then ask the server’s operator to run “chancela resume”.',
      member: 'Until the server’s operator resumes it, only the workspace’s owner can use Chancela.',
    },
    localLinks: {
      title: 'Links sent by e-mail open only on this computer',
      body: 'They lead to {{url}}. Set CHANCELA_PUBLIC_URL to the server’s public address and restart it.',
    },
  },
);
