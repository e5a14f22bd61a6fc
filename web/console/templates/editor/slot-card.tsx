import type { ReactNode } from 'react';
import { ASSURANCE_LEVELS } from '../../../../src/domain/envelopes/envelope';
import { isSameFixedPerson } from '../../../../src/domain/templates/templates';
import { Badge } from '../../../ui/badge';
import { Checkbox, Select, TextField } from '../../../ui/fields';
import { useText as useEditorText } from '../../editor/messages';
import { useContactText } from '../../envelopes/contact-messages';
import { ProofFields } from '../../envelopes/identity-fields';
import { useEnvelopeText } from '../../envelopes/messages';
import { KeptOption, Options } from '../../envelopes/options';
import { SignerDot } from '../../envelopes/signer-dot';
import type { Choices } from '../../envelopes/types';
import type { Slot } from '../types';
import { useText } from './messages';
import { type EditedSlot, FILLERS } from './slots';

interface SlotCardProps {
  slot: EditedSlot;
  index: number;
  stored: Slot | undefined;
  /** Null unless they sign in sequence. */
  turn: number | null;
  choices: Choices;
  errorIn: (param: string) => string | null;
  onChange: (changes: Partial<EditedSlot>) => void;
  /** The buttons in its corner. */
  children: ReactNode;
}

export function SlotCard(props: SlotCardProps): ReactNode {
  const { slot, index, turn, choices, errorIn, onChange, children } = props;
  const t = useText();
  const editor = useEditorText();
  const words = useEnvelopeText();
  const heading = editor('signers.signer', { number: index + 1 });
  const levels = ASSURANCE_LEVELS.filter(
    (one) => one !== 'qualified' || choices.qualifiedSignatures || one === slot.level,
  );
  const bind = (name: 'name' | 'filler' | 'roleId' | 'level' | 'attachmentGroupId', param: string = name): object => ({
    value: slot[name],
    error: errorIn(param),
    onChange: ({ target }: { target: { value: string } }) => onChange({ [name]: target.value }),
  });
  return (
    <section aria-label={heading} className="card space-y-4 px-5 pt-3 pb-5 sm:px-6">
      <div className="flex items-center gap-2.5">
        <SignerDot small index={index} name={slot.name} />
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2.5">
          <h2 className="text-[0.9375rem]">{heading}</h2>
          {turn && <Badge>{editor('signers.turn', { turn })}</Badge>}
        </div>
        {children}
      </div>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <TextField autoComplete="off" label={t('slots.name')} placeholder={t('slots.nameExample')} {...bind('name')} />
        <Select label={t('slots.who')} hint={slot.filler === 'optional' && t('slots.optionalHint')} {...bind('filler')}>
          {FILLERS.map((filler) => (
            <option key={filler} value={filler}>
              {t(`slots.${filler}`)}
            </option>
          ))}
        </Select>
        {slot.filler === 'fixed' && <PersonFields {...props} />}
      </div>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-3">
        <Select label={editor('signers.role')} {...bind('roleId', 'role_id')}>
          <option value="">{editor('signers.noRole')}</option>
          <KeptOption id={slot.roleId} name={editor('signers.archived')} among={choices.roles} />
          <Options entries={choices.roles} />
        </Select>
        <Select label={editor('signers.level')} {...bind('level')}>
          {levels.map((level) => (
            <option key={level} value={level}>
              {words(`level.${level}`)}
            </option>
          ))}
        </Select>
        <Select label={editor('signers.attachments')} {...bind('attachmentGroupId', 'attachment_group_id')}>
          <option value="">{editor('signers.noAttachments')}</option>
          <KeptOption id={slot.attachmentGroupId} name={editor('signers.archived')} among={choices.attachmentGroups} />
          <Options entries={choices.attachmentGroups} />
        </Select>
      </div>
      {turn && index > 0 && (
        <Checkbox
          className="border-t border-line pt-4 text-sm/6"
          label={editor('signers.withPrevious')}
          checked={slot.withPrevious}
          onChange={({ target }) => onChange({ withPrevious: target.checked })}
        />
      )}
    </section>
  );
}

function PersonFields({ slot: { person, level }, stored, errorIn, onChange }: SlotCardProps): ReactNode {
  const words = useEnvelopeText();
  const contact = useContactText();
  const change = (changes: Partial<EditedSlot['person']>): void => onChange({ person: { ...person, ...changes } });
  return (
    <>
      {(['name', 'email'] as const).map((name) => (
        <TextField
          key={name}
          type={name === 'email' ? 'email' : 'text'}
          autoComplete="off"
          label={name === 'name' ? words('identity.name') : contact(name)}
          value={person[name]}
          error={errorIn(`person.${name}`)}
          onChange={({ target }) => change({ [name]: target.value })}
        />
      ))}
      <ProofFields
        identity={person}
        level={level}
        stored={stored?.person && isSameFixedPerson(stored.person, person) ? stored.person : undefined}
        errorIn={(param) => errorIn(`person.${param}`)}
        onChange={change}
      />
    </>
  );
}
