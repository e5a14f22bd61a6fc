import { Mail, MessageCircle } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Alert } from '../../ui/alert';
import { Button } from '../../ui/button';
import { MaskedField } from '../../ui/masked-field';
import { digitsOf, maskDate } from '../../ui/masks';
import { api } from '../api';
import { useChannelWords } from '../channel';
import { useLink } from '../link';
import { useSigningText } from '../messages';
import { CODE_LENGTH, hasNone, identityProblems } from '../problems';
import { RefusalAlert, useExplain } from '../refusal';
import type { Task } from '../tasks';
import { useAction } from '../use-action';
import { useWork } from '../work';
import { CpfField } from './cpf-field';
import { useStepText } from './messages';
import { Step } from './step';
import { useCodeTrouble } from './use-code-trouble';

export const CODE_REFUSALS = ['code_invalid', 'code_expired', 'too_many_attempts'];

const maskCode = (text: string): string => digitsOf(text).slice(0, CODE_LENGTH);

export function IdentityStep({ task }: { task: Task }): ReactNode {
  const t = useStepText();
  const explain = useExplain();
  const common = useSigningText();
  const { signing, learn } = useLink();
  const { statement, setback, state, open, settle } = useWork();
  const via = useChannelWords();
  const Icon = via.context ? MessageCircle : Mail;
  const sending = useAction();
  const trouble = useCodeTrouble();
  const [tried, setTried] = useState(false);
  const [resent, setResent] = useState(false);
  const codeInput = useRef<HTMLInputElement>(null);
  const { code_destination: destination, code_sent_at: sentAt } = signing.signer;
  useEffect(() => {
    if (sentAt) codeInput.current?.focus();
  }, [sentAt]);

  function sendCode(): void {
    const send = async (): Promise<void> => {
      await api.sendCode();
      state({ code: '' });
      open(task.id);
      setResent(sentAt !== null);
      const fresh = { code_sent_at: new Date().toISOString(), code_failed: undefined, code_delayed: undefined };
      learn({ signer: { ...signing.signer, ...fresh } });
    };
    setResent(false);
    void sending.run(send);
  }

  if (!sentAt) {
    return (
      <Step
        title={t('identity.title')}
        description={t('identity.before', via)}
        onSubmit={sendCode}
        actions={
          <Button type="submit" size="lg" busy={sending.busy}>
            {t('identity.send')}
          </Button>
        }
      >
        <p className="flex items-center gap-3 rounded-xl bg-accent-soft p-[16px] font-medium">
          <Icon aria-hidden className="size-[20px] shrink-0 text-accent" />
          <span className="min-w-0">{destination}</span>
        </p>
        <RefusalAlert error={sending.error ?? setback} />
      </Step>
    );
  }

  const problems = identityProblems(statement);
  const shown = tried ? problems : {};
  const codeRefusal = setback && CODE_REFUSALS.includes(setback.code) ? setback : null;
  return (
    <Step
      title={t('identity.title')}
      description={trouble ? undefined : t('identity.sent', { destination, ...via })}
      onSubmit={() => (hasNone(problems) ? settle(task) : setTried(true))}
      actions={
        <Button type="submit" size="lg">
          {common('next.continue')}
        </Button>
      }
    >
      {trouble === 'failed' && (
        <Alert tone="danger">{t('identity.failed', { destination, sender: signing.envelope.sender, ...via })}</Alert>
      )}
      {trouble === 'delayed' && <Alert tone="warning">{t('identity.delayed', { destination })}</Alert>}
      <RefusalAlert error={sending.error ?? (codeRefusal ? null : setback)} />
      <div>
        <MaskedField
          ref={codeInput}
          data-autofocus
          label={t('identity.code')}
          className="[&_input]:text-xl [&_input]:font-semibold [&_input]:tracking-[0.3em] [&_input]:tabular-nums"
          autoComplete="one-time-code"
          mask={maskCode}
          value={statement.code}
          error={codeRefusal ? explain(codeRefusal) : shown.code && t(shown.code)}
          onChange={(code) => state({ code })}
        />
        <p className="text-sm text-muted">
          <span role="status">{!trouble && t(resent ? 'identity.resent' : 'identity.notArrived', via)}</span>{' '}
          <button type="button" className="link min-h-9" aria-disabled={sending.busy} onClick={sendCode}>
            {t('identity.resend')}
          </button>
        </p>
      </div>
      <CpfField problem={shown.cpf} />
      <MaskedField
        label={t('identity.birthDate')}
        placeholder={t('identity.dateShape')}
        autoComplete="bday"
        mask={maskDate}
        value={statement.birthDate}
        error={shown.birthDate && t(shown.birthDate)}
        onChange={(birthDate) => state({ birthDate })}
      />
    </Step>
  );
}
