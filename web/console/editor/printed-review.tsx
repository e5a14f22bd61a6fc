import { type ReactNode, useState } from 'react';
import { Alert } from '../../ui/alert';
import type { Envelope } from '../envelopes/types';
import { type Answer, api } from '../kit/api';
import { FormDialog } from '../kit/dialogs';
import { useAction } from '../kit/queries';
import { type Typed, VariableField } from '../templates/variable-field';
import { useWordText } from '../templates/word-messages';
import { drafts } from './draft';
import { GoToStep } from './review-parts';

type Printed = Pick<Answer<'POST /envelopes/:id/rehearsal'>, 'leftovers' | 'filling'>;

/** What the pages say that the sender may not mean, and the way to fill a template's draft again. */
export function PrintedReview({ envelope, leftovers, filling }: Printed & { envelope: Envelope }): ReactNode {
  const t = useWordText();
  const [refilling, setRefilling] = useState(false);
  const formerNames = filling?.formerNames ?? [];
  return (
    <>
      {leftovers.length > 0 && (
        <Alert tone="warning" title={t('leftovers')}>
          {leftovers.map((leftover) => (
            <p key={`${leftover.page} ${leftover.text}`} className="wrap-anywhere">
              {t('onPage', leftover)}
            </p>
          ))}
          <GoToStep step="files" />
        </Alert>
      )}
      {filling && (
        <Alert tone={formerNames.length > 0 ? 'warning' : 'info'}>
          {formerNames.map((former) => t('formerName', former)).join(' ') || t('fromTemplate')}{' '}
          <button type="button" className="link" onClick={() => setRefilling(true)}>
            {t('refill')}
          </button>
        </Alert>
      )}
      {filling && refilling && (
        <RefillDialog envelope={envelope} filling={filling} onClose={() => setRefilling(false)} />
      )}
    </>
  );
}

interface RefillProps {
  envelope: Envelope;
  filling: NonNullable<Printed['filling']>;
  onClose: () => void;
}

function RefillDialog({ envelope: { id, version }, filling: { variables }, onClose }: RefillProps): ReactNode {
  const t = useWordText();
  const [values, setValues] = useState(() => new Map<string, Typed>(variables.map(({ name, value }) => [name, value])));
  const action = useAction(
    async () => {
      const body = { variables: Object.fromEntries(values) };
      const refilled = await api('PUT /envelopes/:id/filling', { params: { id }, version, body });
      onClose();
      await drafts.show(refilled);
    },
    { refresh: false, done: t('refilled') },
  );
  return (
    <FormDialog
      wide
      title={t('refill')}
      description={t('refillHint')}
      action={action}
      fields={variables.map(({ name }) => `variables.${name}`)}
      onClose={onClose}
    >
      {variables.map((variable) => (
        <VariableField
          key={variable.name}
          variable={variable}
          value={values.get(variable.name)}
          error={action.error}
          onChange={(value) => setValues(new Map(values).set(variable.name, value))}
        />
      ))}
    </FormDialog>
  );
}
