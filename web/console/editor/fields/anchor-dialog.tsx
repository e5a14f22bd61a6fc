import type { ReactNode } from 'react';
import type { Place } from '../../../../src/domain/fields/fields';
import { LIMITS } from '../../../../src/domain/limits';
import { Select, TextField } from '../../../ui/fields';
import { Options } from '../../envelopes/options';
import type { Field, Owner } from '../../envelopes/types';
import { useFieldTypeName } from '../../envelopes/wording';
import type { Answer } from '../../kit/api';
import { FormDialog } from '../../kit/dialogs';
import { useForm } from '../../kit/form';
import { useAction } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { centredOn, moved, NUDGE } from './geometry';
import { useText } from './shortcut-messages';

export type FindText = (text: string) => Promise<Answer<'POST /envelopes/:id/text-search'>>;
type TextPlace = Awaited<ReturnType<FindText>>['places'][number];

const SIDES = ['above', 'after', 'below', 'over'] as const;
type Side = (typeof SIDES)[number];

function beside(text: TextPlace, type: Field['type'], side: Side): Place {
  const { page, width, height } = centredOn(text, type);
  const level = text.y + (text.height - height) / 2;
  const y = { above: text.y - height, after: level, below: text.y + text.height, over: level }[side];
  const x = side === 'after' ? text.x + text.width + NUDGE : text.x + (text.width - width) / 2;
  return moved({ page, x, y, width, height }, 0, 0);
}

interface AnchorDialogProps {
  signers: Owner[];
  current: Owner;
  typesFor: (signer: Owner) => readonly Field['type'][];
  find: FindText;
  onFound: (fields: Field[]) => void;
  onClose: () => void;
}

export function AnchorDialog({ signers, current, typesFor, find, onFound, onClose }: AnchorDialogProps): ReactNode {
  const t = useText();
  const typeName = useFieldTypeName();
  const form = useForm({ text: '', signerId: current.id, type: 'signature', side: 'above' });
  const { text, signerId, side } = form.values;
  const types = typesFor(signers.find(({ id }) => id === signerId) ?? current);
  const type = types.find((one) => one === form.values.type) ?? 'signature';
  const action = useAction(() => find(text), {
    refresh: false,
    onDone: ({ places }) =>
      onFound(
        places.map((place) => ({ ...beside(place, type, side as Side), type, signerId, required: true, label: null })),
      ),
  });
  const errorOf = useFieldError(action.error);
  return (
    <FormDialog
      action={action}
      onClose={onClose}
      title={t('anchor.title')}
      description={t('anchor.about')}
      submit={t('anchor.submit')}
      fields={['text']}
    >
      <TextField
        data-autofocus
        label={t('anchor.text')}
        hint={t('anchor.textHint')}
        placeholder={t('anchor.example')}
        maxLength={LIMITS.anchorLength}
        error={errorOf('text')}
        {...form.bind('text')}
      />
      <div className="grid gap-4 sm:grid-cols-2">
        <Select label={t('anchor.type')} {...form.bind('type')} value={type}>
          {types.map((one) => (
            <option key={one} value={one}>
              {typeName(one)}
            </option>
          ))}
        </Select>
        <Select label={t('anchor.side')} {...form.bind('side')}>
          {SIDES.map((one) => (
            <option key={one} value={one}>
              {t(`anchor.sides.${one}`)}
            </option>
          ))}
        </Select>
      </div>
      <Select label={t('anchor.owner')} {...form.bind('signerId')}>
        <Options entries={signers} />
      </Select>
    </FormDialog>
  );
}
