import { FileKey, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Alert } from '../../../ui/alert';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Fact, Facts } from '../../../ui/facts';
import { FieldError } from '../../../ui/fields';
import { FileButton } from '../../../ui/file-button';
import { type Answer, api } from '../../kit/api';
import { ConfirmDialog, FormDialog } from '../../kit/dialogs';
import { Page, Section } from '../../kit/page';
import { PasswordField } from '../../kit/password-field';
import { useAction, useApi } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { useRefusalMessages } from '../../kit/refusal-messages';
import { Loaded } from '../../kit/states';
import { useTimes } from '../../kit/times';
import { useSettingsText } from '../messages';
import { useText } from './messages';

export function CertificatePage(): ReactNode {
  const t = useText();
  const words = useSettingsText();
  const status = useApi('GET /certificate');
  const [open, setOpen] = useState<'upload' | 'remove' | null>(null);
  const onClose = (): void => setOpen(null);
  const actions = (
    <>
      {status.data?.uploaded && (
        <Button variant="secondary" onClick={() => setOpen('remove')}>
          {t('remove')}
        </Button>
      )}
      <Button icon={Upload} onClick={() => setOpen('upload')}>
        {t('upload')}
      </Button>
    </>
  );
  return (
    <Page title={words('tabs.certificate')} description={t('lead')} actions={actions}>
      <Loaded from={status}>{(shown) => <Status {...shown} />}</Loaded>
      {open === 'upload' && <UploadDialog version={status.data?.version} onClose={onClose} />}
      {open === 'remove' && <RemoveDialog version={status.data?.version} onClose={onClose} />}
    </Page>
  );
}

function Status({
  inUse,
  selfIssued,
  uploaded,
  timestampAuthority: host,
  stamped,
}: Answer<'GET /certificate'>): ReactNode {
  const t = useText();
  const times = useTimes();
  return (
    <>
      {uploaded && uploaded.state !== 'valid' && (
        <Alert tone="danger" title={t(`setAside.${uploaded.state}`, { name: uploaded.subject })} />
      )}
      <Section
        title={t('inUse')}
        actions={<Badge tone={selfIssued ? 'warning' : 'success'}>{t(selfIssued ? 'selfIssued' : 'own')}</Badge>}
      >
        {selfIssued && (
          <Alert tone="warning" title={t('selfIssuedTitle')} className="mb-5">
            <p>{t('selfIssuedBody')}</p>
            <a href="/.well-known/chancela/ca.pem" download className="link mt-1 inline-block py-1">
              {t('authority')}
            </a>
          </Alert>
        )}
        <Facts className="-my-2.5 wrap-anywhere">
          <Fact label={t('subject')}>{inUse.subject}</Fact>
          <Fact label={t('issuer')}>{inUse.issuer}</Fact>
          <Fact label={t('validity')}>
            {t('period', { from: times.date(inUse.notBefore), to: times.date(inUse.notAfter) })}
          </Fact>
          <Fact label={t('serial')}>
            <code className="text-[0.8125rem]">{inUse.serialNumber}</code>
          </Fact>
          <Fact label="SHA-256">
            <code className="text-[0.8125rem]">{inUse.sha256}</code>
          </Fact>
        </Facts>
      </Section>
      <Section
        title={t('time')}
        actions={<Badge tone={stamped ? 'success' : 'warning'}>{t(stamped ? 'stamped' : 'unstamped')}</Badge>}
      >
        <p className="-mt-2 max-w-3xl text-sm/relaxed">
          {host ? t(stamped ? 'timeStamped' : 'timeUnsuited', { host }) : t('timeOwn')}
        </p>
      </Section>
    </>
  );
}

interface DialogProps {
  version?: number;
  onClose: () => void;
}

function UploadDialog({ version, onClose }: DialogProps): ReactNode {
  const t = useText();
  const refusals = useRefusalMessages();
  const [file, setFile] = useState<File | null>(null);
  const [password, setPassword] = useState('');
  function send(): Promise<unknown> {
    const upload = new FormData();
    upload.append('password', password);
    if (file) upload.append('file', file);
    return api('PUT /certificate', { upload, version });
  }
  const action = useAction(send, { done: t('uploaded'), onDone: onClose });
  const errorOf = useFieldError(action.error);
  const fileError = action.error?.code === 'file_too_large' ? refusals('certificate_unreadable') : errorOf('file');
  function choose(chosen: File): void {
    setFile(chosen);
    action.reset();
  }
  return (
    <FormDialog
      title={t('upload')}
      description={t('uploadLead')}
      submit={t('submit')}
      action={action}
      disabled={!file}
      unsaved={file !== null}
      fields={['file', 'password']}
      onClose={onClose}
    >
      <div>
        <div className="flex flex-wrap items-center gap-3 rounded-xl border border-dashed border-line-strong p-3">
          <FileButton variant="secondary" size="sm" icon={FileKey} accept=".pfx,.p12" onFile={choose}>
            {t('pick')}
          </FileButton>
          <span aria-live="polite" className="min-w-0 text-sm text-muted wrap-anywhere">
            {file?.name ?? t('noFile')}
          </span>
        </div>
        {fileError && <FieldError>{fileError}</FieldError>}
      </div>
      <PasswordField
        label={t('password')}
        autoComplete="off"
        error={errorOf('password')}
        value={password}
        onChange={({ target }) => setPassword(target.value)}
      />
    </FormDialog>
  );
}

function RemoveDialog({ version, onClose }: DialogProps): ReactNode {
  const t = useText();
  const remove = useAction(() => api('DELETE /certificate', { version }), { done: t('removed'), onDone: onClose });
  return (
    <ConfirmDialog
      danger
      title={t('removeTitle')}
      description={t('removeLead')}
      submit={t('remove')}
      action={remove}
      onClose={onClose}
    />
  );
}
