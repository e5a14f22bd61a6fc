import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button';
import { Checkbox, FieldError } from '../../ui/fields';
import { initialsOf } from '../../ui/signature/initials';
import type { CapturedMark } from '../../ui/signature/mark';
import { SignatureCapture } from '../../ui/signature/signature-capture';
import { type MarkType, oneLine } from '../entries';
import { useSigningText } from '../messages';
import { RefusalAlert } from '../refusal';
import type { Task } from '../tasks';
import { useWork } from '../work';
import { useStepText } from './messages';
import { Step } from './step';

export function MarkStep({ task }: { task: Task }): ReactNode {
  const t = useStepText();
  const common = useSigningText();
  const { draft, statement, setback, edit, settle } = useWork();
  const type = task.kind as MarkType;
  const sketch = draft.sketches[type];
  const mark = sketch === undefined ? draft.marks[type] : sketch;
  const [blank, setBlank] = useState(false);

  const optional = task.fields.filter((field) => !field.required);
  const places = task.fields.length - optional.length;
  const skippable = optional.length > 0 && places === 0;
  const applied = optional.filter(({ id }) => draft.values[id]).length;
  const [everywhere, setEverywhere] = useState(applied === optional.length || (skippable && applied === 0));
  const sketches = { ...draft.sketches, [type]: undefined };
  const applying = (value: boolean): typeof draft.values => ({
    ...draft.values,
    ...Object.fromEntries(optional.map(({ id }) => [id, value])),
  });

  function adopt(made: CapturedMark): void {
    const chosenOneByOne = !everywhere && applied < optional.length;
    settle(task, {
      marks: { ...draft.marks, [type]: made.kind === 'typed' ? { ...made, text: oneLine(made.text) } : made },
      values: chosenOneByOne ? draft.values : applying(everywhere),
      sketches,
    });
  }

  return (
    <Step
      title={common(`tasks.${type}`)}
      description={t(skippable ? 'mark.optional' : `mark.${type}.about`, { count: places })}
      onSubmit={() => (mark ? adopt(mark) : setBlank(true))}
      actions={
        <>
          {skippable && (
            <Button variant="ghost" size="lg" onClick={() => settle(task, { values: applying(false), sketches })}>
              {t('skip')}
            </Button>
          )}
          <Button type="submit" size="lg">
            {t(`mark.${type}.use`)}
          </Button>
        </>
      }
    >
      <RefusalAlert error={setback} />
      <SignatureCapture
        initial={mark ?? null}
        suggestedText={type === 'initials' ? initialsOf(statement.name) : statement.name}
        textLabel={t(`mark.${type}.text`)}
        onChange={(changed) => edit({ sketches: { ...draft.sketches, [type]: changed } })}
      />
      {blank && !mark && <FieldError>{t(`mark.${type}.blank`)}</FieldError>}
      {optional.length > 0 && task.fields.length > 1 && (
        <Checkbox
          label={t('mark.everywhere', { count: optional.length })}
          checked={everywhere}
          onChange={({ target }) => setEverywhere(target.checked)}
        />
      )}
    </Step>
  );
}
