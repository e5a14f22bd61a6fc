export const SAMPLE_TITLE = 'Contrato de exemplo';

const CLAUSES = [
  [
    '1. Objeto',
    'Este documento serve apenas para experimentar a assinatura eletrônica. Ele não cria',
    'direitos nem obrigações para quem o assina.',
  ],
  [
    '2. Como assinar',
    'Cada parte recebe um link só seu, lê o documento, desenha ou digita a assinatura e',
    'confirma. Não é preciso criar conta nem instalar nada.',
  ],
  [
    '3. O que acontece depois',
    'Quando todos assinam, as assinaturas são aplicadas nesta página, uma folha de verificação',
    'é acrescentada ao final e o arquivo é certificado. Qualquer alteração posterior aparece',
    'em um leitor de PDF.',
  ],
];

/** One A4 page in the standard fonts, small enough to write out without the PDF library or a worker. */
export function sampleContract(): Buffer {
  const clauses = CLAUSES.map(
    ([heading, ...lines]) =>
      `T* T* /Bold 12 Tf (${heading}) ' /Text 11 Tf ${lines.map((line) => `(${line}) '`).join(' ')}`,
  );
  const content = `BT 17 TL 64 750 Td /Bold 22 Tf (${SAMPLE_TITLE}) Tj ${clauses.join('\n')} ET`;
  const font = (name: string): string =>
    `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R /Lang (pt-BR) >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /Text 5 0 R /Bold 6 0 R >> >> >>',
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    font('Helvetica'),
    font('Helvetica-Bold'),
  ];
  let file = '%PDF-1.7\n%âãÏÓ\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, body] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${body}\nendobj\n`;
  }
  return Buffer.from(
    `${file}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`,
    'latin1',
  );
}
