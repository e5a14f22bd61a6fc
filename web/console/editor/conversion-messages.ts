import { defineMessages } from '../../ui/text';

export const useConversionText = defineMessages(
  'editor-conversion',
  {
    converted: 'Convertido em PDF.',
    seePages: 'Ver as páginas',
    seePagesOf: 'Ver as páginas de {{name}}',
    check: 'Confira como o arquivo ficou em PDF.',
    fonts_one: 'A fonte {{fonts}} foi trocada por outra. Confira as quebras de linha e de página.',
    fonts_other: 'As fontes {{fonts}} foram trocadas por outras. Confira as quebras de linha e de página.',
    pictures: {
      title: 'Juntar as fotos em um arquivo',
      intro: 'Cada foto ocupa uma página, nesta ordem. A localização e os dados da câmera ficam de fora.',
      name: 'Nome do arquivo',
      usualName: 'Fotos',
      list: 'Fotos',
      caption: 'Legenda de {{name}}',
      add_one: 'Adicionar {{count}} foto',
      add_other: 'Adicionar {{count}} fotos',
      tooMany: 'Um arquivo leva até {{most}} fotos, que somem até 100 MB. Remova algumas e adicione-as depois.',
      reopen: 'Rever as fotos',
    },
    refused: {
      unreadable: 'A imagem “{{picture}}” está danificada ou incompleta. Envie outra cópia.',
      too_large: 'A imagem “{{picture}}” tem pixels demais. Envie uma cópia menor.',
      converter_unavailable:
        'Este servidor ainda não lê fotos HEIC, como “{{picture}}”. Envie-a em JPEG, ou peça a quem administra o servidor que execute: {{install}}',
      character_not_printable: 'A legenda de “{{picture}}” tem “{{character}}”, que não pode ser impresso.',
      invalid_parameter: '“{{picture}}” não é uma imagem JPEG, PNG, WebP ou HEIC. Tire-o da lista.',
    },
  },
  {
    converted: 'Converted to PDF.',
    seePages: 'See the pages',
    seePagesOf: 'See the pages of {{name}}',
    check: 'Check how the file looks as a PDF.',
    fonts_one: 'The font {{fonts}} was replaced by another. Check where lines and pages break.',
    fonts_other: 'The fonts {{fonts}} were replaced by others. Check where lines and pages break.',
    pictures: {
      title: 'Join the photos into one file',
      intro: 'Each photo takes a page, in this order. Its location and camera data are left out.',
      name: 'File name',
      usualName: 'Photos',
      list: 'Photos',
      caption: 'Caption for {{name}}',
      add_one: 'Add {{count}} photo',
      add_other: 'Add {{count}} photos',
      tooMany: 'A file takes up to {{most}} photos, of up to 100 MB in all. Remove some, and add them afterwards.',
      reopen: 'Review the photos',
    },
    refused: {
      unreadable: 'The picture “{{picture}}” is damaged or incomplete. Upload another copy.',
      too_large: 'The picture “{{picture}}” has too many pixels. Upload a smaller copy.',
      converter_unavailable:
        'This server cannot yet read HEIC photos such as “{{picture}}”. Upload it as a JPEG, or ask whoever runs the server to run: {{install}}',
      character_not_printable: 'The caption of “{{picture}}” has “{{character}}”, which cannot be printed.',
      invalid_parameter: '“{{picture}}” is no JPEG, PNG, WebP or HEIC picture. Take it off the list.',
    },
  },
);
