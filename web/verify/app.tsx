import { type ReactNode, useState } from 'react';
import { Alert } from '../ui/alert';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { LanguageSwitch } from '../ui/language-switch';
import { Logo } from '../ui/logo';
import { FileCheck } from './file-check';
import { useText } from './messages';
import { Fingerprints, RecordSummary, Signers } from './record';
import { codeInAddress, type Inquiry, useInquiry } from './use-inquiry';

export function App(): ReactNode {
  const t = useText();
  const inquiry = useInquiry();
  const { record, failure } = inquiry;
  return (
    <>
      <title>{t('title')}</title>
      <header className="border-b border-line bg-white">
        <div className="mx-auto flex max-w-2xl flex-wrap items-center justify-between py-[6px] pr-[8px] pl-[16px] sm:py-[10px]">
          <Logo />
          <LanguageSwitch />
        </div>
      </header>
      <main className="mx-auto max-w-2xl space-y-4 px-[12px] pt-[16px] pb-12 sm:pt-10">
        {record ? <RecordSummary record={record} /> : <CodeForm inquiry={inquiry} />}
        {failure && <Alert tone="danger">{t(`failures.${failure}`)}</Alert>}
        <FileCheck inquiry={inquiry} />
        {record && (
          <>
            {record.signers.length > 0 && <Signers record={record} />}
            <Fingerprints files={record.files} />
            <p className="pt-2 text-center">
              <a href="/verify" className="link">
                {t('another')}
              </a>
            </p>
          </>
        )}
      </main>
    </>
  );
}

function CodeForm({ inquiry: { busy, codeProblem, checkCode } }: { inquiry: Inquiry }): ReactNode {
  const t = useText();
  const [code, setCode] = useState(codeInAddress);
  return (
    <>
      <div className="px-[8px] py-3 text-center sm:pb-5">
        <h1 className="text-2xl/tight text-balance sm:text-3xl/tight">{t('title')}</h1>
        <p className="mt-2 text-pretty text-muted">{t('lead')}</p>
      </div>
      <form
        className="card flex flex-col gap-3 p-[20px] sm:flex-row sm:items-start sm:p-7"
        onSubmit={(event) => {
          event.preventDefault();
          checkCode(code);
        }}
      >
        <TextField
          label={t('code.label')}
          hint={t('code.hint')}
          error={codeProblem && t(`code.${codeProblem}`)}
          className="min-w-0 flex-1 [&_input]:font-mono [&_input]:tracking-wider [&_input]:uppercase"
          placeholder="XXXX-XXXX-XXXX-XXXX"
          autoCapitalize="characters"
          autoComplete="off"
          spellCheck={false}
          value={code}
          onChange={({ target }) => setCode(target.value)}
        />
        <Button type="submit" className="sm:mt-6.5" busy={busy === 'code'}>
          {t('code.submit')}
        </Button>
      </form>
    </>
  );
}
