import type { ReactNode } from 'react';
import { covers, PERMISSIONS, type Permission, type Units } from '../../../../src/domain/access/permissions';
import { Checkbox, FieldError, Select } from '../../../ui/fields';
import type { Answer } from '../../kit/api';
import { useSession } from '../../kit/session';
import { useText } from './messages';
import { usePermissionText } from './permission-messages';

export type Choices = Answer<'GET /members/choices'>;
export type Person = Answer<'GET /members'>['items'][number];

/** What a set of permissions comes to, as short phrases. */
export function usePermissionSummary(): (permissions: Permission[]) => string[] {
  const t = useText();
  const permissionText = usePermissionText();
  return (permissions) => {
    if (permissions.length === PERMISSIONS.length) return [t('profiles.all')];
    return permissions.length > 0 ? permissions.map((name) => permissionText(`names.${name}`)) : [t('profiles.none')];
  };
}

interface ChoiceProps<Value> {
  choices: Choices;
  value: Value;
  error: string | null;
  onChange: (value: Value) => void;
}

export function ProfileSelect({
  label,
  choices,
  value,
  error,
  onChange,
}: ChoiceProps<string> & { label?: string }): ReactNode {
  const t = useText();
  const summary = usePermissionSummary();
  const chosen = choices.profiles.find(({ id }) => id === value);
  return (
    <Select
      label={label ?? t('profile')}
      hint={chosen && summary(chosen.permissions).join(' · ')}
      error={error}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    >
      {!chosen && <option value="">{t('chooseProfile')}</option>}
      {choices.profiles.map(({ id, name, grantable }) => (
        <option key={id} value={id} disabled={!grantable}>
          {name}
        </option>
      ))}
    </Select>
  );
}

export function UnitsField({ choices, value, error, onChange }: ChoiceProps<Units>): ReactNode {
  const t = useText();
  const session = useSession();
  const ticked = value === 'all' ? [] : value;
  const offered = choices.units.filter(
    ({ id, archivedAt }) => ticked.includes(id) || (!archivedAt && covers(session, { permissions: [], units: [id] })),
  );
  return (
    <fieldset className="space-y-2.5">
      <legend className="text-sm font-medium">{t('units')}</legend>
      {session.units === 'all' && (
        <>
          <Checkbox
            type="radio"
            name="reach"
            label={t('everyUnit')}
            checked={value === 'all'}
            onChange={() => onChange('all')}
          />
          <Checkbox
            type="radio"
            name="reach"
            label={t('someUnits')}
            checked={value !== 'all'}
            onChange={() => onChange([])}
          />
        </>
      )}
      {value !== 'all' && (
        <div className="grid gap-2.5 rounded-xl bg-paper p-3.5 sm:grid-cols-2">
          {offered.map(({ id, name }) => (
            <Checkbox
              key={id}
              label={name}
              checked={ticked.includes(id)}
              onChange={({ target }) =>
                onChange(target.checked ? [...ticked, id] : ticked.filter((other) => other !== id))
              }
            />
          ))}
        </div>
      )}
      {error && <FieldError>{value.length === 0 ? t('chooseUnit') : error}</FieldError>}
    </fieldset>
  );
}
