import type { ReactNode } from 'react';
import { Checkbox, TextField } from '../../../ui/fields';
import { type Answer, api } from '../../kit/api';
import { ConfirmDialog, FormDialog } from '../../kit/dialogs';
import { useForm } from '../../kit/form';
import { useAction, useApi } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { SecretOnce } from '../../kit/secret';
import { Loaded } from '../../kit/states';
import { useEventText } from '../event-messages';
import { useIntegrationText } from '../messages';
import { toggled, type WebhookEvent } from '../wording';
import { ExistingReceiver, type ReceiverValues } from './existing-receiver';
import { useText } from './messages';

export type Webhook = Answer<'GET /webhooks'>['items'][number];

export const EVERY_EVENT = '*';

const BLANK = { name: '', url: '', events: [], secret: '', headerPrefix: null };

interface Props {
  webhook: Webhook;
  onClose: () => void;
}

interface WebhookDialogProps {
  /** Creates one when given none. */
  webhook?: Webhook;
  /** For a subscription. */
  applicationId?: string;
  onCreated?: (made: { secret: string }) => void;
  onClose: () => void;
}

export function WebhookDialog({ webhook, applicationId, onCreated, onClose }: WebhookDialogProps): ReactNode {
  const t = useText();
  const words = useIntegrationText();
  const choices = useApi('GET /integration-choices');
  const form = useForm<Pick<Webhook, 'name' | 'url' | 'events'> & ReceiverValues>({ ...BLANK, ...webhook });
  const { name, url, events } = form.values;
  const subscription = { url, events, secret: form.values.secret.trim() || undefined };
  const endpoint = { ...subscription, name: name ?? '', headerPrefix: form.values.headerPrefix?.trim() || null };
  const body = applicationId ? subscription : endpoint;
  const create = useAction(
    () =>
      applicationId
        ? api('POST /applications/:id/subscriptions', { params: { id: applicationId }, body })
        : api('POST /webhooks', { body: endpoint }),
    // Whoever typed the secret has no need to be shown it.
    subscription.secret ? { done: t('saved'), onDone: onClose } : { onDone: onCreated },
  );
  const edit = useAction(
    () => api('PATCH /webhooks/:id', { params: { id: webhook?.id ?? '' }, version: form.version, body }),
    {
      form,
      done: t('saved'),
      onDone: onClose,
    },
  );
  const save = webhook ? edit : create;
  const errorOf = useFieldError(save.error);
  const title = t(`${applicationId ? 'subscription' : 'endpoint'}.${webhook ? 'edit' : 'new'}`);
  const every = events.includes(EVERY_EVENT);
  const choose = (chosen: string[]): void => form.set({ events: chosen });
  return (
    <FormDialog wide title={title} action={save} fields={['name', 'url', 'secret', 'headerPrefix']} onClose={onClose}>
      {!applicationId && (
        <TextField
          data-autofocus
          autoComplete="off"
          label={words('name')}
          error={errorOf('name')}
          {...form.bind('name')}
        />
      )}
      <TextField
        data-autofocus
        type="url"
        autoComplete="off"
        placeholder="https://"
        label={t('url')}
        error={errorOf('url')}
        {...form.bind('url')}
      />
      {!applicationId && (
        <Checkbox
          label={t('every')}
          hint={t('everyHint')}
          checked={every}
          onChange={() => choose(every ? [] : [EVERY_EVENT])}
        />
      )}
      <Loaded from={choices}>
        {({ events: offered }) =>
          !every && (
            <EventChoice
              offered={offered[applicationId ? 'integration' : 'envelope']}
              chosen={events}
              onChange={choose}
            />
          )
        }
      </Loaded>
      <ExistingReceiver form={form} isNew={!webhook} isEndpoint={!applicationId} errorOf={errorOf} />
    </FormDialog>
  );
}

const GROUPS = [
  ['envelope', /\./],
  ['document', /^document_/],
  ['signer', /^(subscriber|signing)_/],
  ['attachment', /^attachment_/],
] as const;

function EventChoice(props: {
  offered: WebhookEvent[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}): ReactNode {
  const { offered, chosen, onChange } = props;
  const t = useEventText();
  return GROUPS.filter(([, pattern]) => offered.some((event) => pattern.test(event))).map(([group, pattern]) => (
    <fieldset key={group} className="grid min-w-0 gap-x-3 gap-y-2 sm:grid-cols-2 md:grid-cols-3">
      <legend className="eyebrow mb-2">{t(`groups.${group}`)}</legend>
      {offered
        .filter((event) => pattern.test(event))
        .map((event) => (
          <Checkbox
            key={event}
            className="text-sm [&_p]:mt-0 [&_p]:text-xs"
            label={t(event)}
            hint={<code>{event}</code>}
            checked={chosen.includes(event)}
            onChange={({ target }) => onChange(toggled(chosen, event, target.checked))}
          />
        ))}
    </fieldset>
  ));
}

export function SecretShown(props: { secret: string; onClose: () => void }): ReactNode {
  const t = useText();
  return <SecretOnce title={t('secretTitle')} description={t('secretLead')} {...props} />;
}

export function ReplaceSecretDialog(
  props: Props & { onReplaced: (made: { secret: string | null }) => void },
): ReactNode {
  const t = useText();
  const { id, version } = props.webhook;
  const replace = useAction(() => api('POST /webhooks/:id/secret', { params: { id }, version }), {
    onDone: props.onReplaced,
  });
  return (
    <ConfirmDialog
      title={t('replace')}
      description={t('replaceLead')}
      submit={t('replace')}
      action={replace}
      onClose={props.onClose}
    />
  );
}

export function DeleteDialog({ webhook: { id, url, version }, onClose }: Props): ReactNode {
  const t = useText();
  const words = useIntegrationText();
  const remove = useAction(() => api('DELETE /webhooks/:id', { params: { id }, version }), {
    done: t('deleted'),
    onDone: onClose,
  });
  return (
    <ConfirmDialog
      danger
      title={t('deleteTitle')}
      description={t('deleteLead', { url })}
      submit={words('delete')}
      action={remove}
      onClose={onClose}
    />
  );
}
