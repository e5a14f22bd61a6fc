import type { ReactNode } from 'react';
import { goesByPhone } from '../../../../src/domain/channels';
import { isSamePerson, sharedContact } from '../../../../src/domain/same-person';
import { Checkbox } from '../../../ui/fields';
import { api } from '../../kit/api';
import { FormDialog } from '../../kit/dialogs';
import { useForm } from '../../kit/form';
import { useAction, useApi } from '../../kit/queries';
import { useFieldError } from '../../kit/refusal';
import { AddressField, ChannelField } from '../contact-fields';
import { ContactFields, type Identity, identityBody, identityOf, ProofFields } from '../identity-fields';
import type { Signer } from '../types';
import type { Props } from './signer-dialogs';
import { useSignerText } from './signer-messages';

/** Blanks the addresses that were the earlier person's own. */
function forSomeoneElse(stored: Identity, changes: Partial<Identity>): Identity {
  const { email, phone } = sharedContact(identityBody(stored), identityBody({ ...stored, ...changes }));
  return { ...stored, email: email ?? '', phone: phone ?? '', ...changes };
}

function hasPersonalData({ cpfLastFour, hasBirthDate, channel, email, phone }: Signer): boolean {
  return Boolean(cpfLastFour || hasBirthDate || (goesByPhone(channel) ? email : phone));
}

export function CorrectDialog({ signer, envelope: { id, version }, onClose }: Props): ReactNode {
  const t = useSignerText();
  const setUp = useApi('GET /envelope-choices').data?.channels;
  const stored = identityOf(signer);
  const form = useForm({ ...stored, version, samePerson: null as boolean | null });
  const renamed = form.values.name.trim() !== signer.name;
  const samePerson =
    !renamed || (form.values.samePerson ?? isSamePerson(identityBody(stored), identityBody(form.values)));
  const identity = samePerson ? form.values : forSomeoneElse(stored, form.changes);
  const body = { ...identityBody(identity), samePerson };
  const edit = { params: { id, signerId: signer.id }, version: form.version, body };
  const action = useAction(() => api('PUT /envelopes/:id/signers/:signerId', edit), {
    form,
    done: t('correct.done'),
    onDone: onClose,
  });
  const fields = { identity, onChange: form.set, errorIn: useFieldError(action.error) };
  return (
    <FormDialog
      {...{ action, onClose }}
      title={t('correct.title')}
      description={t('correct.body')}
      submit={t(signer.inTurn && identity.channel !== 'none' ? 'correct.submitAndInvite' : 'correct.submit')}
      disabled={!form.changed}
      fields={['name', 'notification_channel', 'email', 'phone', 'document_number', 'birthDate']}
    >
      <ContactFields {...fields}>
        {renamed && hasPersonalData(signer) && (
          <Checkbox
            className="text-sm"
            label={t('correct.samePerson', { name: signer.name })}
            checked={samePerson}
            onChange={({ target }) => form.set({ samePerson: target.checked })}
          />
        )}
        <ChannelField {...fields} setUp={setUp} />
      </ContactFields>
      <AddressField spare {...fields} />
      <div className="grid gap-4 sm:grid-cols-2">
        <ProofFields {...fields} stored={samePerson ? signer : undefined} level={signer.requiredLevel} />
      </div>
    </FormDialog>
  );
}
