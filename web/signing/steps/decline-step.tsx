import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../src/domain/limits';
import { Alert } from '../../ui/alert';
import { Button } from '../../ui/button';
import { TextArea } from '../../ui/fields';
import { RequestError } from '../../ui/request';
import { api } from '../api';
import { useLink } from '../link';
import { RefusalAlert } from '../refusal';
import { useAction } from '../use-action';
import { useWork } from '../work';
import { useStepText } from './messages';
import { Step } from './step';

export function DeclineStep(): ReactNode {
  const t = useStepText();
  const { end } = useLink();
  const { statement, state, close } = useWork();
  const { busy, error, run } = useAction();
  const [tried, setTried] = useState(false);
  const reason = statement.declineReason.trim();

  async function decline(): Promise<void> {
    await api.decline(reason);
    end(new RequestError('envelope_declined', null, { by_you: true }));
  }

  return (
    <Step
      title={t('decline.title')}
      onSubmit={() => (reason ? run(decline) : setTried(true))}
      actions={
        <>
          <Button variant="secondary" size="lg" onClick={close}>
            {t('decline.back')}
          </Button>
          <Button type="submit" variant="danger" size="lg" busy={busy}>
            {t('decline.confirm')}
          </Button>
        </>
      }
    >
      <Alert tone="warning">{t('decline.warning')}</Alert>
      <TextArea
        label={t('decline.reason')}
        rows={3}
        maxLength={LIMITS.reasonLength}
        value={statement.declineReason}
        error={tried && !reason ? t('decline.reasonMissing') : null}
        onChange={({ target }) => state({ declineReason: target.value })}
      />
      <RefusalAlert error={error} />
    </Step>
  );
}
