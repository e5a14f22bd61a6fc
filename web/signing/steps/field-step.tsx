import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { LIMITS } from '../../../src/domain/limits';
import { Button } from '../../ui/button';
import { Checkbox, TextField } from '../../ui/fields';
import type { Field } from '../api';
import { isFilled } from '../entries';
import { explain } from '../refusal';
import type { Task } from '../tasks';
import { useAnswerCheck } from '../unfit-text';
import { useWork } from '../work';
import { Step } from './step';

/** A text field, a checkbox or an optional date, at a size that a finger can work with. */
export function FieldStep({ task }: { task: Task }): ReactNode {
  const { t } = useTranslation();
  const { draft, tasks, answer, settle } = useWork();
  const [tried, setTried] = useState(false);
  const field = task.fields[0] as Field;
  const asked = tasks.filter(({ kind }) => kind === 'field');
  const filled = isFilled(field, draft);
  const missing = field.required && !filled;
  const check = useAnswerCheck(field, () => settle(task));
  const control = {
    'data-autofocus': true,
    label: field.label ?? t(`field.${field.type}.label`),
    error: tried && missing ? t(`field.${field.type}.missing`) : check.refusal && explain(check.refusal, t),
  };
  return (
    <Step
      title={t(`field.${field.type}.title`)}
      description={t(field.required ? 'field.required' : 'field.optional', {
        page: field.page,
        number: asked.indexOf(task) + 1,
        total: asked.length,
      })}
      onSubmit={() => (missing ? setTried(true) : check.run())}
      actions={
        <Button type="submit" size="lg" busy={check.busy}>
          {t(field.required || filled ? 'next.continue' : 'skip')}
        </Button>
      }
    >
      {field.type === 'text' ? (
        <TextField
          {...control}
          value={String(draft.values[field.id] ?? '')}
          maxLength={LIMITS.fieldTextLength}
          dir="auto"
          enterKeyHint="next"
          onChange={({ target }) => answer(field.id, target.value)}
        />
      ) : (
        <Checkbox {...control} checked={filled} onChange={({ target }) => answer(field.id, target.checked)} />
      )}
    </Step>
  );
}
