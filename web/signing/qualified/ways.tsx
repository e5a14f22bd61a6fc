import { Cloud, FileKey } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CloudProvider } from '../credential';
import { useCertificateText } from './messages';

interface WaysProps {
  providers: CloudProvider[];
  /** Null for a file. */
  chosen: CloudProvider | null;
  onChoose: (provider: CloudProvider | null) => void;
}

/** Where the signer's certificate is. */
export function Ways({ providers, chosen, onChoose }: WaysProps): ReactNode {
  const t = useCertificateText();
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-sm font-medium">{t('certificate.where')}</legend>
      <div className="divide-y divide-line overflow-hidden rounded-xl border border-line">
        {[null, ...providers].map((provider) => {
          const Icon = provider ? Cloud : FileKey;
          return (
            <label
              key={provider?.id ?? ''}
              className="flex min-h-12 cursor-pointer items-center gap-[12px] px-[14px] py-2 has-checked:bg-accent-soft"
            >
              <input
                type="radio"
                name="way"
                className="size-[20px] shrink-0 accent-accent"
                checked={provider?.id === chosen?.id}
                onChange={() => onChoose(provider)}
              />
              <span className="min-w-0 flex-1 font-medium">
                {provider?.name ?? t('certificate.file')}{' '}
                <span className="text-sm font-normal text-muted">
                  {t(provider ? 'certificate.inCloud' : 'certificate.fileKinds')}
                </span>
              </span>
              <Icon aria-hidden className="size-[20px] shrink-0 text-muted" />
            </label>
          );
        })}
      </div>
    </fieldset>
  );
}
