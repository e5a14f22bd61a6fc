import { type ReactNode, useId } from 'react';
import { LIMITS } from '../../../../src/domain/limits';
import { ALIGNMENTS, linesIn, SIGNER_DETAILS } from '../../../../src/domain/templates/variable-boxes';
import { Checkbox, Select, TextField } from '../../../ui/fields';
import { type PlaceActs, PlaceSettings } from '../../editor/fields/field-settings';
import { useText as useFieldText } from '../../editor/fields/messages';
import { pageSizeOf, useBoxName } from '../box-face';
import type { Box, Template } from '../types';
import { useText } from './messages';

const SIZES = [6, 7, 8, 9, 10, 10.5, 11, 12, 14, 16, 18, 24, 36];

interface BoxSettingsProps extends PlaceActs {
  template: Template;
  field: Box;
  onChange: (box: Box) => void;
}

export function BoxSettings({ template, ...place }: BoxSettingsProps): ReactNode {
  const t = useText();
  const fieldText = useFieldText();
  const nameOf = useBoxName(template.slots);
  const namesId = useId();
  const box = place.field;
  const change = (changes: Partial<Box>): void => place.onChange({ ...box, ...changes });
  const details = template.slots.flatMap(({ id }) => SIGNER_DETAILS.map((detail) => ({ slotId: id, detail })));
  const conditions = template.slots.filter(({ id, optional }) => optional || id === box.slotId);
  return (
    <PlaceSettings heading={t('layout.variable')} {...place}>
      <Select
        label={t('layout.content')}
        value={details.findIndex(({ slotId, detail }) => slotId === box.slotId && detail === box.detail)}
        onChange={({ target }) => change(details[Number(target.value)] ?? { slotId: null, detail: null })}
      >
        <option value={-1}>{t('layout.typed')}</option>
        {details.map((source, index) => (
          <option key={index} value={index}>
            {nameOf({ ...box, ...source })}
          </option>
        ))}
      </Select>
      {!box.detail && (
        <>
          {/* Its own text, or a save in the middle of a name would take away the space just typed. */}
          <TextField
            autoComplete="off"
            list={namesId}
            label={t('layout.name')}
            hint={t('layout.nameHint')}
            maxLength={LIMITS.nameLength}
            defaultValue={box.name}
            onChange={({ target }) =>
              change({ name: /[^\s_]/.test(target.value) ? target.value : t('layout.variable') })
            }
          />
          <datalist id={namesId}>
            {template.variables.map(({ name }) => name !== box.name && <option key={name} value={name} />)}
          </datalist>
        </>
      )}
      {!box.detail && conditions.length > 0 && (
        <Select
          label={t('layout.shown')}
          value={box.slotId ?? ''}
          onChange={({ target }) => change({ slotId: target.value || null })}
        >
          <option value="">{t('layout.always')}</option>
          {conditions.map(({ id, name }) => (
            <option key={id} value={id}>
              {t('layout.onlyWith', { slot: name })}
            </option>
          ))}
        </Select>
      )}
      <div className="grid grid-cols-[2fr_3fr] gap-2">
        <Select
          label={t('layout.size')}
          value={box.fontSize}
          onChange={({ target }) => change({ fontSize: Number(target.value) })}
        >
          {[...new Set([...SIZES, box.fontSize])].map((size) => (
            <option key={size}>{size}</option>
          ))}
        </Select>
        <Select
          label={t('layout.align')}
          value={box.align}
          onChange={({ target }) => change({ align: target.value as Box['align'] })}
        >
          {ALIGNMENTS.map((align) => (
            <option key={align} value={align}>
              {t(`layout.alignment.${align}`)}
            </option>
          ))}
        </Select>
      </div>
      <div className="flex flex-wrap gap-x-5 gap-y-3 text-sm/6">
        <Checkbox
          label={fieldText('required')}
          checked={box.required}
          onChange={({ target }) => change({ required: target.checked })}
        />
        <Checkbox
          label={t('layout.bold')}
          checked={box.bold}
          onChange={({ target }) => change({ bold: target.checked })}
        />
      </div>
      <p className="text-sm text-muted">{t('layout.room', { count: linesIn(box, pageSizeOf(template, box)) })}</p>
    </PlaceSettings>
  );
}
