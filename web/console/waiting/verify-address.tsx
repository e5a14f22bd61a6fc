import { MailCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Alert } from '../../ui/alert';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/fields';
import { type Answer, api } from '../kit/api';
import { standingOf } from '../kit/mail-standing';
import { Section } from '../kit/page';
import { useAction } from '../kit/queries';
import { RefusalAlert, useFieldError } from '../kit/refusal';
import { useSession } from '../kit/session';
import { SubmitForm } from '../kit/submit-form';
import { useTroubleText } from '../kit/troubles';
import { useText } from './messages';

const ASKED = 'address code asked';

type CodeMail = NonNullable<Answer<'GET /waiting'>['codeMail']>;

function MailTrouble({ mail }: { mail: CodeMail }): ReactNode {
  const t = useText();
  const troubleText = useTroubleText();
  const standing = standingOf(mail);
  if (standing !== 'retrying' && mail.status !== 'failed') return null;
  return (
    <Alert tone="danger" title={t(standing === 'retrying' ? 'verify.delayed' : 'verify.undelivered')}>
      {mail.serverReply && troubleText(mail.serverReply)}
    </Alert>
  );
}

export function VerifyAddress({ mail }: { mail: CodeMail | null }): ReactNode {
  const t = useText();
  const { user, installation } = useSession();
  // Fetching the code, from a mail app or the local outbox, leaves this screen.
  const [asked, setAsked] = useState(sessionStorage.getItem(ASKED) === user.id);
  const [code, setCode] = useState('');
  const send = useAction(() => api('POST /profile/address-code'), {
    done: t('verify.sent'),
    onDone() {
      sessionStorage.setItem(ASKED, user.id);
      setAsked(true);
    },
  });
  const verify = useAction(() => api('POST /profile/address-verification', { body: { code } }), {
    done: t('verify.done'),
    onDone: () => sessionStorage.removeItem(ASKED),
  });
  const errorIn = useFieldError(verify.error);
  return (
    <Section title={t('verify.title')} description={t('verify.body', user)} className="max-w-2xl">
      <SubmitForm action={verify} className="space-y-4">
        {installation.localOutbox && <Alert>{t('verify.outbox')}</Alert>}
        {asked && (
          <TextField
            autoFocus
            inputMode="numeric"
            autoComplete="one-time-code"
            className="[&_input]:max-w-44"
            label={t('verify.code')}
            hint={!installation.localOutbox && t('verify.hint', user)}
            error={errorIn('code')}
            value={code}
            onChange={({ target }) => setCode(target.value)}
          />
        )}
        {mail && <MailTrouble mail={mail} />}
        <RefusalAlert error={send.error ?? verify.error} except={['code']} />
        <div className="flex flex-wrap gap-2">
          {asked && (
            <Button type="submit" busy={verify.busy}>
              {t('verify.confirm')}
            </Button>
          )}
          <Button variant={asked ? 'ghost' : 'primary'} icon={MailCheck} busy={send.busy} onClick={() => send.run()}>
            {t(asked ? 'verify.again' : 'verify.send')}
          </Button>
        </div>
      </SubmitForm>
    </Section>
  );
}
