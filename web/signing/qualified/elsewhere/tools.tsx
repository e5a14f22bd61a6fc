import type { ReactNode } from 'react';
import type { Tool } from '../../entries';
import { useLink } from '../../link';
import { useWork } from '../../work';
import { useElsewhereText } from './messages';

const TOOLS: Tool[] = ['govBr', 'token'];

/** It only picks the instructions: the file that comes back says what signed it. */
export function Tools(): ReactNode {
  const t = useElsewhereText();
  const { draft, edit } = useWork();
  if (!useLink().signing.external?.accepts_gov_br) return null;
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-sm font-medium">{t('take.how')}</legend>
      <div className="divide-y divide-line overflow-hidden rounded-xl border border-line">
        {TOOLS.map((tool) => (
          <label
            key={tool}
            className="flex min-h-12 cursor-pointer items-center gap-[12px] px-[14px] py-2 has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name="tool"
              className="size-[20px] shrink-0 accent-accent"
              checked={tool === draft.tool}
              onChange={() => edit({ tool })}
            />
            <span className="min-w-0 flex-1 font-medium">
              {t(`${tool}.name`)} <span className="block text-sm font-normal text-muted">{t(`${tool}.needs`)}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
