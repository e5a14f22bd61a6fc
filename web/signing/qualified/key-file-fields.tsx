import { Eye, EyeOff, FileKey, LockKeyhole, Upload } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { IconButton } from '../../ui/button';
import { Field, FieldError } from '../../ui/fields';
import { FileButton } from '../../ui/file-button';
import { useStepText } from '../steps/messages';
import { useCertificateText } from './messages';

interface KeyFileFieldsProps {
  file: File | null;
  password: string;
  fileError: string | null;
  passwordError: string | null;
  onFile: (file: File) => void;
  onPassword: (password: string) => void;
}

export function KeyFileFields(props: KeyFileFieldsProps): ReactNode {
  const { file, password, fileError, passwordError, onFile, onPassword } = props;
  const t = useCertificateText();
  const step = useStepText();
  const [revealed, setRevealed] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (file) input.current?.focus();
  }, [file]);
  useEffect(() => {
    if (!passwordError) return;
    input.current?.focus();
    input.current?.select();
  }, [passwordError]);

  // Phones grey out files of a type that they do not know, so none is asked for.
  const picker = { accept: '', onFile };
  return (
    <>
      <div>
        {file ? (
          <div className="flex items-center gap-[10px] rounded-xl border border-line bg-paper p-[8px] pl-[14px]">
            <FileKey aria-hidden className="size-[20px] shrink-0 text-accent" />
            <span className="min-w-0 flex-1 truncate text-sm font-medium">{file.name}</span>
            <FileButton {...picker} variant="ghost" size="sm" aria-label={t('certificate.replaceFile')}>
              {step('confirm.change')}
            </FileButton>
          </div>
        ) : (
          <FileButton {...picker} variant="secondary" size="lg" icon={Upload} className="w-full border-dashed">
            {t('certificate.chooseFile')}
          </FileButton>
        )}
        {fileError && <FieldError>{fileError}</FieldError>}
      </div>
      {file && (
        <Field label={t('certificate.password')} error={passwordError}>
          {(control) => (
            <div className="relative">
              <input
                {...control}
                ref={input}
                type={revealed ? 'text' : 'password'}
                className="control pr-[46px]"
                autoComplete="off"
                autoCapitalize="none"
                autoCorrect="off"
                // Some browsers send what they check for spelling to a server.
                spellCheck={false}
                value={password}
                onChange={({ target }) => onPassword(target.value)}
              />
              <IconButton
                icon={revealed ? EyeOff : Eye}
                label={t(revealed ? 'certificate.hide' : 'certificate.reveal')}
                className="absolute inset-y-0 right-[2px] my-auto"
                onClick={() => setRevealed(!revealed)}
              />
            </div>
          )}
        </Field>
      )}
      <p className="flex gap-2 text-sm text-muted">
        <LockKeyhole aria-hidden className="mt-0.5 size-4 shrink-0" />
        {t('certificate.staysHere')}
      </p>
    </>
  );
}
