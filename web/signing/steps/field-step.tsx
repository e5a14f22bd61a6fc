import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../src/domain/limits';
import { Button } from '../../ui/button';
import { Checkbox, TextField } from '../../ui/fields';
import type { Field } from '../api';
import { isFilled, type MarkType } from '../entries';
import { useSigningText } from '../messages';
import { useExplain } from '../refusal';
import type { Task } from '../tasks';
import { useAnswerCheck } from '../unfit-text';
import { useWork } from '../work';
import { useStepText } from './messages';
import { Step } from './step';

/** A text field, a checkbox or an optional date, at a size that a finger can work with. */
export function FieldStep({ task }: { task: Task }): ReactNode {
  const t = useStepText();
  const explain = useExplain();
  const common = useSigningText();
  const { draft, tasks, answer, settle } = useWork();
  const [tried, setTried] = useState(false);
  const field = task.fields[0] as Field;
  const type = field.type as Exclude<Field['type'], MarkType>;
  const asked = tasks.filter(({ kind }) => kind === 'field');
  const filled = isFilled(field, draft);
  const missing = field.required && !filled;
  const check = useAnswerCheck(field, () => settle(task));
  const control = {
    'data-autofocus': true,
    label: field.label ?? t(`field.${type}.label`),
    error: tried && missing && type !== 'date' ? t(`field.${type}.missing`) : check.refusal && explain(check.refusal),
  };
  return (
    <Step
      title={t(`field.${type}.title`)}
      description={t(field.required ? 'field.required' : 'field.optional', {
        page: field.page,
        number: asked.indexOf(task) + 1,
        total: asked.length,
      })}
      onSubmit={() => (missing ? setTried(true) : check.run())}
      actions={
        <Button type="submit" size="lg" busy={check.busy}>
          {field.required || filled ? common('next.continue') : t('skip')}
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
