import type { ReactNode } from 'react';
import { TextField } from '../../../ui/fields';
import { Disclosure } from '../../kit/disclosure';
import type { Form } from '../../kit/form';
import { useText } from './messages';

export interface ReceiverValues {
  secret: string;
  headerPrefix: string | null;
}

interface Props {
  form: Pick<Form<ReceiverValues>, 'values' | 'bind'>;
  isNew: boolean;
  isEndpoint: boolean;
  errorOf: (param: string) => string | null;
}

/** What a receiver that was written for another service needs. */
export function ExistingReceiver({ form, isNew, isEndpoint, errorOf }: Props): ReactNode {
  const t = useText();
  const needed = Boolean(form.values.headerPrefix || errorOf('secret') || errorOf('headerPrefix'));
  return (
    <Disclosure summary={t('existing.title')} needed={needed}>
      <div className="grid items-start gap-4 sm:grid-cols-2">
        <TextField
          autoComplete="off"
          spellCheck={false}
          label={t('existing.secret')}
          hint={t(isNew ? 'existing.secretNew' : 'existing.secretKept')}
          error={errorOf('secret')}
          {...form.bind('secret')}
        />
        {isEndpoint && (
          <TextField
            autoComplete="off"
            spellCheck={false}
            placeholder="X-Chancela"
            label={t('existing.prefix')}
            hint={t('existing.prefixHint')}
            error={errorOf('headerPrefix')}
            {...form.bind('headerPrefix')}
          />
        )}
      </div>
    </Disclosure>
  );
}
