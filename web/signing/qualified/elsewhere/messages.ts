import { defineMessages } from '../../../ui/text';

export const useElsewhereText = defineMessages(
  'signing-elsewhere',
  {
    take: {
      title: 'Baixe o documento',
      about: 'Você baixa o PDF, assina no gov.br ou com o seu certificado e devolve o arquivo aqui.',
      aboutToken: 'Você baixa o PDF, assina com o seu token ICP-Brasil, no computador, e devolve o arquivo aqui.',
      how: 'Como você vai assinar?',
      download: 'Baixar o PDF para assinar',
      outdated: 'Outra pessoa assinou depois que você baixou o arquivo, e ele não serve mais. Baixe o novo e assine-o.',
      here: 'Tenho certificado em arquivo (A1)',
      hereOrCloud: 'Tenho certificado em arquivo (A1) ou na nuvem',
    },
    bring: {
      about: 'Você pode sair desta página. O mesmo link traz você de volta.',
      where: 'O seu lugar é na página {{page}}, {{row}}, {{column}}.',
      again: 'Baixar o PDF de novo',
      send: 'Enviar o PDF assinado',
    },
    place: {
      top: 'no alto',
      middle: 'a meia altura',
      bottom: 'embaixo',
      left: 'à esquerda',
      centre: 'no centro',
      right: 'à direita',
    },
    govBr: {
      name: 'Pelo gov.br',
      instead: 'Usar o gov.br',
      needs: 'Grátis, com conta prata ou ouro',
      title: 'Assine no gov.br e volte aqui',
      open: 'Entre no assinador do gov.br e escolha o PDF que você acabou de baixar.',
      go: 'Abrir o gov.br',
      sign: 'Ponha o carimbo onde não cubra nenhuma palavra e assine uma só vez.',
      save: 'Baixe o arquivo assinado, sem imprimir nem converter, e envie-o aqui.',
      notEnough: 'Este documento não aceita a assinatura do gov.br. Assine com o seu certificado ICP-Brasil.',
      untrusted:
        'Não reconhecemos o certificado desta assinatura. Assine pelo gov.br ou com um certificado ICP-Brasil. Se já fez assim, avise quem enviou o documento.',
    },
    token: {
      name: 'Com token ou cartão',
      instead: 'Usar um token',
      needs: 'Certificado ICP-Brasil, no computador',
      title: 'Assine com o token e volte aqui',
      open: 'No computador, com o token ligado, abra no seu programa de assinatura o PDF que você baixou.',
      sign: 'Assine no seu campo, uma só vez, sem bloquear nem certificar o documento.',
      save: 'Salve o PDF assinado, sem imprimir nem converter, e envie-o aqui.',
    },
    turn: {
      others: 'Outra pessoa está assinando agora',
      wait: 'As assinaturas entram uma de cada vez. A sua vez chega quando ela terminar, ou às {{time}}. Este aviso some sozinho.',
      own: 'A vez é sua até as {{time}}. Depois disso, se outra pessoa assinar antes, você terá de assinar de novo.',
    },
    faults: {
      not_signed: 'Este arquivo ainda não tem a sua assinatura. Escolha o que você baixou ou salvou depois de assinar.',
      other_document:
        'Este não é o documento que você baixou aqui, ou foi impresso ou convertido. Assine o PDF como ele veio e envie o resultado.',
      altered:
        'Este arquivo tem mudanças além da assinatura. Baixe o PDF de novo e apenas assine, no seu lugar, sem escrever nem marcar nada.',
      broken_signature:
        'A assinatura deste arquivo não confere. Assine o PDF de novo e envie-o sem salvá-lo em outro programa.',
      weak_signature:
        'Esta assinatura usa um método antigo, que não é mais seguro. Atualize o programa, ou escolha SHA-256 nele, e assine de novo.',
      wrong_time:
        'Esta assinatura traz uma data em que o certificado não valia. Confira a data e a hora do aparelho, baixe o PDF de novo e assine-o.',
      several_signatures: 'Este arquivo tem mais de uma assinatura nova. Baixe o PDF de novo e assine uma só vez.',
      locked:
        'Esta assinatura bloqueia o documento, que ainda vai receber outras. Assine de novo, sem bloquear nem certificar.',
      stamp_covers_text:
        'O carimbo da assinatura cobre palavras na página {{page}}. Baixe o PDF de novo e ponha o carimbo em um espaço em branco.',
      stamp_covers_field:
        'A assinatura ficou em um espaço reservado para outra. Baixe o PDF de novo e assine no seu lugar, ou longe das demais.',
    },
    errors: {
      external_not_started: 'Antes de enviar o arquivo assinado, aceite a declaração e baixe o PDF aqui.',
      document_changed:
        'Este é um arquivo antigo, sem a assinatura de quem já assinou. Baixe o PDF de novo e assine-o.',
      file_too_large: 'Este arquivo é muito maior do que o documento. Escolha o PDF que você baixou aqui e assinou.',
      pdf_corrupt: 'Não conseguimos ler este arquivo. Baixe o PDF de novo, assine-o e envie o resultado.',
      pdf_too_complex: 'Não conseguimos conferir este arquivo. Baixe o PDF de novo e assine-o em outro programa.',
      certificate_cpf_mismatch:
        'Este arquivo foi assinado com outro CPF. Assine com a sua própria conta ou certificado, ou peça a quem enviou que confira o seu CPF.',
      certificate_revoked:
        'O certificado desta assinatura foi revogado. Baixe o PDF de novo e assine com um certificado válido.',
      revocation_unavailable:
        'Não conseguimos confirmar se o seu certificado continua válido. Guarde o arquivo assinado e envie-o de novo em alguns minutos.',
    },
  },
  {
    take: {
      title: 'Download the document',
      about: 'You download the PDF, sign it at gov.br or with your certificate, and bring the file back here.',
      aboutToken:
        'You download the PDF, sign it with your ICP-Brasil token on a computer, and bring the file back here.',
      how: 'How will you sign?',
      download: 'Download the PDF to sign',
      outdated:
        'Someone else signed after you downloaded the file, so it no longer serves. Download the new one and sign that.',
      here: 'My certificate is in a file (A1)',
      hereOrCloud: 'My certificate is in a file (A1) or in the cloud',
    },
    bring: {
      about: 'You can leave this page. The same link brings you back.',
      where: 'Your place is on page {{page}}, {{row}}, {{column}}.',
      again: 'Download the PDF again',
      send: 'Send the signed PDF',
    },
    place: {
      top: 'at the top',
      middle: 'halfway down',
      bottom: 'at the bottom',
      left: 'on the left',
      centre: 'in the centre',
      right: 'on the right',
    },
    govBr: {
      name: 'At gov.br',
      instead: 'Use gov.br',
      needs: 'Free, with a silver or gold account',
      title: 'Sign at gov.br, then come back',
      open: 'Log in to gov.br’s signing site, and choose the PDF that you just downloaded.',
      go: 'Open gov.br',
      sign: 'Put the stamp where it covers no words, and sign only once.',
      save: 'Download the signed file, without printing or converting it, and send it here.',
      notEnough: 'This document does not take a gov.br signature. Sign with your ICP-Brasil certificate.',
      untrusted:
        'We do not know the certificate of this signature. Sign at gov.br or with an ICP-Brasil certificate. If you did, tell the sender.',
    },
    token: {
      name: 'With a token or smart card',
      instead: 'Use a token',
      needs: 'An ICP-Brasil certificate, on a computer',
      title: 'Sign with your token, then come back',
      open: 'On a computer, with the token plugged in, open the downloaded PDF in your signing program.',
      sign: 'Sign in your field, only once, without locking or certifying the document.',
      save: 'Save the signed PDF, without printing or converting it, and send it here.',
    },
    turn: {
      others: 'Someone else is signing right now',
      wait: 'Signatures are added one at a time. Your turn comes when they finish, or at {{time}}. This notice goes away by itself.',
      own: 'The turn is yours until {{time}}. After that, if someone else signs first, you will have to sign again.',
    },
    faults: {
      not_signed:
        'This file does not have your signature yet. Choose the one that you downloaded or saved after signing.',
      other_document:
        'This is not the document that you downloaded here, or it was printed or converted. Sign the PDF as it came, and send the result.',
      altered:
        'This file has changes besides the signature. Download the PDF again and only sign it, in your place, without writing or marking anything.',
      broken_signature:
        'The signature in this file does not check out. Sign the PDF again, and send it without saving it in another program.',
      weak_signature:
        'This signature uses an old method that is no longer safe. Update the program, or choose SHA-256 in it, and sign again.',
      wrong_time:
        'This signature has a date on which its certificate was not valid. Check the device’s date and time, download the PDF again and sign it.',
      several_signatures: 'This file has more than one new signature. Download the PDF again, and sign it only once.',
      locked: 'This signature locks the document, which has others to come. Sign again, without locking or certifying.',
      stamp_covers_text:
        'The signature’s stamp covers words on page {{page}}. Download the PDF again, and put the stamp on blank paper.',
      stamp_covers_field:
        'The signature is in a space that is kept for another. Download the PDF again, and sign in your place or away from the others.',
    },
    errors: {
      external_not_started: 'Before you send the signed file, accept the declaration and download the PDF here.',
      document_changed:
        'This is an older file, which lacks a signature made since. Download the PDF again, and sign that.',
      file_too_large: 'This file is far larger than the document. Choose the PDF that you downloaded here and signed.',
      pdf_corrupt: 'We could not read this file. Download the PDF again, sign it and send the result.',
      pdf_too_complex: 'We could not check this file. Download the PDF again, and sign it with another program.',
      certificate_cpf_mismatch:
        'This file was signed under another CPF. Sign with your own account or certificate, or ask the sender to check your CPF.',
      certificate_revoked:
        'The certificate of this signature was revoked. Download the PDF again, and sign with one that is valid.',
      revocation_unavailable:
        'We could not confirm that your certificate is still valid. Keep the signed file, and send it again in a few minutes.',
    },
  },
);
