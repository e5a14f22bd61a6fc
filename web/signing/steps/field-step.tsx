import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button';
import type { Field } from '../api';
import { isFilled } from '../entries';
import { type AskedType, CONTROLS, useControlText } from '../field-controls';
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
  const words = useControlText();
  const explain = useExplain();
  const common = useSigningText();
  const { draft, tasks, answer, settle } = useWork();
  const [tried, setTried] = useState(false);
  const field = task.fields[0] as Field;
  const type = field.type as AskedType;
  const { Input } = CONTROLS[type];
  const asked = tasks.filter(({ kind }) => kind === 'field');
  const filled = isFilled(field, draft);
  const missing = field.required && !filled;
  const check = useAnswerCheck(field, () => settle(task));
  return (
    <Step
      title={words(`${type}.title`)}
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
      <Input
        field={field}
        label={field.label ?? words(`${type}.label`)}
        error={tried && missing ? words(`${type}.missing`) : check.refusal && explain(check.refusal)}
        entered={draft.values[field.id]}
        onEnter={(value) => answer(field.id, value)}
      />
    </Step>
  );
}
