import { Download, ExternalLink, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClasses } from '../../../ui/button';
import { FileButton } from '../../../ui/file-button';
import { type Field, urls } from '../../api';
import { usualTool } from '../../entries';
import { useLink } from '../../link';
import { Step } from '../../steps/step';
import { useWork } from '../../work';
import { qualifiedApi } from '../api';
import { useElsewhereText } from './messages';
import { Setback, useAttempt } from './refusal';
import { OthersTurn, OwnTurn, useFreshStanding } from './turn';

const GOV_BR_SIGNER = 'https://assinador.iti.br';

export function BringStep(): ReactNode {
  const t = useElsewhereText();
  const { signing, learn } = useLink();
  const { draft, edit } = useWork();
  const { busy, attempt } = useAttempt();
  const tool = draft.tool ?? usualTool(signing);
  const otherTool = tool === 'govBr' ? 'token' : 'govBr';
  useFreshStanding();
  const bring = (file: File): void => attempt(async () => learn({ receipt: await qualifiedApi.bringFile(file) }));

  return (
    <Step
      title={t(`${tool}.title`)}
      description={t('bring.about')}
      actions={
        <FileButton accept="application/pdf,.pdf" size="lg" icon={Upload} busy={busy} onFile={bring}>
          {t('bring.send')}
        </FileButton>
      }
    >
      <OthersTurn />
      {!busy && <Setback />}
      <ol className="list-decimal space-y-3 pl-5 text-sm marker:font-semibold marker:text-accent">
        <li>
          {t(`${tool}.open`)}
          {tool === 'govBr' && (
            <a
              href={GOV_BR_SIGNER}
              target="_blank"
              rel="noreferrer"
              className={`${buttonClasses({ variant: 'secondary' })} mt-2 w-full`}
            >
              <ExternalLink aria-hidden className="size-[1.15em] shrink-0" />
              {t('govBr.go')}
            </a>
          )}
        </li>
        <li>
          {t(`${tool}.sign`)} <Where field={signing.fields.find(({ required }) => required)} />
        </li>
        <li>{t(`${tool}.save`)}</li>
      </ol>
      <OwnTurn />
      <div className="flex flex-wrap items-center justify-between gap-x-4 text-sm *:min-h-10">
        <a href={urls.toSign} download className="link inline-flex items-center gap-2">
          <Download aria-hidden className="size-4 shrink-0" />
          {t('bring.again')}
        </a>
        {signing.external?.accepts_gov_br && (
          <button type="button" className="link text-left" onClick={() => edit({ tool: otherTool })}>
            {t(`${otherTool}.instead`)}
          </button>
        )}
      </div>
    </Step>
  );
}

/** Signing programs may not show a blank field, so its place is told in words. */
function Where({ field }: { field: Field | undefined }): ReactNode {
  const t = useElsewhereText();
  if (!field) return null;
  const third = (middle: number): 0 | 1 | 2 => (middle < 0.4 ? 0 : middle > 0.6 ? 2 : 1);
  const row = (['top', 'middle', 'bottom'] as const)[third(field.y + field.height / 2)];
  const column = (['left', 'centre', 'right'] as const)[third(field.x + field.width / 2)];
  return (
    <strong className="font-semibold">
      {t('bring.where', { page: field.page, row: t(`place.${row}`), column: t(`place.${column}`) })}
    </strong>
  );
}
