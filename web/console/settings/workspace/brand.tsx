import { ImageUp } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { readColour } from '../../../../src/domain/input/colour';
import { applyBrandColor } from '../../../ui/brand';
import { Button, buttonClasses } from '../../../ui/button';
import { Field, FieldError } from '../../../ui/fields';
import { FileButton } from '../../../ui/file-button';
import { type Answer, api } from '../../kit/api';
import type { Form } from '../../kit/form';
import { Section } from '../../kit/page';
import { useAction } from '../../kit/queries';
import { useRefusalText } from '../../kit/refusal';
import { useText } from './messages';

export type Workspace = Answer<'GET /workspace'>;

const DEFAULT_COLOUR = '#0f5c4d';

/** The logo is saved at once, and whatever else was typed stays as it is. */
export function LogoField({ form }: { form: Form<Workspace> }): ReactNode {
  const t = useText();
  const textOf = useRefusalText();
  const { version, rebase, values } = form;
  function send(file: File | null): Promise<unknown> {
    if (!file) return api('DELETE /workspace/logo', { version });
    const upload = new FormData();
    upload.append('file', file);
    return api('PUT /workspace/logo', { version, upload });
  }
  const { run, busy, error } = useAction(send, { form: { reset: rebase, rebase } });
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-sm font-medium">{t('logo')}</legend>
      <div className="flex flex-wrap items-center gap-3">
        <div className="grid h-16 w-40 place-items-center rounded-lg border border-dashed border-line-strong text-sm text-muted">
          {values.logoUrl ? <img src={values.logoUrl} alt={t('logo')} className="max-h-12 max-w-36" /> : t('noLogo')}
        </div>
        <FileButton
          variant="secondary"
          size="sm"
          icon={ImageUp}
          accept=".png,.jpg,.jpeg,.webp,.gif,.svg"
          busy={busy}
          onFile={run}
        >
          {t('uploadLogo')}
        </FileButton>
        {values.logoUrl && (
          <Button variant="ghost" size="sm" onClick={() => run(null)}>
            {t('removeLogo')}
          </Button>
        )}
      </div>
      <p className="mt-1.5 text-sm text-muted">{t('logoHint')}</p>
      {error && <FieldError>{error.code === 'file_too_large' ? t('logoTooLarge') : textOf(error)}</FieldError>}
    </fieldset>
  );
}

export function ColourField({ form, error }: { form: Form<Workspace>; error: string | null }): ReactNode {
  const t = useText();
  const field = form.bind('brandColor');
  return (
    <Field label={t('colour')} hint={t('colourHint')} error={error}>
      {(control) => (
        <div className="flex max-w-52 gap-2">
          <input
            type="color"
            aria-label={t('pickColour')}
            className="size-11 shrink-0 cursor-pointer rounded-lg border border-line-strong p-1"
            value={readColour(field.value) ?? DEFAULT_COLOUR}
            onChange={field.onChange}
          />
          <input
            className="control font-mono"
            placeholder={DEFAULT_COLOUR}
            spellCheck={false}
            {...control}
            {...field}
          />
        </div>
      )}
    </Field>
  );
}

/** A sketch of the signing page, which follows the form as it is typed. */
export function BrandPreview({ name, logoUrl, brandColor }: Workspace): ReactNode {
  const t = useText();
  const sketch = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (sketch.current) applyBrandColor(readColour(brandColor ?? ''), sketch.current);
  }, [brandColor]);
  return (
    <Section title={t('preview')}>
      <div
        ref={sketch}
        aria-hidden
        className="mx-auto max-w-xs overflow-hidden rounded-xl border border-line bg-sunken"
      >
        <div className="flex items-center gap-2 border-b border-line bg-white px-3 py-2 text-sm font-semibold">
          {logoUrl ? (
            <img src={logoUrl} alt="" className="h-7 max-w-24 shrink-0 object-contain" />
          ) : (
            <span className="grid size-7 shrink-0 place-items-center rounded-lg bg-accent text-white">
              {[...name][0]?.toUpperCase()}
            </span>
          )}
          <span className="truncate">{name}</span>
        </div>
        <div className="m-4 space-y-2 bg-white p-4 shadow-sheet">
          <p className="pb-1 text-xs font-semibold">{t('previewTitle')}</p>
          {['w-full', 'w-11/12', 'w-2/3'].map((width) => (
            <div key={width} className={`h-1.5 rounded-full bg-line ${width}`} />
          ))}
          <div className="mt-4 h-8 w-1/2 rounded-md border border-dashed border-accent bg-accent-soft" />
        </div>
        <div className="border-t border-line bg-white p-3">
          <span className={buttonClasses({ size: 'sm', className: 'pointer-events-none w-full' })}>
            {t('previewButton')}
          </span>
        </div>
      </div>
    </Section>
  );
}
