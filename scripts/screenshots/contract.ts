import { readFile } from 'node:fs/promises';
import fontkit from '@pdf-lib/fontkit';
import { PDFDocument } from 'pdf-lib';

const [WIDTH, HEIGHT, MARGIN] = [595, 842, 64];
const CLAUSES: [heading: string, text: string][] = [
  [
    '1. DO OBJETO',
    'A Imobiliária Aurora aluga à LOCATÁRIA, para moradia, o apartamento 302 do Edifício Ipê Amarelo, com uma vaga de garagem.',
  ],
  [
    '2. DO PRAZO E DO ALUGUEL',
    'A locação dura 30 meses. O aluguel é de R$ 2.850,00 por mês, pago até o quinto dia útil e reajustado a cada doze meses.',
  ],
  ['3. DA FIANÇA', 'O FIADOR responde pelas obrigações deste contrato até a devolução das chaves.'],
];

/** Each party signs above a line. `x` is the line's middle and `y` its height, in fractions of the page from its top left. */
export const PARTIES = [
  { name: 'Ana Souza', email: 'ana@example.com', role: 'LOCATÁRIA', x: 0.28, y: 0.48 },
  { name: 'Bruno Lima', email: 'bruno@example.com', role: 'FIADOR', x: 0.72, y: 0.48 },
] as const;

const notoSans = (weight: string): Promise<Buffer> =>
  readFile(`node_modules/@expo-google-fonts/noto-sans/${weight}/NotoSans_${weight}.ttf`);

/** An invented lease of one page. Its fonts are embedded, so that it looks the same on every machine. */
export async function contract(): Promise<Buffer> {
  const pdf = await PDFDocument.create();
  pdf.registerFontkit(fontkit);
  const features = { liga: false };
  const regular = await pdf.embedFont(await notoSans('400Regular'), { features });
  const bold = await pdf.embedFont(await notoSans('700Bold'), { features });
  const page = pdf.addPage([WIDTH, HEIGHT]);
  const centred = (text: string, x: number, y: number, size: number): void =>
    page.drawText(text, { x: x - bold.widthOfTextAtSize(text, size) / 2, y, size, font: bold });

  centred('CONTRATO DE LOCAÇÃO RESIDENCIAL', WIDTH / 2, HEIGHT - 70, 15);
  for (const [index, [heading, text]] of CLAUSES.entries()) {
    const y = HEIGHT - 115 - 70 * index;
    page.drawText(heading, { x: MARGIN, y, size: 11, font: bold });
    page.drawText(text, {
      x: MARGIN,
      y: y - 18,
      size: 11,
      font: regular,
      lineHeight: 16,
      maxWidth: WIDTH - 2 * MARGIN,
    });
  }
  for (const party of PARTIES) {
    const [x, y] = [party.x * WIDTH, (1 - party.y) * HEIGHT];
    page.drawLine({ start: { x: x - 102, y }, end: { x: x + 102, y }, thickness: 0.6 });
    centred(party.role, x, y - 14, 10);
  }
  return Buffer.from(await pdf.save());
}
