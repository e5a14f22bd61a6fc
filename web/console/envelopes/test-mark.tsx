import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { Alert } from '../../ui/alert';
import { defineMessages } from '../../ui/text';

export const useTestText = defineMessages(
  'test-mode',
  {
    mark: 'Teste',
    title: 'Envelope de teste, sem valor legal',
    body: 'Foi criado com uma chave de teste. As mensagens dele ficam na caixa de saída local, e ele não conta na cota nem nos números da página inicial.',
    envelopes: 'Chave de teste',
    see: 'Ver envelopes de teste',
    key: 'Chave de teste',
    keyHint:
      'Para desenvolver: os envelopes levam marca d’água, não chegam a ninguém e não contam na cota. Não dá para mudar depois.',
  },
  {
    mark: 'Test',
    title: 'A test envelope, with no legal value',
    body: 'A test key created it. Its messages stay in the local outbox, and it counts neither against the quota nor in the home page’s figures.',
    envelopes: 'Test key',
    see: 'See test envelopes',
    key: 'Test key',
    keyHint:
      'For development: its envelopes are watermarked, reach no one and count against no quota. This can’t be changed later.',
  },
);

/** Shaped unlike a status, so that it is not read as one. */
export function TestMark(): ReactNode {
  const t = useTestText();
  return (
    <span className="inline-flex shrink-0 items-center gap-1 rounded-md bg-warning px-1.5 text-xs/5 font-semibold text-white">
      <FlaskConical aria-hidden className="size-3" />
      {t('mark')}
    </span>
  );
}

export function TestNotice(): ReactNode {
  const t = useTestText();
  return (
    <Alert tone="warning" title={t('title')}>
      {t('body')}
    </Alert>
  );
}
