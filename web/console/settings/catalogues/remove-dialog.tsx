import type { ReactNode } from 'react';
import { Alert } from '../../../ui/alert';
import { Spinner } from '../../../ui/spinner';
import { type Answer, api } from '../../kit/api';
import { FormDialog } from '../../kit/dialogs';
import { useAction, useApi } from '../../kit/queries';
import { RefusalAlert } from '../../kit/refusal';
import { toast } from '../../kit/toast';
import type { Entry, Props } from './entry-dialogs';
import { useText } from './messages';

type Removal = Answer<'GET /catalogues/:kind/:id/removal'>;

/** Says beforehand what will become of the entry, and of whatever relies on it. */
export function RemoveDialog({ kind, entry: { id, name, version }, onClose }: Props & { entry: Entry }): ReactNode {
  const t = useText();
  const params = { kind, id };
  const plan = useApi('GET /catalogues/:kind/:id/removal', { params });
  const remove = useAction(() => api('DELETE /catalogues/:kind/:id', { params, version }), {
    onDone({ outcome }) {
      toast(t(`outcome.${outcome}`));
      onClose();
    },
  });
  const outcome = plan.data?.outcome;
  const refused = outcome === 'blocked' || outcome === 'lastUnit';
  const verb = outcome === 'archived' ? 'archive' : 'remove';
  return (
    <FormDialog
      danger
      unsaved={false}
      title={t(`${verb}Title`, { name })}
      submit={t(verb)}
      disabled={!outcome || refused}
      action={refused ? { ...remove, error: null } : remove}
      onClose={onClose}
    >
      {plan.data ? <Consequences {...plan.data} /> : plan.error ? <RefusalAlert error={plan.error} /> : <Spinner />}
    </FormDialog>
  );
}

function Consequences({ outcome, folderIds, blockers, unfiled, moved }: Removal): ReactNode {
  const t = useText();
  if (outcome === 'lastUnit') return <Alert tone="danger">{t('lastUnit')}</Alert>;
  if (outcome === 'blocked') return <Dependents tone="danger" title={t('blocked')} list={blockers} advised />;
  return (
    <>
      <p className="text-sm text-muted">
        {t(`plan.${outcome}`)} {folderIds.length > 0 && t('plan.folders', { count: folderIds.length })} {t('plan.ids')}
      </p>
      {unfiled.length > 0 && <Dependents tone="warning" title={t('unfiled')} list={unfiled} />}
      {moved && <Dependents tone="warning" title={t('moved', { unit: moved.unit })} list={moved.keys} />}
    </>
  );
}

interface DependentsProps {
  tone: 'danger' | 'warning';
  title: string;
  list: Removal['blockers'];
  /** Says what to do about each. */
  advised?: boolean;
}

function Dependents({ tone, title, list, advised }: DependentsProps): ReactNode {
  const t = useText();
  return (
    <Alert tone={tone} title={title}>
      <ul className="mt-1 list-disc space-y-1 pl-4">
        {list.map(({ kind, name }, index) => (
          <li key={index}>{advised && kind !== 'apiKey' ? t(`blockers.${kind}`, { name }) : name}</li>
        ))}
      </ul>
    </Alert>
  );
}
