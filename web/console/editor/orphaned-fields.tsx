import type { ReactNode } from 'react';
import { Alert } from '../../ui/alert';
import { useChangeText } from './change-messages';
import { ownerIdOf } from './fields/layout';
import type { Kind, Subject } from './kind';

interface OrphanedFieldsProps<Read extends Subject> {
  kind: Kind<Read>;
  subject: Read;
  /** The saved signers or slots that the form still has. */
  staying: (string | undefined)[];
}

/** Fields go with their signer, and only the form's own undo brings a signer back. */
export function OrphanedFields<Read extends Subject>({ kind, subject, staying }: OrphanedFieldsProps<Read>): ReactNode {
  const t = useChangeText();
  const ownerIds = kind.layoutOf(subject).items.map(ownerIdOf);
  const leaving = kind.ownersOf(subject).filter(({ id }) => ownerIds.includes(id) && !staying.includes(id));
  if (leaving.length === 0) return null;
  const count = ownerIds.filter((ownerId) => leaving.some(({ id }) => id === ownerId)).length;
  return <Alert tone="warning">{t('orphans', { count, names: leaving.map(({ name }) => name).join(', ') })}</Alert>;
}
