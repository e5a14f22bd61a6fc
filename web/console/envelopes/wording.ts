import { FIELD_KINDS, type FieldType } from '../../../src/domain/fields/field-types';
import { useLocale } from '../../ui/i18n';
import { useSession } from '../kit/session';

/** As "Ana and Bruno", or past the limit "Ana, Bruno +3". */
export function useNames(shown = 2): (people: { name: string }[]) => string {
  const locale = useLocale();
  return (people) => {
    const names = people.map(({ name }) => name);
    if (names.length <= shown) return new Intl.ListFormat(locale).format(names);
    return `${names.slice(0, shown).join(', ')} +${names.length - shown}`;
  };
}

export function useFieldTypeName(): (type: FieldType) => string {
  const locale = useLocale();
  return (type) => FIELD_KINDS[type].name[locale];
}

/** An instant's day in the workspace's zone, as a date input takes it. */
export function useDayOf(): (instant: string | number) => string {
  const timeZone = useSession().workspace.timezone;
  return (instant) => new Date(instant).toLocaleDateString('sv-SE', { timeZone });
}
