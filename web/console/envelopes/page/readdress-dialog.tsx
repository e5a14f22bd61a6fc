import type { ReactNode } from 'react';
import { destinationOf, goesByPhone, phoneText, presentContact } from '../../../../src/domain/envelopes/channels';
import { api } from '../../kit/api';
import { FormDialog } from '../../kit/dialogs';
import { useForm } from '../../kit/form';
import { useAction, useApi } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { AddressField, ChannelField, contactText, type TypedContact } from '../contact-fields';
import { useOwedFileText } from './owed-file-messages';
import type { Props } from './signer-dialogs';

export function ReaddressDialog({ signer, envelope: { id, version }, onClose }: Props): ReactNode {
  const t = useOwedFileText();
  const setUp = useApi('GET /envelope-choices').data?.channels;
  const present = presentContact(signer);
  const form = useForm<TypedContact & { version: number }>({
    channel: destinationOf(present).channel,
    email: present.email ?? '',
    phone: phoneText(present.phone ?? ''),
    version,
  });
  const { channel, email, phone } = form.values;
  const body = goesByPhone(channel) ? { channel, phone } : { email };
  const edit = { params: { id, signerId: signer.id }, version: form.version, body };
  const action = useAction(() => api('PUT /envelopes/:id/signers/:signerId/address', edit), {
    form,
    done: t('readdress.done'),
    onDone: onClose,
  });
  const errorIn = useFieldError(action.error);
  return (
    <FormDialog
      action={action}
      onClose={onClose}
      title={t('readdress.title')}
      description={t('readdress.body', { name: signer.name, email: contactText(signer) })}
      submit={t('readdress.submit')}
      disabled={!form.changed}
      fields={['notification_channel', 'email', 'phone']}
    >
      <AddressField identity={form.values} onChange={form.set} errorIn={errorIn} />
      <ChannelField
        sends
        value={channel}
        error={errorIn('notification_channel')}
        setUp={setUp}
        onChange={(chosen) => form.set({ channel: chosen })}
      />
    </FormDialog>
  );
}
